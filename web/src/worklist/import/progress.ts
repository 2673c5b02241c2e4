// What the view shows while files are read and screened.

import type { Condition, Row } from "#core";
import { button } from "../../ui/controls";
import { el } from "../../ui/dom";
import { counted, figure } from "../../ui/words";
import { reportLines } from "../lists/columns";
import { ListTable } from "../lists/table";
import { stage } from "./stages";

/** A progress bar that has no length until the files have been read. */
export class Progress {
  readonly element: HTMLElement;
  readonly #bar = el("progress", { "aria-label": "Screening" });
  readonly #words: HTMLElement;

  constructor(cancel: () => void) {
    this.#words = el("p", { class: "muted" }, "Reading…");
    const foot = el(
      "div",
      { class: "row" },
      this.#words,
      el("div", { class: "actions" }, button("Cancel", cancel)),
    );
    this.element = stage("Screening on this device", this.#bar, foot);
  }

  /** Shows some rows meanwhile. They cannot be opened yet. */
  preview(rows: Row[], conditions: readonly Condition[]): void {
    if (rows.length === 0) return;
    const table = new ListTable(() => {});
    const { titles, lines } = reportLines(rows, false, conditions);
    // Where a report stands depends on the rest of the files, and on the reviews.
    const withoutStatus = lines.map((line) => ({ ...line, cells: () => line.cells().slice(0, -1) }));
    table.show({
      titles: titles.slice(0, -1),
      lines: withoutStatus,
      label: "First results",
      start: 0,
      position: -1,
      isOnRow: false,
    });
    table.element.inert = true;
    this.element.append(
      el("p", { class: "muted" }, "First results. The rest of the files may still correct them."),
      table.element,
    );
  }

  show(done: number, total: number): void {
    Object.assign(this.#bar, { max: total, value: done });
    this.#words.textContent = `${figure(done)} of ${counted(total, "report")}`;
  }
}
