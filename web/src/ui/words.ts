// Numbers, lists and capitals, the same in every view.

const NUMBER = new Intl.NumberFormat("en-GB");
const LIST = new Intl.ListFormat("en-GB");

export function figure(count: number): string {
  return NUMBER.format(count);
}

/** Such as "1,204 reports". */
export function counted(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** The parts that are there, with a dot between them. */
export function dotted(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}

export const listed = (items: string[]): string => LIST.format(items);
export const capitalised = (words: string): string => words.charAt(0).toUpperCase() + words.slice(1);

/** For the middle of a sentence. A name such as "Lung-RADS" or "CT" keeps its capital. */
export const lowered = (words: string): string =>
  words.replace(/^[A-Z](?=[a-z]*(?![\w-])|[a-z]+-[a-z])/, (first) => first.toLowerCase());
