import type { Condition, Span } from "#core";
import { button } from "../ui/controls";
import { el, fill } from "../ui/dom";
import { studyWords } from "../ui/facts";
import { announce, errorNotice } from "../ui/notice";
import { findingsOf, type Result } from "./result";
import { spokenSummary, summary } from "./summary";
import { VerdictCard } from "./verdict-card";

/** The verdicts, and what can be done with them. Only a current result can be copied or printed. */
export class ResultsPane {
  readonly element: HTMLElement;
  readonly #reveal: (span: Span) => void;
  readonly #status = el("p", { class: "muted results-status" });
  readonly #problem = el("div");
  readonly #list = el("div", { class: "verdict-cards" });
  readonly #copy = button("Copy summary", () => this.#copySummary(), { icon: "copy", kind: "quiet" });
  readonly #print = button("Print", () => print(), { icon: "print", kind: "quiet" });
  #cards = new Map<string, VerdictCard>();
  #current?: Result;

  constructor(reveal: (span: Span) => void) {
    this.#reveal = reveal;
    this.element = el(
      "section",
      { class: "results", "aria-label": "Results" },
      el(
        "div",
        { class: "results-head" },
        el("h2", {}, "Results"),
        this.#status,
        el("div", { class: "row actions" }, this.#copy, this.#print),
      ),
      this.#problem,
      this.#list,
    );
    this.clear("Starting…");
  }

  setConditions(conditions: readonly Condition[]): void {
    this.#cards = new Map(
      conditions.map((condition) => [condition.name, new VerdictCard(condition, this.#reveal)]),
    );
    fill(this.#list, ...[...this.#cards.values()].map((card) => card.element));
  }

  /** Takes every verdict away, and says why there is none. */
  clear(status: string): void {
    this.#setCurrent(undefined, status);
    for (const card of this.#cards.values()) card.clear();
    announce("");
  }

  /** Leaves the verdicts in place while a keystroke is screened. They fade if that takes a moment. */
  markOutdated(): void {
    this.#current = undefined;
    this.element.ariaBusy = "true";
  }

  show(result: Result): void {
    this.#setCurrent(result, studyWords(result.screening.study));
    for (const [place, finding] of findingsOf(result).entries()) {
      const card = this.#cards.get(finding.condition.name);
      card?.show(finding);
      const occupant = this.#list.children.item(place);
      if (card && card.element !== occupant) this.#list.insertBefore(card.element, occupant);
    }
    announce(spokenSummary(result));
  }

  showError(error: unknown): void {
    this.clear("");
    fill(this.#problem, errorNotice("This text was not screened.", error));
  }

  #setCurrent(result: Result | undefined, status: string): void {
    this.#current = result;
    this.element.ariaBusy = "false";
    this.#status.textContent = status;
    this.#copy.disabled = this.#print.disabled = !result;
    fill(this.#problem);
  }

  async #copySummary(): Promise<void> {
    if (!this.#current) return;
    try {
      await navigator.clipboard.writeText(summary(this.#current));
      this.#status.textContent = "Summary copied";
      announce("Summary copied");
    } catch {
      fill(
        this.#problem,
        errorNotice("The summary was not copied.", "the browser refused access to the clipboard"),
      );
    }
  }
}
