import { button } from "../ui/controls";
import { el } from "../ui/dom";
import { highlightLegend } from "../ui/highlighted-report";
import { ReportBox } from "../ui/report-box";
import type { Awaiting, MountedPart } from "./content";

interface Sample {
  title: string;
  condition: string;
  text: string;
}

/** Short enough to project. The questions for the class quote the first two. */
const SAMPLES: Sample[] = [
  {
    title: "Liver",
    condition: "liver",
    text: `History: Colon cancer. Query liver metastases.

Findings: There is a new 18 mm lesion in segment VI of the liver. No other liver mass or cyst. The spleen is normal.

Impression: The liver lesion is suspicious for metastasis.`,
  },
  {
    title: "Explained",
    condition: "liver",
    text: `History: Abdominal pain.

Findings: There is a 25 mm enhancing lesion in segment VII of the liver. The portal vein is patent.

Impression: The liver lesion is a haemangioma. No follow-up is needed.`,
  },
  {
    title: "Lung",
    condition: "lung",
    text: `History: Cough. Smoker.

Findings: There is a 9 mm solid nodule in the left lower lobe. A 15 mm thyroid nodule is unchanged. No consolidation or effusion.

Impression: No pneumonia.`,
  },
  {
    title: "Fungal",
    condition: "fungal",
    text: `History: Leukaemia, neutropenic fever. Aspergillosis?

Findings: Patchy consolidation in the right lower lobe. No halo sign or cavitation.

Impression: Probably bacterial pneumonia, but fungal infection cannot be excluded.`,
  },
  {
    title: "Elsewhere",
    condition: "elsewhere",
    text: `History: Haematuria.

Findings: There is a 32 mm enhancing mass in the left kidney. A simple cyst lies in the right kidney. The liver is normal.

Impression: The left renal mass is suspicious for carcinoma.`,
  },
  {
    title: "Advice",
    condition: "advice",
    text: `History: Back pain.

Findings: The abdominal aorta is dilated to 45 mm. No free fluid.

Impression: Aortic aneurysm. Ultrasound in 6 months is recommended. Please correlate clinically.`,
  },
];

export const NO_TEXT = "Type or paste a report, or choose an example.";

/** The report that the first two parts study. It moves to whichever is in sight. */
export class ReportEditor {
  readonly box: ReportBox;
  readonly #element: HTMLElement;

  /** `onSample` is told the condition that a chosen example is about. */
  constructor(onChange: () => void, onSample: (condition: string) => void) {
    this.box = new ReportBox("Report to study", NO_TEXT, onChange);
    const load = ({ condition, text }: Sample): void => {
      onSample(condition);
      this.box.text = text;
    };
    this.#element = el(
      "section",
      { class: "panel report-editor" },
      el("div", { class: "panel-head" }, el("h3", {}, "Edit or paste a report"), highlightLegend()),
      this.box.element,
      el(
        "div",
        { class: "row examples", role: "group", "aria-label": "Fictional examples" },
        el("span", { class: "muted", "aria-hidden": "true" }, "Fictional examples"),
        ...SAMPLES.map((sample) => button(sample.title, () => load(sample))),
      ),
    );
    this.box.text = SAMPLES[0]?.text ?? "";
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
}
