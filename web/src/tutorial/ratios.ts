import type { RatioRow, TopicFigures } from "#core";
import { type Child, el, fill } from "../ui/dom";
import { panel } from "./content";
import { counted, percent, table, tiles, whole } from "./figures";
import { type Chooser, checkbox, slider } from "./inputs";

const ROWS = 150;

/** The log-likelihood rule's terms, with a threshold to move. */
export class RatioTable {
  readonly element: HTMLElement;
  readonly #control = el("div");
  readonly #outcome = el("div", { role: "status" });
  readonly #rows = el("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": "Terms" });
  readonly #own = checkbox("Only the terms in this report", () => this.#draw());
  #threshold: Chooser | undefined;
  #figures: TopicFigures | undefined;
  #present: RatioRow[] = [];

  constructor() {
    this.#own.input.checked = true;
    this.element = panel(
      "The log-likelihood rule",
      el(
        "p",
        { class: "about" },
        "If p is the share of a term’s sentences that are positive, its ratio is log₂((p + 0.1) / (1 − p + 0.1)). The rule keeps the terms above a threshold, and any one of them flags a report.",
      ),
      this.#control,
      this.#outcome,
      this.#own.element,
      this.#rows,
    );
  }

  /** `present` holds the rows whose terms the report has. */
  show(figures: TopicFigures, present: number[]): void {
    if (figures !== this.#figures) {
      const stops = figures.ratio_cuts.map(({ threshold }) => threshold.toFixed(1));
      const settings = figures.methods.find(({ approach }) => approach === "log_likelihood")?.settings;
      const chosen = settings?.find(([name]) => name === "log_likelihood")?.[1] ?? 0;
      this.#threshold = slider("Log-likelihood threshold", stops, () => this.#draw());
      this.#threshold.index = stops.indexOf(chosen.toFixed(1));
      fill(this.#control, this.#threshold.element);
    }
    this.#figures = figures;
    this.#present = present.flatMap((row) => figures.ratios[row] ?? []);
    this.#draw();
  }

  #draw(): void {
    const cut = this.#figures?.ratio_cuts[this.#threshold?.index ?? 0];
    if (!this.#figures || !cut) return;
    const isKept = ({ ratio }: RatioRow): boolean => ratio > cut.threshold;
    const { ratios } = this.#figures;
    const firing = this.#present.filter(isKept).length;
    fill(
      this.#outcome,
      tiles(
        ["Terms kept", whole(ratios.filter(isKept).length)],
        ["Sensitivity", percent(cut.agreement.sensitivity)],
        ["PPV", percent(cut.agreement.ppv)],
        ["This report", firing > 0 ? "Flagged" : "No flag", counted(firing, "kept term")],
      ),
    );

    // A long list is cut to the terms around the threshold, where moving it makes a difference.
    const listed = this.#own.input.checked ? this.#present : ratios;
    const first = Math.max(0, Math.min(listed.filter(isKept).length - ROWS / 2, listed.length - ROWS));
    const row = (term: RatioRow): Child[] => [
      term.term,
      `${whole(term.positive)} of ${whole(term.sentences)}`,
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
          `These are the ${ROWS} of ${whole(listed.length)} terms nearest the threshold.`,
        ),
    );
  }
}
