import type { Assessment, Label, Screening, Span } from "#core";
import { el } from "./dom";

/** A stretch of a report that speaks for or against a flag, or was set aside as not about the patient. */
export interface Highlight extends Span {
  label: Label | "set_aside";
}

/** Past this many characters a text is drawn in blocks, and only those in sight are laid out. */
export const LONG_TEXT = 50_000;
const BLOCK = 4000;

/** The evidence of all these assessments. */
export function evidenceOf(assessments: readonly Assessment[]): Highlight[] {
  return assessments.flatMap((assessment) => assessment.evidence);
}

/** All that there is to show of a screening: its evidence, and the text that it set aside. */
export function highlightsOf(screening: Pick<Screening, "assessments" | "set_aside">): Highlight[] {
  const setAside = screening.set_aside.map((span): Highlight => ({ ...span, label: "set_aside" }));
  return [...evidenceOf(screening.assessments), ...setAside];
}

/** In text order with no overlap. A sentence that runs across a page header is cut round it. */
function layered(highlights: readonly Highlight[]): Highlight[] {
  const aside = disjoint(highlights.filter(({ label }) => label === "set_aside"));
  const pieces: Highlight[] = [];
  let next = 0;
  for (let { start, end, label } of disjoint(highlights.filter(({ label }) => label !== "set_aside"))) {
    for (let gap = aside[next]; gap && gap.start < end; gap = aside[++next]) {
      if (start < gap.start) pieces.push({ start, end: gap.start, label });
      start = Math.max(start, gap.end);
    }
    if (start < end) pieces.push({ start, end, label });
  }
  return disjoint([...aside, ...pieces]);
}

/** In text order with no overlap. A sentence for one flag and against another shows as for. */
function disjoint(highlights: readonly Highlight[]): Highlight[] {
  const rank = ({ label }: Highlight): number => (label === "positive" ? 0 : 1);
  const kept: Highlight[] = [];
  for (const { start, end, label } of highlights.toSorted((a, b) => a.start - b.start || rank(a) - rank(b))) {
    const free = Math.max(start, kept.at(-1)?.end ?? 0);
    if (free < end) kept.push({ start: free, end, label });
  }
  return kept;
}

/** Where the block that begins at `start` ends: after a line if it can, or else after a word. */
function blockEnd(text: string, start: number): number {
  if (text.length <= LONG_TEXT || text.length - start <= BLOCK) return text.length;
  const block = text.slice(start, start + BLOCK);
  const whole = block.replace(/[\uD800-\uDBFF\r]$/, "").length;
  return start + (block.lastIndexOf("\n") + 1 || block.lastIndexOf(" ") + 1 || whole);
}

/** Only evidence is a `<mark>`. */
function wrapper({ label }: Highlight): HTMLElement {
  return el(label === "set_aside" ? "span" : "mark", { "data-label": label });
}

/** A report's text, read-only, with its evidence marked and set-aside text dimmed. Spans count UTF-16 units. */
export class HighlightedReport {
  readonly element = el("div", { class: "report-text", translate: "no" });
  #text = "";
  #highlights: Highlight[] = [];

  get highlights(): readonly Highlight[] {
    return this.#highlights;
  }

  show(text: string, highlights: readonly Highlight[]): void {
    this.#text = text;
    this.#highlights = layered(highlights);
    this.#draw();
  }

  /** Outlines a span, which need not be highlighted, and scrolls to it. */
  reveal(span: Span): void {
    this.#draw(span);
    this.element.querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
  }

  #draw(chosen?: Span): void {
    const blocks: HTMLElement[] = [];
    let next = 0;
    for (let at = 0; at < this.#text.length; ) {
      const block = el("div");
      const end = blockEnd(this.#text, at);
      while (at < end) {
        const highlight = this.#highlights[next];
        const inside = highlight !== undefined && highlight.start <= at;
        const stop = Math.min(end, (inside ? highlight.end : highlight?.start) ?? end);
        const parent = inside ? block.appendChild(wrapper(highlight)) : block;
        parent.append(...this.#run(at, stop, chosen));
        if (stop === highlight?.end) next++;
        at = stop;
      }
      blocks.push(block);
    }
    this.element.classList.toggle("is-long", blocks.length > 1);
    this.element.replaceChildren(...blocks);
  }

  /** The text from `start` to `end`, with its share of the chosen span wrapped. */
  #run(start: number, end: number, chosen?: Span): (Node | string)[] {
    // A browser breaks no line at a lone carriage return.
    const slice = (from: number, to: number): string => this.#text.slice(from, to).replace(/\r\n?/g, "\n");
    if (!chosen || chosen.end <= start || end <= chosen.start) return [slice(start, end)];
    const [from, to] = [Math.max(start, chosen.start), Math.min(end, chosen.end)];
    return [slice(start, from), el("span", { class: "chosen" }, slice(from, to)), slice(to, end)];
  }
}

/** The key to the two kinds of evidence and, in a view that dims it, to set-aside text. */
export function highlightLegend({ setAside = false } = {}): HTMLElement {
  const entry = (label: Highlight["label"], words: string): HTMLElement =>
    el("span", { "data-label": label }, words);
  return el(
    "p",
    { class: "legend" },
    entry("positive", "Reason to flag"),
    entry("negative", "Speaks against a flag"),
    setAside && entry("set_aside", "Grey: set aside, not screened"),
  );
}
