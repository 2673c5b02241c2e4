import { button, exampleRow } from "../ui/controls";
import { el } from "../ui/dom";
import { highlightLegend } from "../ui/highlighted-report";
import { ReportBox } from "../ui/report-box";
import type { Awaiting, MountedPart } from "./content";
import { SAMPLES, type Sample } from "./samples";

export const NO_TEXT = "Type or paste a report, or choose an example.";

/** The report that the first two parts study. It moves to whichever is in sight. */
export class ReportEditor {
  readonly box: ReportBox;
  readonly #element: HTMLElement;
  /** What the examples have replaced, apart from each other. The latest is last. */
  readonly #replaced: string[] = [];
  readonly #back = button("Back to your text", () => this.#goBack(), { kind: "quiet" });

  /** `onSample` is told the condition that a chosen example is about. */
  constructor(onChange: () => void, onSample: (condition: string) => void) {
    this.box = new ReportBox("Report to study", NO_TEXT, onChange);
    const load = ({ condition, text }: Sample): void => {
      this.#setAside(this.box.text);
      onSample(condition);
      this.box.text = text;
    };
    this.#element = el(
      "section",
      { class: "panel report-editor" },
      el(
        "div",
        { class: "panel-head" },
        el("h3", {}, "Edit or paste a report"),
        highlightLegend({ setAside: true }),
      ),
      this.box.element,
      exampleRow(...SAMPLES.map((sample) => button(sample.title, () => load(sample))), this.#back),
    );
    this.#back.hidden = true;
    this.box.text = SAMPLES[0].text;
  }

  /** A part that shows `result` beside the report, and asks for it again at each change. */
  beside(result: Awaiting): MountedPart {
    const element = el("div", { class: "beside-report" }, result.element);
    const refresh = (): void => {
      // Moving the report when it is here already would lose the focus.
      if (this.#element.parentElement !== element) element.prepend(this.#element);
      result.ask();
    };
    return { element, refresh };
  }

  #setAside(text: string): void {
    if (!text.trim() || SAMPLES.some((sample) => sample.text === text)) return;
    this.#replaced.push(text);
    this.#back.hidden = false;
  }

  #goBack(): void {
    this.box.text = this.#replaced.pop() ?? this.box.text;
    if (this.#replaced.length > 0) return;
    this.#back.hidden = true;
    this.box.field.focus({ preventScroll: true });
  }
}
