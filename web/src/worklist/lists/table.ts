import type { Condition, Row } from "#core";
import { el, fill } from "../../ui/dom";
import { patientWords } from "../words";
import { type Column, FOLLOW_UP_COLUMNS, PATIENT_COLUMNS, REPORT_COLUMNS, small } from "./columns";
import { SECTION_WORDS, type Section } from "./filters";

const COLUMNS: Partial<Record<Section, Column[]>> = {
  patients: PATIENT_COLUMNS,
  follow_ups: FOLLOW_UP_COLUMNS,
};

/** One page of a list. */
interface Page {
  section: Section;
  /** The condition that the list is filtered to, if any. */
  only?: number | null;
  rows: Row[];
  /** The positions in the list of the page's first row, and of the chosen one. */
  start: number;
  position: number;
}

/** A page of a list as a table. A key changes a row or two, so only rows that differ are drawn again. */
export class ListTable {
  readonly #head = el("tr");
  readonly #body = el("tbody");
  readonly element = el(
    "table",
    { class: "table list", translate: "no" },
    el("thead", {}, this.#head),
    this.#body,
  );
  readonly #conditions: readonly Condition[];
  readonly #choose: (position: number) => void;
  /** What each row was drawn from. */
  #drawn: string[] = [];

  constructor(conditions: readonly Condition[], choose: (position: number) => void) {
    this.#conditions = conditions;
    this.#choose = choose;
  }

  show(page: Page): void {
    const { section, only, rows, start, position } = page;
    const columns = COLUMNS[section] ?? REPORT_COLUMNS;
    this.element.hidden = rows.length === 0;
    if (this.element.ariaLabel !== SECTION_WORDS[section]) {
      this.element.ariaLabel = SECTION_WORDS[section];
      const titles = ["Patient", ...columns.map(({ title }) => title)];
      fill(this.#head, ...titles.map((title) => el("th", { scope: "col" }, title)));
    }
    const before = [...this.#body.rows];
    this.#drawn = rows.map((row, at) => {
      const source = JSON.stringify([section, only, start, start + at === position, row]);
      if (source === this.#drawn[at]) return source;
      const element = this.#row(row, start + at, page, columns);
      if (before[at]) before[at].replaceWith(element);
      else this.#body.append(element);
      return source;
    });
    for (const spare of before.slice(rows.length)) spare.remove();
  }

  /** Only the chosen row is a tab stop. The arrow keys reach the others. */
  #row(row: Row, position: number, page: Page, columns: Column[]): HTMLElement {
    const isChosen = position === page.position;
    const shown = this.#conditions.flatMap((condition, at) => {
      const status = row.statuses[at];
      return status && (page.only ?? at) === at ? [{ condition, status }] : [];
    });
    const { heading } = row;
    const opener = el(
      "button",
      {
        type: "button",
        tabindex: isChosen ? 0 : -1,
        "data-key": isChosen && "row",
        "data-missing": !heading.patient,
      },
      patientWords(heading),
    );
    return el(
      "tr",
      { "aria-current": isChosen && "true", onclick: () => this.#choose(position) },
      el("th", { scope: "row" }, opener, !(row.counts && heading.patient) && small(heading.id)),
      ...columns.map(({ cell }) => el("td", {}, ...cell(row, shown, this.#conditions))),
    );
  }
}
