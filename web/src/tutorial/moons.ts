// Two moons with their graph and boundary. Every fit was made by `radsift teach`; this only draws.

import type { MoonFit, MoonGraph, MoonSet, MoonShape, Moons, Spot } from "#core";
import { button } from "../ui/controls";
import { type Child, el, fill, svg } from "../ui/dom";
import { figure } from "../ui/words";
import { panel } from "./content";
import { percent, tiles } from "./figures";
import { checkbox, choice, slider } from "./inputs";

const SHAPES: Record<MoonShape, { name: string; description: string }> = {
  apart: { name: "Apart", description: "Each moon is one class, and there is a gap between them." },
  overlapping: { name: "Overlapping", description: "Each moon is one class, but they run into each other." },
  across: {
    name: "Cut across",
    description: "The true classes are the left and the right half, so each moon holds both.",
  },
};

const FAR_AWAY = "Far from every point the score is close to 0, so the boundary means little there.";

type Setting = [shape: MoonShape, intrinsic: number, neighbours: number, labels: number];

/** Each stop changes one thing from the one before. */
const TOUR: [name: string, setting: Setting][] = [
  ["Labels alone", ["apart", 0, 6, 2]],
  ["Add the graph", ["apart", 10, 6, 2]],
  ["More labels", ["apart", 10, 6, 8]],
  ["Too many neighbours", ["apart", 10, 30, 8]],
  ["Six neighbours again", ["apart", 10, 6, 8]],
  ["Misleading clusters", ["across", 10, 6, 8]],
];

interface Scene {
  set: MoonSet;
  graph: MoonGraph;
  labels: number;
  fit: MoonFit;
  /** The fit with the same labels and no graph. */
  alone: MoonFit;
}

const outline = ({ outlines }: MoonFit): string => outlines.map((ring) => `M${ring.join(" ")}Z`).join("");

/** The classes differ in shape as well as in colour. */
function marker([x, y]: Spot, kind: "positive" | "negative" | "unknown", size: number): SVGElement {
  return kind === "negative"
    ? svg("rect", {
        class: kind,
        x: x - 0.9 * size,
        y: y - 0.9 * size,
        width: 1.8 * size,
        height: 1.8 * size,
      })
    : svg("circle", { class: kind, cx: x, cy: y, r: size });
}

const ring = ([cx, cy]: Spot): SVGElement => svg("circle", { class: "wrong", cx, cy, r: 6.25 });

function picture({ set, graph, labels, fit, alone }: Scene, reveal: boolean): Child[] {
  const spot = (index: number): Spot => set.points[index]?.[0] ?? [0, 0];
  const points = set.points.map(([at, positive], index) => {
    const kind = positive ? "positive" : "negative";
    return index < labels ? marker(at, kind, 9) : marker(at, reveal ? kind : "unknown", 3.5);
  });
  return [
    svg("path", { class: "region", d: outline(fit) }),
    fit !== alone &&
      svg("path", { class: "edges", d: graph.edges.map(([a, b]) => `M${spot(a)}L${spot(b)}`).join("") }),
    fit !== alone && svg("path", { class: "alone", d: outline(alone) }),
    svg("path", { class: "boundary", d: outline(fit) }),
    ...points.slice(labels),
    ...fit.wrong.map((index) => ring(spot(index))),
    ...points.slice(0, labels),
  ];
}

function legend(): HTMLElement {
  const key = (words: string, ...marks: SVGElement[]): HTMLElement =>
    el("span", {}, svg("svg", { viewBox: "0 0 28 14", "aria-hidden": "true" }, ...marks), words);
  const line = (kind: string): SVGElement => svg("path", { class: kind, d: "M0 7h28" });
  return el(
    "p",
    { class: "key" },
    key("Labelled", marker([7, 7], "positive", 6), marker([21, 7], "negative", 6)),
    key("Unlabelled", marker([14, 7], "unknown", 3.5)),
    key("Wrong", ring([14, 7])),
    key("Graph", line("edges")),
    key("Boundary", line("boundary")),
    key("Boundary with no graph", line("alone")),
  );
}

function outcome({ set, graph, labels, fit, alone }: Scene): Child[] {
  const unlabelled = set.points.length - labels;
  const right = ({ wrong }: MoonFit): string => percent(1 - wrong.length / unlabelled);
  const gain = alone.wrong.length - fit.wrong.length;
  const change = gain > 0 ? "The graph helps." : gain < 0 ? "The graph hurts." : "The graph changes nothing.";
  return [
    tiles(["Correct with no graph", right(alone)], ["Correct as set", right(fit)]),
    el(
      "p",
      {},
      el("strong", {}, fit === alone ? "The graph is off: this is a plain SVM." : change),
      ` Wrong: ${fit.wrong.length} of ${unlabelled} unlabelled points.`,
      fit !== alone &&
        ` Edges that join different classes: ${graph.crossing} of ${figure(graph.edges.length)}.`,
    ),
  ];
}

const gamma = (): HTMLElement => el("span", {}, "Weight of the graph, γ", el("sub", {}, "I"));

export function moonsPanel(moons: Moons): HTMLElement {
  const shapes = moons.sets.map(({ shape }) => SHAPES[shape].name);
  const shape = choice("How the classes lie", shapes, draw);
  const intrinsic = slider(gamma(), moons.intrinsics.map(String), draw);
  const neighbours = slider("Neighbours", moons.neighbours.map(String), draw);
  const labels = slider("Labels", moons.labels.map(String), draw);
  const reveal = checkbox("Show the true classes", draw);
  const drawing = svg("svg", { viewBox: `0 0 ${moons.size.join(" ")}`, role: "img" });
  const classes = el("p", { class: "true-classes" });
  const result = el("div", { class: "stack", role: "status" });

  function draw(): void {
    const set = moons.sets[shape.index];
    const graph = set?.graphs[neighbours.index];
    const fits = graph?.fits[labels.index];
    const [count, fit, alone] = [moons.labels[labels.index], fits?.[intrinsic.index], fits?.[0]];
    if (!set || !graph || !count || !fit || !alone) return;
    const scene = { set, graph, labels: count, fit, alone };
    fill(drawing, ...picture(scene, reveal.input.checked));
    classes.textContent = SHAPES[set.shape].description;
    drawing.ariaLabel = `Two moons. ${classes.textContent} Of ${set.points.length} points, ${count} are labelled. The boundary leaves ${fit.wrong.length} on the wrong side.`;
    fill(result, ...outcome(scene));
  }

  function go(setting: Setting): void {
    shape.index = moons.sets.findIndex((set) => set.shape === setting[0]);
    intrinsic.index = moons.intrinsics.indexOf(setting[1]);
    neighbours.index = moons.neighbours.indexOf(setting[2]);
    labels.index = moons.labels.indexOf(setting[3]);
    draw();
  }

  if (TOUR[0]) go(TOUR[0][1]);
  const controls = [shape, intrinsic, neighbours, labels, reveal].map(({ element }) => element);
  return panel(
    "Two moons",
    el(
      "div",
      { class: "row", role: "group", "aria-label": "Try in turn" },
      el("span", { class: "aside", "aria-hidden": "true" }, "Try in turn"),
      ...TOUR.map(([name, setting]) => button(name, () => go(setting))),
    ),
    el(
      "div",
      { class: "plot-and-controls" },
      el("div", { class: "moons" }, classes, drawing, legend()),
      el("div", { class: "stack" }, ...controls, result, el("p", { class: "aside" }, FAR_AWAY)),
    ),
  );
}
