import type { Condition } from "#core";
import { button } from "../ui/controls";
import { el, fill } from "../ui/dom";
import { studyWords } from "../ui/facts";
import { announce, errorNotice } from "../ui/notice";
import type { Reveal } from "./lists";
import type { Result } from "./result";
import { spokenSummary, summary } from "./summary";
import { SummaryPanel } from "./summary-panel";

/** The verdicts, and what can be done with them. Only a current result can be copied or printed. */
export class ResultsPane {
  readonly element: HTMLElement;
  readonly #panel: SummaryPanel;
  readonly #status = el("p", { class: "muted results-status" });
  readonly #problem = el("div");
  readonly #copied = el("span", { class: "muted copied" });
  readonly #copy = button("Copy summary", () => this.#copySummary(), { icon: "copy", kind: "quiet" });
  readonly #print = button("Print", () => print(), { icon: "print", kind: "quiet" });
  #current?: Result;

  constructor(reveal: Reveal) {
    this.#panel = new SummaryPanel(reveal);
    this.element = el(
      "section",
      { class: "results", "aria-label": "Results" },
      el(
        "div",
        { class: "results-head" },
        el("h2", {}, "Results"),
        this.#status,
        el("div", { class: "row actions" }, this.#copied, this.#copy, this.#print),
      ),
      this.#problem,
      this.#panel.element,
    );
    this.clear("Starting…");
  }

  setConditions(conditions: readonly Condition[]): void {
    this.#panel.setConditions(conditions);
  }

  /** Takes every verdict away, and says why there is none. */
  clear(status: string): void {
    this.#setCurrent(undefined, status);
    this.#panel.clear();
    announce("");
  }

  /** Leaves the verdicts in place while a keystroke is screened. They fade if that takes a moment. */
  markOutdated(): void {
    this.#current = undefined;
    this.element.ariaBusy = "true";
  }

  show(result: Result): void {
    this.#setCurrent(result, studyWords(result.screening.study));
    this.#panel.show(result);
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
    this.#copied.textContent = "";
    this.#copy.disabled = this.#print.disabled = !result;
    fill(this.#problem);
  }

  async #copySummary(): Promise<void> {
    if (!this.#current) return;
    try {
      await navigator.clipboard.writeText(summary(this.#current));
      this.#copied.textContent = "Summary copied";
      announce("Summary copied");
    } catch {
      fill(
        this.#problem,
        errorNotice("The summary was not copied.", "the browser refused access to the clipboard"),
      );
    }
  }
}
