import type { Condition } from "#core";
import { button } from "../../ui/controls";
import { type Child, el, fill } from "../../ui/dom";
import { counted, dotted, figure } from "../../ui/words";
import type { Commands } from "../commands";
import { keyButton, linkButton } from "../controls";
import type { EntryForms } from "../follow-up/entry-forms";
import { showKeys } from "../keys";
import { PAGE_ROWS, type State } from "../session";
import { dateWords } from "../words";
import { entryLines, reportLines } from "./columns";
import { type Filters, SECTION_WORDS } from "./filters";
import { missEstimate } from "./misses";
import { ListTable } from "./table";

/** One page of a list, with its filters. */
export class ListPane {
  readonly element: HTMLElement;
  readonly #table: ListTable;
  readonly #conditions: readonly Condition[];
  readonly #additions: HTMLElement;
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

  constructor(conditions: readonly Condition[], filters: Filters, commands: Commands, forms: EntryForms) {
    this.#conditions = conditions;
    this.#additions = el(
      "p",
      { class: "row additions" },
      linkButton("Add an entry", () => forms.addEntry()),
      linkButton("Add an outside report", () => forms.addReport()),
      linkButton("Edit the letter", () => forms.editTemplate()),
    );
    this.#table = new ListTable(commands.goTo);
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
        keyButton("Keys", "?", () => showKeys(filters.section), { kind: "quiet" }),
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
    const { rows, followUps, count, position, isOnRow, overview } = state;
    const { section, wish } = this.#filters;
    const start = position - (position % PAGE_ROWS);
    this.#position = position;
    this.#title.textContent = SECTION_WORDS[section];
    this.#filters.setOwners(overview.owners);
    fill(this.#lead, ...this.#explanation(state));
    const lines =
      section === "follow_ups"
        ? entryLines(followUps)
        : reportLines(rows, section === "patients", this.#conditions, wish.query?.condition ?? undefined);
    this.#table.show({ ...lines, label: SECTION_WORDS[section], start, position, isOnRow });
    this.#nothing.textContent = this.#whyEmpty();
    this.#nothing.hidden = count > 0;
    this.#range.textContent =
      count > 0 ? `${figure(start + 1)}–${figure(start + lines.lines.length)} of ${figure(count)}` : "";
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
    const { counts, open, conflicts } = overview;
    const words = dotted(
      conflicts > 0 && counted(conflicts, "conflict"),
      `${figure(open)} open`,
      counts.latest && `studies up to ${dateWords(counts.latest)}`,
    );
    return [
      el("p", { class: "muted" }, el("strong", {}, `${figure(counts.due)} to do today`), ` · ${words}`),
      this.#additions,
    ];
  }

  #whyEmpty(): string {
    const query = this.#filters.wish.query;
    if (query?.list.kind === "sample")
      return "Every report is flagged for this condition, so there is none to sample.";
    if (query?.search.trim())
      return "Nothing here matches the search. It looks for every word, in names, ids, dates, studies, notes and report text.";
    if (query?.list.show === "today") return "Nothing is to do today.";
    return query?.list.show === "to_review" ? "Nothing is left to review." : "Nothing matches these filters.";
  }
}
