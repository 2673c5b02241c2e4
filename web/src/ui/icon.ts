import { svg } from "./dom";

const CIRCLE = "M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5Z";

/** Strokes on a 16 by 16 grid. */
const PATHS = {
  flag: "M3.5 14.5v-12h9l-2 3.25 2 3.25h-9",
  dash: `${CIRCLE}M5.25 8h5.5`,
  slash: `${CIRCLE}M3.75 12.25l8.5-8.5`,
  info: `${CIRCLE}M8 7.5V11M8 5v.01`,
  warning: "M8 2l6.5 11.5h-13ZM8 6.5v3M8 11.5v.01",
  lock: "M3.5 7h9v6.5h-9ZM5.5 7V5a2.5 2.5 0 0 1 5 0v2",
  copy: "M5.5 5.5h8v8h-8ZM10.5 3v-.5h-8v8H3",
  check: "M3 8.5l3.25 3.25L13 5",
  print: "M4.5 5.5V2h7v3.5M4.5 11.5H2v-6h12v6h-2.5M4.5 9h7v5h-7Z",
  file: "M9.5 1.75h-6v12.5h9v-9.5ZM9 2v3.25h3.25",
  text: "M2.5 3.5h11M2.5 6.5h11M2.5 9.5h11M2.5 12.5h6",
  layers: "M8 2l6 3.25L8 8.5 2 5.25ZM2 8.25l6 3.25 6-3.25M2 11l6 3.25L14 11",
  close: "M4 4l8 8M12 4l-8 8",
  plus: "M8 3v10M3 8h10",
  download: "M8 2v8.5M4.5 7L8 10.5 11.5 7M2.5 13.5h11",
  undo: "M5.5 2.5l-3 3 3 3M2.5 5.5h7a4 4 0 0 1 0 8H6",
  clock: `${CIRCLE}M8 4.75V8l2.25 1.5`,
  calendar: "M2.5 3.5h11v10h-11ZM2.5 6.5h11M5.5 2v3M10.5 2v3",
  left: "M10 3L5 8l5 5",
  right: "M6 3l5 5-5 5",
};

export type IconName = keyof typeof PATHS;

/** A decorative icon in the colour of its text. */
export function icon(name: IconName): SVGSVGElement {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 16 16", "aria-hidden": "true" },
    svg("path", { d: PATHS[name] }),
  );
}
