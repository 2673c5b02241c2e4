// Says what a result does not say: what was not flagged or assessed, and what was never looked for.

import type { Condition, Verdict } from "#core";
import { VERDICT_WORDS } from "../ui/verdict";
import { listed, lowered } from "../ui/words";
import { type Answer, isAdvice, type Result } from "./result";

export const CRITICAL = "The report marks a result as critical, urgent or unexpected";
export const NO_ALL_CLEAR = "This is not an all-clear.";
export const OWN_MODEL = "Not radsift’s built-in model";

const titles = (conditions: readonly Condition[]): string =>
  listed(conditions.map(({ title }) => lowered(title)));

/** Such as "Nothing flagged: liver lesion and lung nodule (partly covered)." for each verdict but a flag. */
export function quietLines(quiet: Answer[]): { words: string; conditions: string }[] {
  const name = ({ condition, assessment }: Answer): string =>
    lowered(condition.title) + (assessment.coverage === "partial" ? " (partly covered)" : "");
  return (["not_flagged", "not_assessed"] satisfies Verdict[]).flatMap((verdict) => {
    const names = quiet.filter(({ assessment }) => assessment.verdict === verdict).map(name);
    return names.length > 0 ? [{ words: VERDICT_WORDS[verdict], conditions: names.join(", ") }] : [];
  });
}

/** What stands in place of the flags when there are none. */
export function noFlag({ answers }: Result): { heading: string; note: string } {
  if (answers.some(({ assessment }) => assessment.verdict !== "not_assessed")) {
    return { heading: "No flag was raised", note: "" };
  }
  const isForeign = answers.some(({ assessment }) => assessment.coverage === "not_english");
  const note = `The text does not read as a report ${isForeign ? "in English" : "of a study that was performed"}.`;
  return { heading: VERDICT_WORDS.not_assessed, note };
}

export function screenedFor(conditions: readonly Condition[]): string {
  return `Screened only for: ${titles(conditions)}.`;
}

/** Names the conditions whose models are not the built-in ones; empty if there are none. */
export function ownModels(conditions: readonly Condition[]): string {
  const own = conditions.filter(({ built_in }) => !built_in);
  return own.length > 0 ? `${OWN_MODEL}: ${titles(own)}.` : "";
}

/** The heading of a card. */
export function headingOf({ screening }: Result, answer: Answer): string {
  return isAdvice(answer) && screening.steps.length > 0 ? "The report asks for" : answer.condition.title;
}

/** What the advice says when its verdict and its steps do not go together. */
export function stepNote({ screening }: Result, answer: Answer): string | undefined {
  const isFlagged = answer.assessment.verdict === "flagged";
  if (!isAdvice(answer) || isFlagged === screening.steps.length > 0) return undefined;
  return isFlagged
    ? "No next step was read in the report."
    : "The model did not flag this as advice to act on.";
}
