// The columns of each list.

import type { Condition, ConditionStatus, Coverage, FollowUp, Row } from "#core";
import { type Child, el } from "../../ui/dom";
import { type IconName, icon } from "../../ui/icon";
import { VERDICT_WORDS } from "../../ui/verdict";
import {
  counted,
  dateWords,
  dotted,
  examWords,
  factsWords,
  figure,
  followUpWords,
  placeWords,
  REVIEW_WORDS,
  requestWords,
  statusWords,
} from "../words";

/** One of the conditions that the list is filtered to, and where a row stands for it. */
export interface Shown {
  condition: Condition;
  status: ConditionStatus;
}

/** A column after the first, which always names the patient. */
export interface Column {
  title: string;
  cell(row: Row, shown: Shown[], conditions: readonly Condition[]): Child[];
}

export function small(words: string): HTMLElement {
  return el("small", { title: words }, words);
}

/** A few words with an icon. `tone` picks their colour. */
export function mark(tone: string, name: IconName, words: string): HTMLElement {
  return el("span", { class: "mark", "data-tone": tone }, icon(name), words);
}

export function followUpMark(followUp: FollowUp): HTMLElement {
  return mark(followUp.state, followUp.state === "closed" ? "check" : "clock", followUpWords(followUp)[0]);
}

function flag({ condition, status }: Shown): HTMLElement {
  // Advice has no alert. What it asks for says more than the facts of its findings.
  const words = status.alert
    ? dotted(statusWords(status), factsWords(status))
    : dotted(...status.followUps.map(requestWords));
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
    statuses.some(({ isDue }) => isDue) && mark("overdue", "clock", "Follow-up due"),
  ];
}

const STUDY: Column = {
  title: "Study",
  cell: ({ heading }) => [dateWords(heading.date), small(examWords(heading))],
};

export const REPORT_COLUMNS: Column[] = [
  STUDY,
  { title: "Findings", cell: (_, shown) => findings(shown) },
  { title: "Status", cell: (_, shown) => statusCell(shown) },
];

export const PATIENT_COLUMNS: Column[] = [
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
      counts?.due ? mark("overdue", "clock", "Follow-up due") : undefined,
    ],
  },
];

export const FOLLOW_UP_COLUMNS: Column[] = [
  { ...STUDY, title: "Counts from" },
  {
    title: "Report advises",
    cell: ({ followUp, statuses }, _, conditions) => {
      if (!followUp) return [];
      const { condition } = followUp;
      const status = statuses[condition];
      const about = status?.verdict === "flagged" ? placeWords(status) : "not flagged";
      return [requestWords(followUp), small(dotted(conditions[condition]?.title, about))];
    },
  },
  {
    title: "Status",
    cell: ({ followUp }) => (followUp ? [followUpMark(followUp), small(followUpWords(followUp)[1])] : []),
  },
];
