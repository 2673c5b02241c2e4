import type { MissEstimate } from "#core";
import { type Child, el } from "../../ui/dom";
import { counted, figure } from "../../ui/words";
import { percent } from "../words";

/** What the sample is for, and what its reviewed part says so far. */
export function missEstimate({
  unflagged,
  reviewed,
  newcomers,
  missed,
  rate,
  misses,
}: MissEstimate): Child[] {
  const entry = (term: string, value: string, note: string): HTMLElement =>
    el("div", {}, el("dt", {}, term), el("dd", {}, el("strong", {}, value), el("small", {}, note)));
  const ranged = (
    term: string,
    [value, low, high]: [number, number, number],
    words: (value: number) => string,
  ): HTMLElement =>
    reviewed > 0
      ? entry(term, words(value), `95% interval ${words(low)} to ${words(high)}`)
      : entry(term, "–", "Not known yet");
  return [
    el(
      "p",
      { class: "muted" },
      `Drawn at random from the ${counted(unflagged, "report")} that the model did not flag. Review them in order: the estimate stops at the first one that you skip.`,
    ),
    newcomers > 0 &&
      el(
        "p",
        {},
        `${counted(newcomers, "report")} from later files fell into the sample. Review those too, to bring the check up to date.`,
      ),
    el(
      "dl",
      { class: "estimate" },
      entry("Reviewed", figure(reviewed), `${figure(missed)} missed`),
      ranged("Share missed", rate, percent),
      ranged("Misses in all", misses, figure),
    ),
  ];
}
