import type { Detail, Label, Span } from "#core";
import { el } from "../../ui/dom";

const LABEL_WORDS: Record<Label, string> = { positive: "Reason to flag", negative: "Speaks against" };
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };
/** A very long report is drawn in blocks of this many sentences, and only those in sight are laid out. */
const BLOCK_SENTENCES = 300;

/** Cuts stretches from `text`, which must be asked for in order, and dims what is set aside in them. */
function slicer(text: string, setAside: readonly Span[]): (start: number, end?: number) => (Node | string)[] {
  // A browser breaks no line at a lone carriage return.
  const plain = (start: number, end: number): string => text.slice(start, end).replace(/\r\n?/g, "\n");
  let next = 0;
  return (start, end = text.length) => {
    const parts: (Node | string)[] = [];
    let at = start;
    for (let aside = setAside[next]; aside && aside.start < end; aside = setAside[++next]) {
      const [from, to] = [Math.max(at, aside.start), Math.min(end, aside.end)];
      if (from < to) parts.push(plain(at, from), el("span", { "data-label": "set_aside" }, plain(from, to)));
      at = Math.max(at, to);
      if (aside.end > end) break;
    }
    return [...parts, plain(at, end)];
  };
}

/** A report's text, in which one sentence at a time can be chosen for correction. */
export class Sentences {
  readonly element = el("div", {
    class: "report-text sentences",
    role: "group",
    "aria-label": "Sentences of the report",
    translate: "no",
  });
  readonly #onChoose: () => void;
  #report?: number;
  #elements: HTMLElement[] = [];
  #labels: (Label | null)[] = [];
  #chosen?: number;

  constructor(onChoose: () => void) {
    this.#onChoose = onChoose;
    this.element.addEventListener("focusin", ({ target }) =>
      this.#choose(this.#elements.indexOf(target as HTMLElement)),
    );
    this.element.addEventListener("keydown", (event) => {
      const step = STEPS[event.key];
      if (!step || this.#chosen === undefined) return;
      event.preventDefault();
      this.#elements[this.#chosen + step]?.focus();
    });
  }

  /** The chosen sentence's position and label. */
  get chosen(): { sentence: number; label: Label | null } | undefined {
    return this.#chosen === undefined
      ? undefined
      : { sentence: this.#chosen, label: this.#labels[this.#chosen] ?? null };
  }

  /** The first sentence that gives a reason to flag. */
  get firstReason(): HTMLElement | undefined {
    return this.#elements[this.#labels.indexOf("positive")];
  }

  /** Scrolls to the sentence that would take the focus. */
  reveal(): void {
    this.#elements[this.#tabStop()]?.scrollIntoView({ block: "nearest" });
  }

  focus(): void {
    this.#elements[this.#tabStop()]?.focus();
  }

  show({ row, text, sentences, labels, setAside }: Detail): void {
    if (row.heading.report !== this.#report) this.#chosen = undefined;
    this.#report = row.heading.report;
    this.#labels = labels;
    this.#elements = [];
    const slice = slicer(text, setAside);
    const tabStop = this.#tabStop();
    let block = el("div");
    const blocks = [block];
    sentences.forEach(({ start, end }, at) => {
      if (at > 0 && at % BLOCK_SENTENCES === 0) {
        block = el("div");
        blocks.push(block);
      }
      const label = labels[at];
      const attributes = {
        role: "button",
        tabindex: at === tabStop ? 0 : -1,
        "data-label": label ?? undefined,
        "data-key": `sentence-${this.#report}-${at}`,
        "aria-description": label ? LABEL_WORDS[label] : undefined,
        class: at === this.#chosen && "chosen",
      };
      block.append(...slice(sentences[at - 1]?.end ?? 0, start));
      const sentence = el(label ? "mark" : "span", attributes, ...slice(start, end));
      block.append(sentence);
      this.#elements.push(sentence);
    });
    block.append(...slice(sentences.at(-1)?.end ?? 0));
    this.element.classList.toggle("is-long", blocks.length > 1);
    this.element.replaceChildren(...blocks);
  }

  #tabStop(): number {
    return this.#chosen ?? Math.max(0, this.#labels.indexOf("positive"));
  }

  #choose(at: number): void {
    const [before, sentence] = [this.#elements[this.#tabStop()], this.#elements[at]];
    if (!before || !sentence) return;
    before.classList.remove("chosen");
    before.tabIndex = -1;
    sentence.classList.add("chosen");
    sentence.tabIndex = 0;
    this.#chosen = at;
    this.#onChoose();
  }
}
