import type { Cut, RatioRow, TopicFigures } from "#core";
import { type Child, el, fill } from "../ui/dom";
import { counted, figure } from "../ui/words";
import { panel } from "./content";
import { table } from "./figures";
import { type Chooser, checkbox, slider } from "./inputs";

const ROWS = 150;

/** One position of the slider, and the one that training chose. */
export interface Setting {
  figures: TopicFigures;
  cut: Cut;
  tuned: Cut;
}

function tunedIndex({ methods, ratio_cuts }: TopicFigures): number {
  const settings = methods.find(({ approach }) => approach === "log_likelihood")?.settings;
  const chosen = settings?.find(([name]) => name === "log_likelihood")?.[1] ?? 0;
  const distances = ratio_cuts.map(({ threshold }) => Math.abs(threshold - chosen));
  return distances.indexOf(Math.min(...distances));
}

/** The log-likelihood rule's threshold, and the table of its terms. */
export class RatioRule {
  readonly control = el("div", { class: "panel tutorial-body ratio-control" });
  readonly table: HTMLElement;
  readonly #onMove: () => void;
  readonly #outcome = el("p", { class: "aside" });
  readonly #rows = el("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": "Terms" });
  readonly #own = checkbox("Only the terms in this report", () => this.#draw());
  #slider: Chooser | undefined;
  #figures: TopicFigures | undefined;
  #shown: Setting | undefined;
  #present: RatioRow[] = [];

  constructor(onMove: () => void) {
    this.#onMove = onMove;
    this.#own.input.checked = true;
    this.table = panel(
      "The log-likelihood rule",
      el(
        "p",
        { class: "about" },
        "If p is the share of a term’s sentences that are positive, its ratio is log₂((p + 0.1) / (1 − p + 0.1)). The rule keeps the terms above the threshold, and any one of them flags a report.",
      ),
      this.#own.element,
      this.#rows,
    );
  }

  /** Where the slider stands. For another topic it starts again, at the threshold that training chose. */
  setting(figures: TopicFigures): Setting {
    const cuts = figures.ratio_cuts;
    const tuned = tunedIndex(figures);
    if (!this.#slider || figures !== this.#figures) {
      this.#figures = figures;
      this.#slider = slider(
        "Log-likelihood threshold",
        cuts.map(({ threshold }) => threshold.toFixed(1)),
        this.#onMove,
      );
      this.#slider.index = tuned;
      fill(this.control, this.#slider.element, this.#outcome);
    }
    return { figures, cut: cuts[this.#slider.index] as Cut, tuned: cuts[tuned] as Cut };
  }

  /** `present` holds the rows whose terms the report has. */
  show(setting: Setting, present: number[]): void {
    this.#shown = setting;
    this.#present = present.flatMap((row) => setting.figures.ratios[row] ?? []);
    this.#draw();
  }

  #draw(): void {
    if (!this.#shown) return;
    const {
      figures: { ratios },
      cut,
      tuned,
    } = this.#shown;
    const isKept = ({ ratio }: RatioRow): boolean => ratio > cut.threshold;
    const [kept, firing] = [ratios.filter(isKept).length, this.#present.filter(isKept).length];
    this.#outcome.textContent = `Training chose ${tuned.threshold.toFixed(1)}. The rule keeps ${counted(kept, "term")}; this report has ${figure(firing)}.`;

    // A long list is cut to the terms around the threshold, where moving it makes a difference.
    const listed = this.#own.input.checked ? this.#present : ratios;
    const first = Math.max(0, Math.min(listed.filter(isKept).length - ROWS / 2, listed.length - ROWS));
    const row = (term: RatioRow): Child[] => [
      term.term,
      `${figure(term.positive)} of ${figure(term.sentences)}`,
      term.ratio.toFixed(2),
      isKept(term) ? el("span", { class: "kept" }, "Kept") : el("span", { class: "muted" }, "Dropped"),
    ];
    const heads = ["Term", "Positive sentences", "Ratio", "Rule"];
    fill(
      this.#rows,
      listed.length === 0
        ? el("p", { class: "tutorial-empty" }, "No term here has a ratio above 0.")
        : table("Terms by falling ratio", heads, listed.slice(first, first + ROWS).map(row)),
      listed.length > ROWS &&
        el(
          "p",
          { class: "aside" },
          `These are the ${ROWS} of ${figure(listed.length)} terms nearest the threshold.`,
        ),
    );
  }
}
