// The monthly report, on screen and on paper.

import type { MonthlyFigure, MonthlyReport } from "#core";
import { button } from "../../ui/controls";
import { el } from "../../ui/dom";
import { figure } from "../../ui/words";
import { printButton, sheet } from "../sheet";
import { dateWords, monthWords, percent, provenanceWords } from "../words";

const METHOD =
  "A step is done in time up to a quarter of its interval past its due date, and at most 60 days. One that was withdrawn or not needed, or whose patient died, was not due. Flags are those that stand after review.";

function valueWords({ value, of }: MonthlyFigure): string {
  if (value === null || of === 0) return "–";
  return of === null ? figure(value) : `${figure(value)} of ${figure(of)} (${percent(value / of)})`;
}

function body({ figures, until, provenance }: MonthlyReport): HTMLElement {
  const table = (section: string): HTMLElement =>
    el(
      "table",
      { class: "table figures" },
      el("caption", {}, section),
      el(
        "tbody",
        {},
        ...figures
          .filter((own) => own.section === section)
          .map((own) => el("tr", {}, el("th", { scope: "row" }, own.measure), el("td", {}, valueWords(own)))),
      ),
    );
  return el(
    "div",
    { class: "stack chart-body" },
    el("div", { class: "figure-tables" }, ...[...new Set(figures.map(({ section }) => section))].map(table)),
    el(
      "p",
      { class: "muted small-print" },
      `As of ${dateWords(until)}. ${METHOD} ${provenanceWords(provenance)}`,
    ),
  );
}

export function monthlyReport(
  report: MonthlyReport,
  monthField: HTMLElement,
  exportCsv: () => void,
): HTMLElement {
  const title = `Follow-up in ${monthWords(report.month)}`;
  const actions = [
    monthField,
    printButton(title, () => body(report)),
    button("CSV", exportCsv, { icon: "download", kind: "quiet" }),
  ];
  return sheet("Monthly report", title, actions, body(report));
}
