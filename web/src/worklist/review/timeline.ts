import type { ConditionStatus, Detail, Row } from "#core";
import { type Child, el } from "../../ui/dom";
import { factWords } from "../../ui/facts";
import { VERDICT_ICONS } from "../../ui/verdict";
import { counted, figure } from "../../ui/words";
import { mark, small } from "../lists/cells";
import { dateWords, examWords, statusWords } from "../words";

function sizeOf({ facts }: ConditionStatus): { mm: number; words: string } | undefined {
  const size = facts.find((fact) => fact.kind === "size");
  return size && { mm: size.mm, words: factWords(size).value };
}

/** A patient's reports in order, with each one's verdict and lesion size for the open condition. */
export function timeline(
  { row: open, timeline: rows, reports }: Detail,
  openReport: (report: number) => void,
): Child {
  if (reports < 2) return undefined;
  const statuses = rows.flatMap((row) => row.statuses[open.condition] ?? []);
  const largest = Math.max(...statuses.map((status) => sizeOf(status)?.mm ?? 0));
  const entry = ({ heading }: Row, status: ConditionStatus): HTMLElement => {
    const isOpen = heading.report === open.heading.report;
    const size = sizeOf(status);
    const bar = el("span", { class: "size-bar" });
    bar.style.width = `${(100 * (size?.mm ?? 0)) / (largest || 1)}%`;
    return el(
      "button",
      {
        type: "button",
        "aria-current": isOpen && "true",
        "data-key": `timeline-${heading.report}`,
        "data-verdict": status.verdict,
        onclick: () => openReport(heading.report),
      },
      el("strong", {}, dateWords(heading.date)),
      small(examWords(heading)),
      mark(status.alert ?? "quiet", VERDICT_ICONS[status.verdict], statusWords(status)),
      size && el("span", { class: "size" }, size.words, el("span", {}, bar)),
    );
  };
  const shown = rows.length < reports ? `, of which the nearest ${figure(rows.length)} are shown` : "";
  return el(
    "nav",
    { class: "timeline", "aria-label": "The patient's timeline" },
    el("h3", {}, `Timeline: ${counted(reports, "report")}${shown}`),
    el("ol", {}, ...rows.map((row, at) => statuses[at] && el("li", {}, entry(row, statuses[at])))),
  );
}
