// Part 3: what unlabelled data can do, on two moons and then on reports.

import type { LabelCurve, LabelPoint } from "#core";
import { type Child, el, fill } from "../ui/dom";
import { lineChart, type Series } from "./chart";
import { type MountedPart, panel } from "./content";
import { hasPatients, table } from "./figures";
import { moonsPanel } from "./moons";
import type { Part, PartContext, Topic } from "./part";

const SIGNIFICANCE = 0.05;

type Machine = [name: string, look: Series["look"], field: "lap_svm" | "graph_alone" | "svm"];
const SVM: Machine = ["SVM", "second", "svm"];

/** What the paired tests say, in a sentence. */
function finding({ points }: LabelCurve): string {
  const clear = points.filter(({ p }) => typeof p === "number" && p < SIGNIFICANCE);
  if (clear.length === 0) return "At no size is the difference larger than chance would explain.";
  const clause = (side: string, sign: number): string[] => {
    const sizes = clear.filter(({ lap_svm, svm }) => Math.sign(lap_svm[0] - svm[0]) === sign);
    return sizes.length > 0 ? [`${side} with ${sizes.map(({ labels }) => labels).join(", ")} labels`] : [];
  };
  const sides = [...clause("ahead", 1), ...clause("behind", -1)].join(", and ");
  return `The LapSVM is ${sides} (p < ${SIGNIFICANCE}, not corrected for ${points.length} tests).`;
}

function curveFigure(curve: LabelCurve, lowestTenth: number): HTMLElement {
  const { points, weighted } = curve;
  const hasVectors = points.every(({ graph_alone }) => graph_alone);
  const title = weighted
    ? `A graph of sentences, ${hasVectors ? "and word vectors" : "on the terms that matter"}`
    : "A graph of whole reports, on all terms";
  const machines: Machine[] = hasVectors
    ? [["LapSVM with word vectors", "main", "lap_svm"], ["Graph alone", "third", "graph_alone"], SVM]
    : [["LapSVM", "main", "lap_svm"], SVM];
  const estimateOf = (point: LabelPoint, [, , field]: Machine): LabelPoint["svm"] =>
    point[field] ?? point.svm;
  const series = (machine: Machine): Series => ({
    name: machine[0],
    look: machine[1],
    points: points.map((point, x) => {
      const [y, low, high] = estimateOf(point, machine);
      return { x, y, range: [low, high] };
    }),
  });
  const tenths = Array.from({ length: 11 - lowestTenth }, (_, step) => (lowestTenth + step) / 10);
  const estimate = ([mean, low, high]: LabelPoint["svm"]): string =>
    `${mean.toFixed(3)} (${low.toFixed(2)}–${high.toFixed(2)})`;
  const row = (point: LabelPoint): Child[] => [
    String(point.labels),
    ...machines.map((machine) => estimate(estimateOf(point, machine))),
    point.p?.toFixed(3) ?? "–",
  ];
  return el(
    "div",
    { class: "stack" },
    el("h4", {}, title),
    lineChart({
      description: `Macro-F1 of a LapSVM and an SVM against the number of labels. ${finding(curve)} A table follows.`,
      x: { title: "Labelled reports", ticks: points.map(({ labels }, at) => [at, String(labels)]) },
      y: { title: "Macro-F1", ticks: tenths.map((at) => [at, at.toFixed(1)]) },
      series: machines.map(series),
    }),
    el("p", {}, finding(curve)),
    el(
      "details",
      { class: "disclosure" },
      el("summary", {}, "The numbers"),
      table(title, ["Labels", ...machines.map(([name]) => name), "p"], points.map(row)),
    ),
  );
}

function drawCurves(topic: Topic, note: string): Child[] {
  const { curves } = topic.figures;
  if (!curves[0])
    return [el("p", { class: "tutorial-empty" }, "This course has too few labels for a curve.")];
  const lows = curves.flatMap(({ points }) => points.flatMap(({ lap_svm, svm }) => [lap_svm[1], svm[1]]));
  const lowestTenth = Math.min(9, Math.max(0, Math.floor(10 * Math.min(...lows))));
  return [
    el("div", { class: "halves" }, ...curves.map((curve) => curveFigure(curve, lowestTenth))),
    el(
      "p",
      { class: "aside" },
      `Each point is the mean of ${curves[0].samples} random samples, scored on held-out ${hasPatients(topic) ? "patients" : "reports"}; the bands are 95% intervals. Cross-validation chose the weights of the graph and of any vectors each time, and could choose 0. ${note}`,
    ),
  ];
}

function mount({ syllabus, topic }: PartContext): MountedPart {
  const curves = el("div", { class: "stack" });
  const about =
    "Now the points are reports. We keep some labels and hide the rest, so that only the LapSVM can use those reports. Macro-F1 is the mean of both classes’ F1, and 1 is perfect. On real liver reports, Garla and others found 0.773 for a LapSVM with about 20,000 unlabelled reports, against 0.741 for an SVM. With few unlabelled reports it did worse than the SVM. Unlabelled reports can also show which words keep the same company: word vectors then let “suggest” share what the labels taught of “recommend”. Which buys more below: the graph, the vectors, or twice the labels?";
  return {
    element: el(
      "div",
      { class: "stack" },
      moonsPanel(syllabus.moons),
      panel("Measured on report text", el("p", { class: "about" }, about), curves),
    ),
    refresh: () => fill(curves, ...drawCurves(topic(), syllabus.note)),
  };
}

export const unlabelledPart: Part = {
  name: "Unlabelled data",
  minutes: 7,
  title: "When unlabelled data helps, and when it hurts",
  lead: "Labels take an expert’s time; unlabelled reports are free. A Laplacian SVM joins each point to its nearest neighbours and pays a penalty when joined points get different scores. Labels then spread along the graph, rightly or not.",
  questions: [
    [
      "What must be true of the data for the graph to help?",
      "Near neighbours must mostly share a class, so that the boundary can run through a gap. If the clusters follow something else, the graph spreads labels to the wrong places.",
    ],
    [
      "“No liver lesion” and “New liver lesion” share two words of three. Which picture is that most like?",
      "The misleading clusters. Reports cluster by scan type and by author, while one word can change the class. So always compare a LapSVM with a plain SVM on the same features.",
    ],
  ],
  mount,
};
