// The words and the look of a verdict, the same in every view.

import type { Assessment, Condition, Verdict } from "#core";
import { el } from "./dom";
import { type IconName, icon } from "./icon";

export const VERDICT_WORDS: Record<Verdict, string> = {
  flagged: "Flagged",
  not_flagged: "Nothing flagged",
  not_assessed: "Not assessed",
};

// No tick and no green: finding nothing is not an all-clear.
export const VERDICT_ICONS: Record<Verdict, IconName> = {
  flagged: "flag",
  not_flagged: "dash",
  not_assessed: "slash",
};

export function verdictBadge(verdict: Verdict): HTMLElement {
  const attributes = { class: "verdict", "data-verdict": verdict };
  return el("span", attributes, icon(VERDICT_ICONS[verdict]), VERDICT_WORDS[verdict]);
}

/** Why a report was not assessed, or that it covers only part of the organ. */
export function coverageNote(
  { verdict, coverage }: Pick<Assessment, "verdict" | "coverage">,
  condition: Condition,
): string | undefined {
  if (coverage === "partial") return condition.partial_note || "The text covers only part of the organ.";
  if (coverage === "not_english") return "The text does not read as a report in English.";
  if (coverage === "unread") return "Only part of this report could be read. Check the original.";
  if (verdict === "not_assessed") return `The text does not cover ${condition.subject || "this condition"}.`;
  return undefined;
}
