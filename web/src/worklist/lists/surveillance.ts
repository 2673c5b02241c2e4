// Newly flagged patients per month: a bar chart for each condition, and the same figures as a table.

import type { Condition, Overview, Series, Surveillance } from "#core";
import { type Child, el, tableHead } from "../../ui/dom";
import { counted, dotted, figure } from "../../ui/words";
import { sheet } from "../sheet";
import { monthWords } from "../words";

/** The most months that are named under a chart. */
const MOST_TICKS = 6;

function chart(
  { months, whole }: Surveillance,
  { flagged, assessed, undated, outside }: Series,
  title: string,
  top: number,
): HTMLElement {
  const every = Math.ceil(months.length / MOST_TICKS);
  const bars = months.map((month, at) => {
    const count = flagged[at] ?? 0;
    const bar = el("div", { class: "bar" }, count > 0 && el("span", {}, figure(count)));
    bar.style.height = `${(100 * count) / top}%`;
    return el(
      "div",
      {
        title: `${monthWords(month)}: ${figure(count)} newly flagged${whole[at] ? `, of ${counted(assessed[at] ?? 0, "patient")} assessed` : ""}`,
      },
      bar,
      at % every === 0 && el("span", { class: "tick" }, monthWords(month)),
    );
  });
  const total = flagged.reduce((sum, count) => sum + count, 0);
  const words = dotted(
    counted(total, "patient"),
    undated > 0 && `${figure(undated)} more with no date`,
    outside > 0 && `${figure(outside)} more outside these months`,
  );
  const plot = el(
    "div",
    {
      class: "bars",
      role: "img",
      "aria-label": `${title}: newly flagged patients per month. The table below has the figures.`,
    },
    ...bars,
  );
  plot.style.setProperty("--months", String(months.length));
  return el(
    "figure",
    { class: "month-chart" },
    el("figcaption", {}, el("h3", {}, title), el("span", { class: "muted" }, words)),
    months.length > 0 && plot,
  );
}

function table({ months, whole, series }: Surveillance, conditions: readonly Condition[]): HTMLElement {
  const row = (month: string, at: number): HTMLElement =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, monthWords(month)),
      ...series.map(({ flagged, assessed }) =>
        el(
          "td",
          {},
          figure(flagged[at] ?? 0),
          whole[at] && el("span", { class: "muted" }, ` of ${figure(assessed[at] ?? 0)}`),
        ),
      ),
    );
  return el(
    "table",
    { class: "table" },
    el("caption", { class: "muted" }, "Patients newly flagged, of those assessed in the month"),
    tableHead(["Month", ...conditions.map(({ title }) => title)]),
    el("tbody", {}, ...months.map(row)),
  );
}

export function surveillanceCharts(
  surveillance: Surveillance,
  conditions: readonly Condition[],
  overview: Overview,
): Child[] {
  const { months, series } = surveillance;
  const top = Math.max(1, ...series.flatMap(({ flagged }) => flagged));
  const caveats = [
    "Each patient counts once, in the month of the first flag that was not rejected.",
    "The first months run high, since flags from before these files are not known.",
    surveillance.whole.includes(false) && "A saved list does not keep how many patients were assessed.",
    overview.withoutPatient > 0 && "A report with no patient id counts as a patient of its own.",
  ];
  const body = el(
    "div",
    { class: "stack chart-body" },
    el(
      "p",
      { class: "muted" },
      months.length > 0
        ? caveats.filter(Boolean).join(" ")
        : "These reports have no dates to chart. If the file has a column of dates, choose it under Import details.",
    ),
    ...series.map((own, at) => chart(surveillance, own, conditions[at]?.title ?? "", top)),
    months.length > 0 &&
      el("details", { class: "records" }, el("summary", {}, "The figures"), table(surveillance, conditions)),
  );
  return [sheet("Surveillance", "Newly flagged patients per month", [], body)];
}
