import { type Child, el, fill } from "../../ui/dom";
import { small } from "./cells";

/** One row of a list. */
export interface Line {
  /** All that it is drawn from. */
  source: unknown;
  patient?: string | null;
  /** What stands under the patient. */
  more: string;
  /** Those after the patient's. */
  cells(): Child[][];
}

/** One page of a list. */
interface Page {
  label: string;
  titles: string[];
  lines: Line[];
  /** The positions in the list of the page's first row, and of the one that the keys move on from. */
  start: number;
  position: number;
  /** Whether that row stands for what is open. */
  isOnRow: boolean;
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
  readonly #choose: (position: number) => void;
  /** What each row was drawn from. */
  #drawn: string[] = [];

  constructor(choose: (position: number) => void) {
    this.#choose = choose;
  }

  show(page: Page): void {
    const { label, titles, lines, start, position, isOnRow } = page;
    this.element.hidden = lines.length === 0;
    if (this.element.ariaLabel !== label) {
      this.element.ariaLabel = label;
      fill(this.#head, ...["Patient", ...titles].map((title) => el("th", { scope: "col" }, title)));
    }
    const before = [...this.#body.rows];
    this.#drawn = lines.map((line, at) => {
      const source = JSON.stringify([label, start, start + at === position && [isOnRow], line.source]);
      if (source === this.#drawn[at]) return source;
      const element = this.#row(line, start + at, page);
      if (before[at]) before[at].replaceWith(element);
      else this.#body.append(element);
      return source;
    });
    for (const spare of before.slice(lines.length)) spare.remove();
  }

  /** Only one row is a tab stop. The arrow keys reach the others. */
  #row({ patient, more, cells }: Line, position: number, page: Page): HTMLElement {
    const isStop = position === page.position;
    const opener = el(
      "button",
      { type: "button", tabindex: isStop ? 0 : -1, "data-key": isStop && "row", "data-missing": !patient },
      patient ?? "No patient id",
    );
    return el(
      "tr",
      { "aria-current": isStop && page.isOnRow && "true", onclick: () => this.#choose(position) },
      el("th", { scope: "row" }, opener, more && small(more)),
      ...cells().map((cell) => el("td", {}, ...cell)),
    );
  }
}
