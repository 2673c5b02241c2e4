import type { Condition } from "#core";
import { type Child, el, fill } from "../ui/dom";
import { icon } from "../ui/icon";
import { Disclosure } from "./disclosure";
import { criticalSentences } from "./items";
import { type Reveal, sentenceList } from "./lists";
import { type Answer, type Result, sorted } from "./result";
import { CRITICAL, NO_ALL_CLEAR, noFlag, ownModels, quietLines, screenedFor } from "./scope";
import { VerdictCard } from "./verdict-card";

const FIRST_CRITICAL = 3;
const FIRST_SET_ASIDE = 10;

/** Moves only the children that are out of place, because a move loses the focus. */
function arrange(parent: HTMLElement, children: HTMLElement[]): void {
  for (const child of [...parent.children]) if (!children.some((kept) => kept === child)) child.remove();
  for (const [place, child] of children.entries()) {
    const occupant = parent.children.item(place);
    if (child !== occupant) parent.insertBefore(child, occupant);
  }
}

/** A result in the order that it is needed: a critical result, findings, steps, and then the limits. */
export class SummaryPanel {
  readonly element = el("div", { class: "panel summary" });
  readonly #reveal: Reveal;
  readonly #top = el("div");
  readonly #leading = el("div", { class: "leading" });
  readonly #quietLine = el("summary");
  readonly #quietCards = el("div");
  readonly #quiet = el("details", { class: "quiet" }, this.#quietLine, this.#quietCards);
  readonly #scope = el("div", { class: "scope" });
  readonly #setAside = new Disclosure("set-aside");
  #conditions: readonly Condition[] = [];
  #cards = new Map<string, VerdictCard>();

  constructor(reveal: Reveal) {
    this.#reveal = reveal;
  }

  setConditions(conditions: readonly Condition[]): void {
    this.#conditions = conditions;
    this.#cards = new Map(conditions.map((one) => [one.name, new VerdictCard(one, this.#reveal)]));
  }

  /** Shows what is screened for, and no verdict. */
  clear(): void {
    const entry = ({ title, definition }: Condition): Child[] => [
      el("dt", {}, title),
      el("dd", {}, definition),
    ];
    const own = ownModels(this.#conditions);
    this.element.hidden = this.#conditions.length === 0;
    fill(
      this.element,
      el(
        "div",
        { class: "screened-for" },
        el("h3", {}, "A report is screened for"),
        el("dl", {}, ...this.#conditions.flatMap(entry)),
        own && el("p", {}, own),
      ),
    );
  }

  show(result: Result): void {
    const { leading, quiet } = sorted(result);
    const cards = (answers: Answer[], leads: boolean): HTMLElement[] =>
      answers.flatMap((answer) => {
        const card = this.#cards.get(answer.condition.name);
        card?.show(result, answer, leads);
        return card?.element ?? [];
      });
    fill(this.#top, leading.length > 0 ? this.#critical(result) : this.#noFlag(result));
    arrange(this.#leading, cards(leading, true));
    arrange(this.#quietCards, cards(quiet, false));
    this.#showLimits(result, quiet);
    this.element.hidden = false;
    arrange(this.element, [this.#top, this.#leading, this.#quiet, this.#scope, this.#setAside.element]);
  }

  #critical(result: Result): Child {
    const sentences = sentenceList(result.text, criticalSentences(result), FIRST_CRITICAL, this.#reveal);
    return sentences && el("div", { class: "critical" }, el("h3", {}, icon("warning"), CRITICAL), sentences);
  }

  #noFlag(result: Result): Child {
    const { heading, note } = noFlag(result);
    return el("div", { class: "no-flag" }, el("h3", {}, heading), note && el("p", {}, note));
  }

  #showLimits({ original, screening }: Result, quiet: Answer[]): void {
    this.#quiet.hidden = quiet.length === 0;
    fill(
      this.#quietLine,
      ...quietLines(quiet).flatMap(({ words, conditions }) => [
        el("strong", {}, `${words}:`),
        ` ${conditions}. `,
      ]),
    );
    const own = ownModels(this.#conditions);
    fill(
      this.#scope,
      el("p", {}, el("strong", {}, NO_ALL_CLEAR), ` ${screenedFor(this.#conditions)}`),
      own && el("p", {}, el("strong", {}, own)),
    );
    // The grey in the report tells nothing to a screen reader, so the passages are listed too.
    const { set_aside } = screening;
    const passages = set_aside.length === 1 ? "1 passage" : `${set_aside.length} passages`;
    this.#setAside.label.textContent = `${passages} set aside as not about this patient`;
    const list = (): Child[] => [sentenceList(original, set_aside, FIRST_SET_ASIDE, this.#reveal)];
    this.#setAside.show(set_aside.length > 0 ? list : undefined);
  }
}
