import type { Condition } from "#core";
import { button } from "../../ui/controls";
import { type Child, el, fill } from "../../ui/dom";
import type { Commands } from "../commands";
import { keyButton } from "../controls";
import { showKeys } from "../review/keys";
import { PAGE_ROWS, type State } from "../session";
import { dateWords, figure } from "../words";
import { type Filters, SECTION_WORDS } from "./filters";
import { missEstimate } from "./misses";
import { ListTable } from "./table";

/** One page of a list, with its filters. */
export class ListPane {
  readonly element: HTMLElement;
  readonly #table: ListTable;
  readonly #filters: Filters;
  readonly #commands: Commands;
  readonly #title = el("h2", { class: "visually-hidden" });
  readonly #lead = el("div", { class: "stack list-lead" });
  readonly #body = el("div", { class: "list-body" });
  readonly #nothing = el("p", { class: "muted nothing" });
  readonly #range = el("p", { class: "muted" });
  readonly #previous = button("Previous", () => this.#turn(-1), { icon: "left", kind: "quiet" });
  readonly #next = button("Next", () => this.#turn(1), { icon: "right", kind: "quiet" });
  #position = 0;

  constructor(conditions: readonly Condition[], filters: Filters, commands: Commands) {
    this.#table = new ListTable(conditions, commands.goTo);
    this.#body.append(this.#table.element, this.#nothing);
    this.#filters = filters;
    this.#commands = commands;
    this.#previous.ariaLabel = "Previous page";
    this.#next.ariaLabel = "Next page";
    const foot = el(
      "div",
      { class: "row pane-foot" },
      this.#range,
      el(
        "div",
        { class: "row actions" },
        this.#previous,
        this.#next,
        keyButton("Keys", "?", showKeys, { kind: "quiet" }),
      ),
    );
    this.element = el(
      "section",
      { class: "panel list-pane", "aria-label": "List" },
      this.#title,
      filters.element,
      this.#lead,
      this.#body,
      foot,
    );
  }

  show(state: State): void {
    const { rows, count, position } = state;
    const start = position - (position % PAGE_ROWS);
    this.#position = position;
    this.#title.textContent = SECTION_WORDS[this.#filters.section];
    fill(this.#lead, ...this.#explanation(state));
    this.#table.show({
      section: this.#filters.section,
      only: this.#filters.query?.condition,
      rows,
      start,
      position,
    });
    this.#nothing.textContent = this.#whyEmpty();
    this.#nothing.hidden = count > 0;
    this.#range.textContent =
      count > 0 ? `${figure(start + 1)}–${figure(start + rows.length)} of ${figure(count)}` : "";
    this.#previous.disabled = start === 0;
    this.#next.disabled = start + PAGE_ROWS >= count;
    this.#previous.hidden = this.#next.hidden = count <= PAGE_ROWS;
    // Where the whole page scrolls, following the row would pull the filters out of sight.
    if (this.#body.scrollHeight > this.#body.clientHeight) {
      this.#body.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    }
  }

  focusRow(): void {
    this.#body.querySelector<HTMLElement>('[data-key="row"]')?.focus();
  }

  #turn(pages: number): void {
    this.#commands.move(pages * PAGE_ROWS - (this.#position % PAGE_ROWS));
  }

  #explanation({ estimate, overview }: State): Child[] {
    if (estimate) return missEstimate(estimate);
    if (this.#filters.section !== "follow_ups") return [];
    const latest =
      overview.counts.latest &&
      ` The latest study in these files is of ${dateWords(overview.counts.latest)}.`;
    return [
      el(
        "p",
        { class: "muted" },
        "Only a later study of the advised kind and region, near or after the due date, closes an entry. No study closes a biopsy, an endoscopy or a referral.",
        latest,
      ),
    ];
  }

  #whyEmpty(): string {
    const query = this.#filters.query;
    if (query?.list.kind === "sample")
      return "Every report is flagged for this condition, so there is none to sample.";
    if (query?.search.trim())
      return "Nothing here matches the search. It looks for every word, in ids, dates, studies and report text.";
    if (query?.list.show === "due") return "No follow-up is due.";
    return query?.list.show === "to_review" ? "Nothing is left to review." : "Nothing matches these filters.";
  }
}
