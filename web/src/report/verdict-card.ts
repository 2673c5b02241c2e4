import type { Condition, Evidence, Span } from "#core";
import { button } from "../ui/controls";
import { type Child, el, fill } from "../ui/dom";
import { icon } from "../ui/icon";
import { coverageNote, verdictBadge } from "../ui/verdict";
import { type Finding, groupedFacts, quote } from "./result";
import { why } from "./why";

const FIRST_SENTENCES = 4;
const MORE_SENTENCES = 25;
const MOST_VALUES = 8;

/** One condition's verdict, facts and evidence. It outlives results, so an open "Why?" stays open. */
export class VerdictCard {
  readonly element: HTMLElement;
  readonly #condition: Condition;
  readonly #reveal: (span: Span) => void;
  readonly #badge = el("span");
  readonly #body = el("div", { class: "stack" });
  readonly #working = el("div", { class: "stack" });
  readonly #why = el("details", { class: "disclosure why" }, el("summary", {}, "Why?"), this.#working);
  #finding?: Finding;

  /** `reveal` shows a span in the report. */
  constructor(condition: Condition, reveal: (span: Span) => void) {
    this.#condition = condition;
    this.#reveal = reveal;
    this.element = el(
      "article",
      { class: "panel verdict-card", "data-condition": condition.name, "aria-label": condition.title },
      el("div", { class: "verdict-head" }, el("h3", {}, condition.title), this.#badge),
      this.#body,
      this.#why,
    );
    this.#why.addEventListener("toggle", () => this.#drawWhy());
    this.clear();
  }

  /** Shows what the condition means, and no verdict. */
  clear(): void {
    this.#finding = undefined;
    delete this.element.dataset.verdict;
    delete this.element.dataset.score;
    fill(this.#badge);
    fill(this.#body, el("p", { class: "muted" }, this.#condition.definition));
    this.#why.hidden = true;
    this.#drawWhy();
  }

  show(finding: Finding): void {
    const { assessment } = finding;
    this.#finding = finding;
    Object.assign(this.element.dataset, { verdict: assessment.verdict, score: assessment.score });
    const note = coverageNote(assessment, this.#condition);
    fill(this.#badge, verdictBadge(assessment.verdict));
    fill(
      this.#body,
      note && el("p", { class: "coverage" }, icon("info"), note),
      this.#facts(finding),
      this.#evidence(finding, FIRST_SENTENCES),
    );
    this.#why.hidden = false;
    this.#drawWhy();
  }

  #drawWhy(): void {
    fill(this.#working, ...(this.#finding && this.#why.open ? why(this.#finding) : []));
  }

  #facts({ assessment }: Finding): Child {
    const groups = [...groupedFacts(assessment)].map(([heading, values]) => {
      const links = [...values]
        .slice(0, MOST_VALUES)
        .map(([value, span]) => el("button", { type: "button", onclick: () => this.#reveal(span) }, value));
      const more = values.size > MOST_VALUES && `and ${values.size - MOST_VALUES} more`;
      return el("div", {}, el("dt", {}, heading), el("dd", {}, ...links, more));
    });
    return groups.length > 0 && el("dl", { class: "facts" }, ...groups);
  }

  #evidence(finding: Finding, count: number): HTMLElement | undefined {
    const { evidence } = finding.assessment;
    if (evidence.length === 0) return undefined;
    const showMore = (): void => {
      const longer = this.#evidence(finding, count + MORE_SENTENCES) ?? list;
      list.replaceWith(longer);
      longer.querySelectorAll("button")[count]?.focus();
    };
    const next = Math.min(evidence.length - count, MORE_SENTENCES);
    const list = el(
      "ul",
      { class: "evidence" },
      ...evidence.slice(0, count).map((sentence) => el("li", {}, this.#sentence(finding.text, sentence))),
      next > 0 && el("li", {}, button(`Show ${next} more`, showMore, { kind: "quiet" })),
    );
    return list;
  }

  #sentence(text: string, sentence: Evidence): HTMLElement {
    return el(
      "button",
      {
        type: "button",
        class: "sentence",
        "data-side": sentence.label,
        onclick: () => this.#reveal(sentence),
      },
      el("span", { class: "side" }, sentence.label === "positive" ? "For" : "Against"),
      " ",
      el("span", {}, quote(text, sentence)),
    );
  }
}
