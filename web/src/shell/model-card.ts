// What a model can be relied on for, in a clinician's words.

import type { Condition, Share } from "#core";
import { type Child, el } from "../ui/dom";
import { notice } from "../ui/notice";
import { figure } from "../ui/words";

/** What the built-in models' figures rest on. */
export const TEST_SET =
  "The built-in models were measured on 693 reports that they were not trained on: 621 by radiologists, mostly translated, and 72 model-written. A language model labelled them, and no clinician has checked the labels. Your reports may give other figures.";

const percent = (share: number): number => Math.round(100 * share);

/** "42 of 48 flags (88%; the true share may be 75% to 94%)". */
function share({ hits, total, low, high }: Share, whole: string): string {
  if (total === 0) return `Unknown: there were no ${whole}.`;
  const range = `the true share may be ${percent(low)}% to ${percent(high)}%`;
  return `${figure(hits)} of ${figure(total)} ${whole} (${percent(hits / total)}%; ${range})`;
}

/** Which reports the figures of a model of the user's own come from. */
function measuredOn({ card: { data, adapted } }: Condition): string {
  const own = `The ${figure(data.labelled)} labelled reports it was ${adapted ? "adapted to" : "trained on"}, each judged by a copy that had not seen it.`;
  return `${own} Where the finding is rarer than there, more flags will be false.`;
}

function corrections({ card: { adapted } }: Condition): string | undefined {
  if (!adapted) return undefined;
  const { followed, corrections, flags_lost } = adapted;
  const lost =
    flags_lost > 0 ? ` It no longer flags ${figure(flags_lost)} of the other reports it was tried on.` : "";
  return `It follows ${figure(followed)} of the ${figure(corrections)} labels that disagreed with the earlier model.${lost}`;
}

function list(rows: (string | undefined)[][]): HTMLElement {
  const entry = ([term, words]: (string | undefined)[]): Child[] =>
    words ? [el("dt", {}, term), el("dd", {}, words)] : [];
  return el("dl", { class: "model-card" }, ...rows.flatMap(entry));
}

/** The card as `radsift inspect` prints it, without the cautions, which are never folded away. */
function details({ card_text }: Condition): HTMLElement {
  const rows = card_text.split(/\n(?=[A-Z][\w ]*: )/).map((line) => line.split(/: +(.*)/s));
  return el(
    "details",
    { class: "disclosure" },
    el("summary", {}, "Training data and settings"),
    list(rows.filter(([heading]) => heading !== "Caution")),
  );
}

/** The cautions, the figures, and the folded details. */
export function modelCard(condition: Condition): Child[] {
  const { recall, precision, on_test_set } = condition.accuracy;
  return [
    ...condition.cautions.map((caution) =>
      notice("info", el("strong", {}, "Caution."), " ", caution.replaceAll("`", "")),
    ),
    list([
      ["Found", share(recall, "reports that should be flagged")],
      ["Right", share(precision, "flags")],
      ["Measured on", on_test_set ? undefined : measuredOn(condition)],
      ["Corrections", corrections(condition)],
    ]),
    details(condition),
  ];
}
