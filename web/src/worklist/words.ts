// The worklist's values in words. The core decides them.

import type { Alert, Condition, ConditionStatus, Heading, Note, Provenance, Review } from "#core";
import { factWords, findingName, studyWords } from "../ui/facts";
import { VERDICT_WORDS } from "../ui/verdict";
import { capitalised, dotted, listed } from "../ui/words";

export const ALERT_WORDS: Record<Alert, string> = {
  first: "First alert",
  repeat: "Repeat",
  again: "Flagged again",
};

export const REVIEW_WORDS: Record<Review, string> = {
  confirmed: "Confirmed",
  rejected: "Flag rejected",
  added: "Flag added",
};

export const NOTE_WORDS: Record<Note, string> = {
  preliminary: "This report is preliminary",
  corrected: "This report was corrected",
  addended: "This report has an addendum",
  conclusion_only: "The file holds only the conclusion, so the findings were not screened",
  unordered:
    "The files hold different versions of this report, and nothing tells which is later. All are shown, and a flag in any of them stands",
  superseded: "The file says that a later version exists, which is not among these files",
  patient_rounded: "A spreadsheet has rounded the patient id. Export it again with that column as text",
};

const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });
const MONTH = new Intl.DateTimeFormat("en-GB", { month: "short", year: "numeric", timeZone: "UTC" });

/** Such as "14 Mar 2025", which no country reads otherwise. */
export function dateWords(date: string | null | undefined): string {
  return date ? DAY.format(new Date(date)) : "No date";
}

export function monthWords(month: string): string {
  return MONTH.format(new Date(month));
}

export function patientWords({ patient }: Heading): string {
  return patient ?? "No patient id";
}

export function examWords({ exam, study }: Heading): string {
  return exam ?? (studyWords(study) || "Study not stated");
}

/** Such as "Kidney and lymph nodes"; empty for a condition of one organ. */
export function placeWords({ findings }: ConditionStatus): string {
  const sites = findings.flatMap((finding) =>
    finding.sites.map((site) => findingName({ ...finding, sites: [site], size_mm: null })),
  );
  return capitalised(listed([...new Set(sites)]));
}

/** Such as "Kidney · 24 mm · Larger". */
export function factsWords(status: ConditionStatus): string {
  return dotted(placeWords(status), ...status.facts.map((fact) => factWords(fact).value));
}

/** A flag by its kind of alert; any other verdict as it is. */
export function statusWords({ verdict, alert, review }: ConditionStatus): string {
  if (alert) return ALERT_WORDS[alert];
  return review === "rejected" ? REVIEW_WORDS.rejected : VERDICT_WORDS[verdict];
}

/** For a screen reader. */
export function spokenStatus(status: ConditionStatus, condition: Condition): string {
  const review = status.review ? REVIEW_WORDS[status.review] : "Not reviewed";
  const parts = [
    VERDICT_WORDS[status.verdict],
    placeWords(status),
    status.alert && ALERT_WORDS[status.alert],
    review,
  ];
  return `${condition.title}: ${parts.filter(Boolean).join(", ")}.`;
}

const PERCENT = new Intl.NumberFormat("en-GB", { style: "percent", maximumFractionDigits: 1 });

export function percent(share: number): string {
  return PERCENT.format(share);
}

export function provenanceWords({ release, models }: Provenance): string {
  return `radsift ${release}. Models: ${models.map(([name, hash]) => `${name} ${hash}`).join(", ")}.`;
}
