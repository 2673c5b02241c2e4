import type { Condition } from "#core";
import { type Child, el, fill } from "../ui/dom";
import { icon } from "../ui/icon";
import { coverageNote, verdictBadge } from "../ui/verdict";
import { Disclosure } from "./disclosure";
import { furtherSentences, itemsOf } from "./items";
import { foldedList, itemButton, type Reveal, sentenceList } from "./lists";
import { plainReasons } from "./reasons";
import { type Answer, isAdvice, type Result } from "./result";
import { headingOf, OWN_MODEL, stepNote } from "./scope";
import { workings } from "./why";

const FIRST_FINDINGS = 4;
const FIRST_STEPS = 8;

/** One condition's verdict, with its findings or steps. It outlives results, so an open "Why?" stays open. */
export class VerdictCard {
  readonly element: HTMLElement;
  readonly #reveal: Reveal;
  readonly #head = el("div", { class: "verdict-head" });
  readonly #body = el("div", { class: "verdict-body" });
  readonly #why = new Disclosure("why", "Why?");
  readonly #workings = new Disclosure("workings", "Rules and weights");

  constructor(condition: Condition, reveal: Reveal) {
    this.#reveal = reveal;
    this.#why.element.append(this.#workings.element);
    this.element = el(
      "article",
      { class: "verdict-card", "data-condition": condition.name, "aria-label": condition.title },
      this.#head,
      this.#body,
      this.#why.element,
    );
  }

  /** Only a card that `leads` lists findings or steps. */
  show(result: Result, answer: Answer, leads: boolean): void {
    const { assessment, condition } = answer;
    Object.assign(this.element.dataset, { verdict: assessment.verdict, score: assessment.score });
    const notes = [
      stepNote(result, answer),
      coverageNote(assessment, condition),
      !condition.built_in && `${OWN_MODEL}.`,
    ];
    fill(this.#head, el("h3", {}, headingOf(result, answer)), verdictBadge(assessment.verdict));
    fill(
      this.#body,
      ...(leads ? this.#items(result, answer) : []),
      ...notes.map((note) => note && el("p", { class: "coverage" }, icon("info"), note)),
    );
    this.#why.show(() => plainReasons(answer));
    this.#workings.show(() => workings(answer, this.#reveal));
  }

  #items(result: Result, answer: Answer): Child[] {
    const items = itemsOf(result, answer);
    const first = isAdvice(answer) ? FIRST_STEPS : FIRST_FINDINGS;
    const further = sentenceList(result.text, furtherSentences(answer, items), Infinity, this.#reveal);
    return [
      foldedList(items, first, (item) => itemButton(result.text, item, this.#reveal)),
      further && el("div", { class: "on-paper" }, further),
    ];
  }
}
