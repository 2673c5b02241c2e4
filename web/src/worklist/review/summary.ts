// What the open report says for each condition.

import type { Condition, ConditionStatus, Detail, EntryId, Row } from "#core";
import { type Child, el } from "../../ui/dom";
import { factWords, findingFacts } from "../../ui/facts";
import { icon } from "../../ui/icon";
import { coverageNote, VERDICT_ICONS, VERDICT_WORDS } from "../../ui/verdict";
import { capitalised, dotted } from "../../ui/words";
import { linkButton } from "../controls";
import { standingMark } from "../follow-up/entry-parts";
import { stepWords } from "../follow-up/words";
import { mark } from "../lists/cells";
import { ALERT_WORDS, NOTE_WORDS, REVIEW_WORDS } from "../words";

/** A button for each condition, with its verdict. Names fit in one row, where titles would not. */
export function conditionButtons(
  row: Row,
  conditions: readonly Condition[],
  open: (condition: number) => void,
): Child[] {
  return row.statuses.map(({ verdict, review }, at) =>
    el(
      "button",
      {
        type: "button",
        "aria-pressed": String(at === row.condition),
        "data-key": `condition-${at}`,
        "data-verdict": verdict,
        title: conditions[at]?.title,
        onclick: () => open(at),
      },
      el("strong", {}, capitalised(conditions[at]?.name.replaceAll("_", " ") ?? "")),
      mark(verdict === "flagged" ? "first" : "quiet", VERDICT_ICONS[verdict], VERDICT_WORDS[verdict]),
      review && mark("reviewed", "check", REVIEW_WORDS[review]),
    ),
  );
}

/** The texts that the report had before, each behind a summary. */
export function earlierVersions({ earlier }: Detail): Child[] {
  return earlier.map((text, at) =>
    el(
      "details",
      { class: "earlier" },
      el("summary", {}, earlier.length > 1 ? `Earlier version ${at + 1}` : "Earlier version"),
      el("p", { translate: "no" }, text),
    ),
  );
}

/** The facts, the follow-up, and anything that limits the verdict. */
export function statusSummary(
  { heading }: Row,
  status: ConditionStatus,
  condition: Condition,
  open: (entry: EntryId) => void,
): Child[] {
  const entry = (term: string, ...value: Child[]): HTMLElement =>
    el("div", {}, el("dt", {}, term), el("dd", {}, ...value));
  const strong = (words: string): HTMLElement => el("strong", {}, words);
  // Findings in several organs each keep their own size.
  const sited = new Set(status.findings.map((finding) => dotted(...findingFacts(finding))).filter(Boolean));
  const facts =
    sited.size > 0 ? [...sited].map((value) => ({ heading: "Finding", value })) : status.facts.map(factWords);
  const entries = [
    status.alert && entry("Alert", strong(ALERT_WORDS[status.alert])),
    ...facts.map(({ heading, value }) => entry(heading, strong(value))),
    ...status.followUps.map((followUp) =>
      entry(
        "Follow-up",
        linkButton(stepWords(followUp), () => open(followUp.entry)),
        ...standingMark(followUp),
      ),
    ),
  ];
  const notes = [
    coverageNote(status, condition),
    status.disputed && "Colleagues reviewed this report differently. The flag stands until you decide.",
    status.flagRemoved && "An earlier version of this report was flagged. A later one removed the flag.",
    ...heading.unread.map((part) => `${capitalised(part)}.`),
    ...heading.notes.map((note) => `${NOTE_WORDS[note]}.`),
    !heading.patient &&
      "With no patient id, this report is linked to no other, and no later study can close its follow-up.",
  ];
  return [
    el("p", { class: "muted definition" }, condition.definition || condition.title),
    entries.some(Boolean) && el("dl", { class: "facts" }, ...entries),
    ...notes.map((note) => note && el("p", { class: "coverage" }, icon("info"), note)),
  ];
}
