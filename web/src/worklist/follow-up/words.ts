// An entry's values in words. The core decides them.

import type { ClosingReason, Doubt, EntryChange, FollowUp, Stamp } from "#core";
import type { IconName } from "../../ui/icon";
import { ACTION_WORDS, REGION_WORDS } from "../../ui/steps";
import { capitalised, counted, dotted } from "../../ui/words";
import { dateWords } from "../words";

export const REASON_WORDS: Record<ClosingReason, string> = {
  done_elsewhere: "Done elsewhere",
  done: "Done here",
  declined: "Declined",
  not_needed: "Not needed",
  died: "Died",
};

function asChoices<T extends string>(words: Record<T, string>): Record<T, string> {
  const choices = Object.entries<string>(words).map(([value, own]) => [value, capitalised(own)]);
  return Object.fromEntries(choices);
}

export const ACTION_CHOICES = asChoices({ ...ACTION_WORDS, follow_up: "other follow-up" });
export const REGION_CHOICES = asChoices(REGION_WORDS);

export const DOUBT_WORDS: Record<Doubt, string> = {
  kind: "It is not the kind of study that was advised.",
  region: "It may not have examined all that was advised.",
  contrast: "It lacks the contrast that this needs.",
  limited: "It says that it showed the organ poorly, or only in part.",
  unfinished: "It may not have been completed.",
  early: "It came earlier than was advised.",
  order: "It may have come before the advice.",
  unread: "Not all of it could be read.",
  unneeded: "It suggests that this is no longer needed.",
};

const MOMENT = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export function stepWords({ step }: FollowUp): string {
  return capitalised(step) || "No advice given";
}

interface Standing {
  /** Picks the colour. */
  tone: "late" | "act" | "plain" | "quiet";
  icon: IconName;
  words: string;
  /** The date that goes with it. */
  more: string;
}

/** Where an entry stands. */
export function standingOf(entry: FollowUp): Standing {
  const days = counted(Math.abs(entry.days_late ?? 0), "day");
  const due = entry.due ? `Due ${dateWords(entry.due)}` : "";
  const closed = entry.closed_on ? dateWords(entry.closed_on) : "";
  const since = entry.date ? `Since ${dateWords(entry.date)}` : "The report has no date";
  const of = (tone: Standing["tone"], icon: IconName, words: string, more: string): Standing => ({
    tone,
    icon,
    words,
    more,
  });
  const gone = (words: string, more: string): Standing =>
    entry.to_do
      ? of("act", "calendar", words, `Still booked for ${dateWords(entry.booked_on)}`)
      : of("quiet", "dash", words, more);
  if (entry.conflict && entry.to_do) return of("late", "warning", "Conflict", "Colleagues' changes differ");
  switch (entry.status) {
    case "needs_plan":
      return of("act", "flag", "Needs a plan", since);
    case "overdue":
      return of("late", "clock", `${days} overdue`, due);
    case "no_report":
      return of("late", "calendar", "No report yet", `Was booked for ${dateWords(entry.booked_on)}`);
    case "no_interval":
    case "undated":
      return of(entry.urgent ? "late" : "plain", "clock", "To arrange", since);
    case "possibly_done":
      return of("plain", "info", "Possibly done", due || since);
    case "upcoming":
      return of(
        entry.to_do ? "plain" : "quiet",
        "clock",
        entry.days_late === 0 ? "Due today" : `Due in ${days}`,
        due,
      );
    case "booked":
      return of("quiet", "calendar", "Booked", `For ${dateWords(entry.booked_on)}`);
    case "done":
    case "closed":
      return of(
        "quiet",
        entry.status === "done" ? "check" : "dash",
        entry.reason ? REASON_WORDS[entry.reason] : "Done",
        closed,
      );
    case "withdrawn":
      return gone("Withdrawn", closed ? `By the report of ${closed}` : "By a change to the report");
    case "rejected":
      return gone("Flag rejected", "Not followed");
  }
}

/** For a screen reader. */
export function spokenEntry(entry: FollowUp): string {
  const { words, more } = standingOf(entry);
  return `${entry.name ?? entry.patient ?? "No patient id"}. ${stepWords(entry)}. ${words}. ${more}.`;
}

export function changeWords(change: EntryChange): string {
  switch (change.kind) {
    case "book":
      return `Booked for ${dateWords(change.on)}`;
    case "close":
      return `Closed: ${REASON_WORDS[change.reason].toLowerCase()}, ${dateWords(change.on)}`;
    case "dismiss":
      return `Not settled by report ${change.report.id}`;
    case "reschedule":
      return `Due date set to ${dateWords(change.due)}`;
    case "assign":
      return change.owner ? `Owner: ${change.owner}` : "Owner removed";
    case "note":
      return change.text;
    case "plan":
      return `Plan: ${dotted(ACTION_CHOICES[change.action], change.region && REGION_CHOICES[change.region], change.due && `due ${dateWords(change.due)}`, change.text)}`;
    case "report":
      return `Added the outside report of ${dateWords(change.date)}`;
    default:
      return "";
  }
}

/** Such as "Ana, 14 Mar 2025, 09:30". */
export function stampWords({ by, at }: Stamp): string {
  return `${by}, ${MOMENT.format(new Date(at))}`;
}
