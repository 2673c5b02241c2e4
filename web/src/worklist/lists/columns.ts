// The columns of each list.

import type { Condition, ConditionStatus, Coverage, FollowUp, Row } from "#core";
import { type Child, el } from "../../ui/dom";
import { VERDICT_WORDS } from "../../ui/verdict";
import { capitalised, counted, dotted, figure } from "../../ui/words";
import { standingMark } from "../follow-up/entry-parts";
import { stepWords } from "../follow-up/words";
import { dateWords, examWords, factsWords, REVIEW_WORDS, statusWords } from "../words";
import { mark, small } from "./cells";
import type { Line } from "./table";

/** One of the conditions that the list is filtered to, and where a row stands for it. */
interface Shown {
  condition: Condition;
  status: ConditionStatus;
}

/** A column after the first, which always names the patient. */
interface Column {
  title: string;
  cell(row: Row, shown: Shown[]): Child[];
}

function flag({ condition, status }: Shown): HTMLElement {
  // Advice has no alert. What it asks for says more than the facts of its findings.
  const words = status.alert
    ? dotted(statusWords(status), factsWords(status))
    : dotted(...status.followUps.map(stepWords));
  const title = mark(status.alert ?? "first", "flag", condition.title);
  return el("div", { class: "finding" }, title, words && small(words));
}

const UNREAD_WORDS: Partial<Record<Coverage, string>> = {
  not_english: "Not read as English",
  unread: "Part was not read",
};

function findings(shown: Shown[]): Child[] {
  const flagged = shown.filter(({ status }) => status.verdict === "flagged");
  if (flagged.length > 0) return flagged.map(flag);
  const missing = shown.filter(({ status }) => status.verdict === "not_assessed").length;
  const cause = shown.map(({ status }) => UNREAD_WORDS[status.coverage]).find(Boolean);
  const removed = shown.filter(({ status }) => status.flagRemoved).map(({ condition }) => condition.title);
  if (removed.length > 0)
    return [mark("quiet", "info", "Flag removed by a later version"), small(dotted(...removed))];
  if (missing === shown.length || cause) {
    return [mark("quiet", "slash", VERDICT_WORDS.not_assessed), cause && small(cause)];
  }
  return [
    mark("quiet", "dash", VERDICT_WORDS.not_flagged),
    missing > 0 && small(`${missing} of ${shown.length} not assessed`),
  ];
}

function statusCell(shown: Shown[]): Child[] {
  const statuses = shown.map(({ status }) => status);
  const reviews = new Set(statuses.flatMap(({ review }) => (review ? [REVIEW_WORDS[review]] : [])));
  return [
    statuses.some(({ awaitsReview }) => awaitsReview)
      ? el("span", { class: "to-review" }, "To review")
      : reviews.size > 0 && mark("quiet", "check", [...reviews].join(", ")),
    statuses.some(({ isDue }) => isDue) && mark("late", "clock", "Follow-up due"),
  ];
}

const STUDY: Column = {
  title: "Study",
  cell: ({ heading }) => [dateWords(heading.date), small(examWords(heading))],
};

const REPORT_COLUMNS: Column[] = [
  STUDY,
  { title: "Findings", cell: (_, shown) => findings(shown) },
  { title: "Status", cell: (_, shown) => statusCell(shown) },
];

const PATIENT_COLUMNS: Column[] = [
  {
    title: "Last study",
    cell: ({ counts }) => [dateWords(counts?.latest), small(counted(counts?.reports ?? 0, "report"))],
  },
  { title: "Latest flags", cell: (_, shown) => findings(shown) },
  {
    title: "Status",
    cell: ({ counts }) => [
      counts?.toReview
        ? el("span", { class: "to-review" }, `${figure(counts.toReview)} to review`)
        : undefined,
      counts?.due ? mark("late", "clock", "Follow-up due") : undefined,
    ],
  },
];

/** The titles of the columns after the patient's, and a line for each row. */
export interface Lines {
  titles: string[];
  lines: Line[];
}

/** Reports or patients, with the findings of the `only` condition if the list is filtered to one. */
export function reportLines(
  rows: Row[],
  byPatient: boolean,
  conditions: readonly Condition[],
  only?: number,
): Lines {
  const columns = byPatient ? PATIENT_COLUMNS : REPORT_COLUMNS;
  const line = (row: Row): Line => {
    const { patient, name, id } = row.heading;
    const shown = conditions.flatMap((condition, at) => {
      const status = row.statuses[at];
      return status && (only ?? at) === at ? [{ condition, status }] : [];
    });
    const more = dotted(name, !(byPatient && patient) && id);
    return { source: [only, row], patient, more, cells: () => columns.map(({ cell }) => cell(row, shown)) };
  };
  return { titles: columns.map(({ title }) => title), lines: rows.map(line) };
}

export function entryLines(entries: (FollowUp | undefined)[]): Lines {
  const line = (entry: FollowUp | undefined): Line => {
    if (!entry) return { source: null, patient: "–", more: "", cells: () => [["No longer an entry"], []] };
    const about = dotted(
      capitalised(entry.finding),
      entry.owner,
      entry.notes.length > 0 && counted(entry.notes.length, "note"),
    );
    const cells = (): Child[][] => [[stepWords(entry), about && small(about)], standingMark(entry)];
    return {
      source: entry,
      patient: entry.name ?? entry.patient,
      more: (entry.patient ? entry.name && entry.patient : entry.report) ?? "",
      cells,
    };
  };
  return { titles: ["To do", "Status"], lines: entries.map(line) };
}
