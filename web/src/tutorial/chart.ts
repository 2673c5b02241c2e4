import { el, svg } from "../ui/dom";

/** A value at `x`, with the ends of its interval if it has one. */
export interface Point {
  x: number;
  y: number;
  range?: [low: number, high: number];
}

export interface Series {
  name: string;
  /** Each look has its own colour and its own dashes. */
  look: "main" | "second" | "third";
  points: Point[];
}

/** An axis runs from its first tick to its last. */
export interface Axis {
  title: string;
  ticks: [at: number, words: string][];
}

export interface Chart {
  /** What the chart shows, for those who cannot see it. */
  description: string;
  x: Axis;
  y: Axis;
  series: Series[];
  /** Where to draw an upright line, and a dot on each series. Without it, every point has a dot. */
  cursor?: number;
}

const [WIDTH, HEIGHT] = [420, 250];
const [LEFT, RIGHT, TOP, BOTTOM] = [48, WIDTH - 14, 28, HEIGHT - 42];

function scale({ ticks }: Axis, from: number, to: number): (value: number) => number {
  const [low, high] = [ticks[0]?.[0] ?? 0, ticks.at(-1)?.[0] ?? 1];
  return (value) => from + (to - from) * Math.min(1, Math.max(0, (value - low) / (high - low)));
}

/** A line chart with its legend. */
export function lineChart(chart: Chart): HTMLElement {
  const [x, y] = [scale(chart.x, LEFT, RIGHT), scale(chart.y, BOTTOM, TOP)];
  const text = (at: [number, number], anchor: string, words: string): SVGElement =>
    svg("text", { x: at[0], y: at[1], "text-anchor": anchor }, words);
  const draw = ({ look, points }: Series): SVGElement => {
    const edge = (end: 0 | 1): string[] =>
      points.flatMap((point) => (point.range ? [`${x(point.x)},${y(point.range[end])}`] : []));
    const dots = points.filter((point) => chart.cursor === undefined || point.x === chart.cursor);
    return svg(
      "g",
      { "data-look": look },
      svg("polygon", { points: [...edge(0), ...edge(1).reverse()].join(" ") }),
      svg("polyline", { points: points.map((point) => `${x(point.x)},${y(point.y)}`).join(" ") }),
      ...dots.map((point) => svg("circle", { cx: x(point.x), cy: y(point.y), r: 3.5 })),
    );
  };
  const key = ({ name, look }: Series): HTMLElement => {
    const line = svg("polyline", { points: "0,4 24,4" });
    return el("span", {}, svg("svg", { viewBox: "0 0 24 8", "data-look": look }, line), name);
  };
  return el(
    "div",
    { class: "chart", role: "img", "aria-label": chart.description },
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}` },
      ...chart.y.ticks.flatMap(([at, words]) => [
        svg("path", { class: "grid", d: `M${LEFT} ${y(at)}H${RIGHT}` }),
        text([LEFT - 7, y(at) + 4], "end", words),
      ]),
      ...chart.x.ticks.map(([at, words]) => text([x(at), BOTTOM + 17], "middle", words)),
      text([0, 13], "start", chart.y.title),
      text([(LEFT + RIGHT) / 2, HEIGHT - 5], "middle", chart.x.title),
      chart.cursor !== undefined &&
        svg("path", { class: "cursor", d: `M${x(chart.cursor)} ${TOP}V${BOTTOM}` }),
      ...chart.series.toReversed().map(draw),
    ),
    el("p", { class: "key" }, ...chart.series.map(key)),
  );
}
