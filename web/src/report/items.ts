// What the summary lists under each flag. The screen and the copied summary both draw these.

import type { Evidence, Span, Step } from "#core";
import { type Answer, isAdvice, quote, type Result } from "./result";
import { findingFacts, findingName, lowered, stepWords } from "./words";

/** The most items that are listed in one place. A report has a few; a pasted archive has thousands. */
export const MOST_ITEMS = 200;

/** One finding or step. */
export interface Line {
  /** Its facts, or what is to be done. */
  parts: string[];
  urgent?: boolean;
  /** A step's condition, and the finding that it is for. */
  note?: string;
}

/** A sentence of the report, with the findings or steps that were read in it. */
export interface Item {
  span: Span;
  lines: Line[];
}

const holds = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.start < outer.end;
const inTextOrder = <T extends Span>(spans: T[]): T[] => spans.toSorted((a, b) => a.start - b.start);
const reasonsToFlag = ({ assessment }: Answer): Evidence[] =>
  assessment.evidence.filter(({ label }) => label === "positive");

/** One item for each sentence, in which a line that would be repeated is given once. */
function bySentence(read: [Span, Line][]): Item[] {
  const items = new Map<number, Item>();
  for (const [span, line] of read) {
    const item = items.get(span.start) ?? { span, lines: [] };
    const isNew = item.lines.every((other) => JSON.stringify(other) !== JSON.stringify(line));
    if (isNew && line.parts.length > 0) item.lines.push(line);
    items.set(span.start, item);
  }
  return [...items.values()];
}

function stepLine({ text, answers }: Result, step: Step): Line {
  const findings = answers.flatMap((answer) => (isAdvice(answer) ? [] : answer.assessment.findings));
  const finding = typeof step.finding === "number" && findings.find(({ id }) => id === step.finding);
  const name = finding && findingName(finding);
  const notes = [step.condition && lowered(quote(text, step.condition)), name && `for: ${name}`];
  return { parts: [stepWords(step)], urgent: step.urgent, note: notes.filter(Boolean).join("; ") };
}

/** The sentences in which the report marks a result as critical, urgent or unexpected. */
export function criticalSentences({ answers }: Result): Span[] {
  return inTextOrder(answers.filter(isAdvice).flatMap(reasonsToFlag)).filter(({ why }) => why?.critical);
}

/** The report's steps for advice, and the findings for any other flag. Failing those, its best sentence. */
export function itemsOf(result: Result, answer: Answer): Item[] {
  const reasons = reasonsToFlag(answer);
  // One past the limit, so that a list can tell that there are more.
  const first = <T>(all: T[]): T[] => all.slice(0, MOST_ITEMS + 1);
  const sentenceOf = (step: Step): Span => reasons.find((sentence) => holds(sentence, step)) ?? step;
  const read: [Span, Line][] = isAdvice(answer)
    ? first(inTextOrder(result.screening.steps)).map((step) => [sentenceOf(step), stepLine(result, step)])
    : first(inTextOrder(answer.assessment.findings)).map((one) => [one, { parts: findingFacts(one) }]);
  if (read.length > 0) return bySentence(read);
  const unlisted = reasons.filter(({ why }) => !(isAdvice(answer) && why?.critical));
  return unlisted.slice(0, 1).map((span) => ({ span, lines: [] }));
}

/** The reasons to flag that no item quotes, in text order. */
export function furtherSentences(answer: Answer, items: Item[]): Span[] {
  const quoted = new Set(items.map(({ span }) => span.start));
  const isQuoted = ({ start, why }: Evidence): boolean =>
    quoted.has(start) || (isAdvice(answer) && Boolean(why?.critical));
  return inTextOrder(reasonsToFlag(answer).filter((sentence) => !isQuoted(sentence)));
}
