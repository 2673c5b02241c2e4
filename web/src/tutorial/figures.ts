// Numbers in words, tables and tiles.

import type { Syllabus } from "#core";
import { type Child, el, tableHead } from "../ui/dom";
import { counted, figure } from "../ui/words";
import type { Topic } from "./part";

/** A share, with a decimal where rounding would hide that it is neither none nor all. */
export function percent(share: number | null | undefined): string {
  if (share === null || share === undefined) return "–";
  const extreme = (share > 0 && share < 0.1) || (share > 0.99 && share < 1);
  return `${(100 * share).toFixed(extreme ? 1 : 0)}%`;
}

/** A table whose first column heads its rows. */
export function table(caption: string, heads: Child[], rows: Child[][]): HTMLTableElement {
  const row = ([head, ...cells]: Child[]): HTMLElement =>
    el("tr", {}, el("th", { scope: "row" }, head), ...cells.map((cell) => el("td", {}, cell)));
  return el(
    "table",
    { class: "tutorial-table" },
    el("caption", { class: "visually-hidden" }, caption),
    tableHead(heads),
    el("tbody", {}, ...rows.map(row)),
  );
}

/** Large figures, each with its name and a note. */
export function tiles(...figures: [name: string, value: string, note?: string][]): HTMLElement {
  return el(
    "dl",
    { class: "tiles" },
    ...figures.map(([name, value, note]) =>
      el("div", {}, el("dt", {}, name), el("dd", {}, el("strong", {}, value), note && el("span", {}, note))),
    ),
  );
}

/** Whether the course could keep each patient's reports on one side of every split. */
export const hasPatients = ({ condition }: Topic): boolean => condition.card.data.patients > 0;

/** Where held-out figures come from. */
export function provenance({ note }: Syllabus, topic: Topic): string {
  const { labelled, positive } = topic.figures;
  const unseen = hasPatients(topic)
    ? "its patient."
    : "it. The reports had no patient ids, so that model may have seen the same patient’s other reports, which flatters it.";
  return `Measured on ${counted(labelled, "labelled report")}, ${figure(positive)} of them positive. Each was judged by a model that had not seen ${unseen} ${note}`;
}
