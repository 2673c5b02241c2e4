// Part 4: the threshold, and what prevalence does to a flag's worth.

import type { Agreement, Cut } from "#core";
import { button } from "../ui/controls";
import { type Child, el, fill } from "../ui/dom";
import { figure } from "../ui/words";
import { lineChart, type Series } from "./chart";
import { awaited, type MountedPart, panel } from "./content";
import { percent, provenance, table, tiles } from "./figures";
import { slider } from "./inputs";
import type { Part, PartContext } from "./part";

/** In per cent. */
const PREVALENCES = [0.5, 2, 10, 50];
const QUARTERS = [0, 0.25, 0.5, 0.75, 1];

function outcome(caption: string, agreement: Agreement): Child[] {
  const { found, missed, false_alarms, passed } = agreement;
  const cell = (count: number, name: string, wrong = false): HTMLElement =>
    el("span", { class: "cell", "data-wrong": wrong }, el("strong", {}, figure(count)), ` ${name}`);
  const matrix = table(
    caption,
    ["Label", "Flagged", "Not flagged"],
    [
      ["Positive", cell(found, "found"), cell(missed, "missed", true)],
      ["Negative", cell(false_alarms, "false alarms", true), cell(passed, "passed")],
    ],
  );
  matrix.classList.add("matrix");
  return [
    tiles(
      ["Sensitivity", percent(agreement.sensitivity), "of positives are found"],
      ["PPV", percent(agreement.ppv), "of flags are right"],
      ["Specificity", percent(agreement.specificity), "of negatives pass"],
    ),
    matrix,
  ];
}

function tradeOffChart(measured: Cut[], forecast: Cut[], cursor: number): HTMLElement {
  const series = (name: string, look: Series["look"], cuts: Cut[], rate: "sensitivity" | "ppv"): Series => ({
    name,
    look,
    points: cuts.flatMap(({ threshold, agreement }) => {
      const y = agreement[rate];
      return typeof y === "number" ? [{ x: threshold, y }] : [];
    }),
  });
  return lineChart({
    description: "Sensitivity and PPV against the threshold. The slider and the tables give each value.",
    x: { title: "Threshold", ticks: QUARTERS.map((at) => [at, String(at)]) },
    y: { title: "", ticks: QUARTERS.map((at) => [at, percent(at)]) },
    series: [
      series("Sensitivity", "main", measured, "sensitivity"),
      series("PPV as measured", "second", measured, "ppv"),
      series("PPV at your prevalence", "third", forecast, "ppv"),
    ],
    cursor,
  });
}

function mount({ course, syllabus, topic }: PartContext): MountedPart {
  let forecast: Cut[] = [];
  const stops = topic().figures.score_cuts.map(({ threshold }) => threshold.toFixed(2));
  const threshold = slider("Flag scores above", stops, draw);
  threshold.index = Math.floor(stops.length / 2);
  const prevalence = el("input", { class: "field", type: "number", min: 0, max: 100, step: "any", value: 2 });
  const chart = el("div");
  const measured = el("div", { class: "stack", role: "status" });
  const expected = el("div", { class: "stack", role: "status" });
  const source = el("p", { class: "aside" });

  function draw(): void {
    const { figures } = topic();
    const [cut, shifted] = [figures.score_cuts[threshold.index], forecast[threshold.index]];
    if (!cut) return;
    fill(chart, tradeOffChart(figures.score_cuts, forecast, cut.threshold));
    const share = `${percent(figures.positive / figures.labelled)} of these ${figure(figures.labelled)} reports are positive.`;
    fill(measured, el("p", { class: "lede" }, share), ...outcome("Measured", cut.agreement));
    if (shifted) fill(expected, ...outcome("Expected in 10,000 reports", shifted.agreement));
  }

  async function project(): Promise<Cut[] | string> {
    const share = prevalence.valueAsNumber / 100;
    const usable = share > 0 && share < 1;
    prevalence.ariaInvalid = String(!usable);
    if (usable) return course.ask("forecast", topic().condition.name, share);
    forecast = [];
    draw();
    return "Give a prevalence above 0% and below 100%.";
  }

  const projection = awaited(expected, project, (cuts) => {
    forecast = cuts;
    draw();
  });
  prevalence.addEventListener("input", projection.ask);
  const preset = (value: number): HTMLElement =>
    button(
      `${value}%`,
      () => {
        prevalence.valueAsNumber = value;
        projection.ask();
      },
      { kind: "quiet" },
    );

  const element = el(
    "div",
    { class: "stack" },
    el(
      "div",
      { class: "trade-off" },
      el("div", { class: "panel tutorial-body cut" }, threshold.element),
      panel("As measured", measured),
      panel(
        "In 10,000 reports at your prevalence",
        el(
          "div",
          { class: "row lede" },
          el("label", { class: "row prevalence" }, "Prevalence, %", prevalence),
          el("span", {}, ...PREVALENCES.map(preset)),
        ),
        projection.element,
      ),
      panel("At every threshold", chart),
    ),
    source,
  );
  return {
    element,
    refresh(): void {
      source.textContent = `These are the scores of part 2’s LapSVM. ${provenance(syllabus, topic())} The forecast assumes that sensitivity and specificity stay the same; at another hospital they may not.`;
      draw();
      projection.ask();
    },
  };
}

export const thresholdPart: Part = {
  name: "Threshold",
  minutes: 5,
  title: "Misses against false alarms",
  lead: "A model gives a score; people choose where to cut it. A lower threshold misses fewer cases and raises more false alarms. How many of the flags are right also depends on how common the condition is.",
  questions: [
    [
      "Leave the threshold alone, and lower the prevalence from 10% to 0.5%. The model has not changed, so why does PPV collapse?",
      "False alarms come from the negative reports, which are now nearly all of them. Their number hardly changes, while the true flags fall twentyfold.",
    ],
    [
      "A coordinator can review 300 flags in every 10,000 reports. At a prevalence of 2%, where would you set the threshold, and who pays?",
      "Raise it until found plus false alarms is about 300, then read off the missed. Those patients pay. If that is too many, you need more reviewers or a better model: no threshold removes both errors.",
    ],
  ],
  mount,
};
