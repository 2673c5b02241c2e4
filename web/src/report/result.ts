import type { Assessment, Condition, Screening, Span } from "#core";

/** The condition whose flag is the report's own advice, rather than a finding. */
const ADVICE = "advice";
const LONGEST_QUOTE = 400;

/** One condition's part of a result. */
export interface Answer {
  /** The report, to quote from. */
  text: string;
  condition: Condition;
  assessment: Assessment;
}

/** A screening with the text and the conditions that it came from, which may since have changed. */
export interface Result {
  /** The report as it was given. */
  original: string;
  /** The same with blanks for what was set aside, so that no quote takes in a page header. */
  text: string;
  screening: Screening;
  /** In the order of the conditions. */
  answers: Answer[];
}

export function resultOf(original: string, screening: Screening, conditions: readonly Condition[]): Result {
  let text = "";
  for (const { start, end } of screening.set_aside) {
    text = (text + original.slice(text.length, start)).padEnd(end);
  }
  text += original.slice(text.length);
  const answers = screening.assessments.flatMap((assessment) => {
    const condition = conditions.find(({ name }) => name === assessment.condition);
    return condition ? [{ text, condition, assessment }] : [];
  });
  return { original, text, screening, answers };
}

export const isAdvice = ({ condition }: Answer): boolean => condition.name === ADVICE;

/** The answers that lead, with advice after the findings, and the rest. A step is never folded away. */
export function sorted({ answers, screening }: Result): { leading: Answer[]; quiet: Answer[] } {
  const leads = (answer: Answer): boolean =>
    answer.assessment.verdict === "flagged" || (isAdvice(answer) && screening.steps.length > 0);
  const leading = answers.filter(leads).toSorted((a, b) => Number(isAdvice(a)) - Number(isAdvice(b)));
  return { leading, quiet: answers.filter((answer) => !leads(answer)) };
}

/** The words of a span on one line, cut short if they run on. */
export function quote(text: string, { start, end }: Span): string {
  const words = text.slice(start, Math.min(end, start + LONGEST_QUOTE)).replace(/\s+/g, " ");
  return end - start > LONGEST_QUOTE ? `${words}…` : words;
}
