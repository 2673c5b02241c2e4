// The reminder letter.

import type { EntryDetail } from "#core";
import { el } from "../../ui/dom";
import { printAlone } from "../../ui/print";
import { isoDate, today } from "../days";
import { dateWords, examWords } from "../words";

export const PLACEHOLDERS = [
  "today",
  "name",
  "patient",
  "study",
  "study date",
  "quote",
  "step",
  "due",
  "sender",
] as const;

export const DEFAULT_TEMPLATE = `{today}

Reminder: imaging follow-up

Patient: {name}
Patient id: {patient}

Dear colleague,

The report of this patient's study ({study}, {study date}) says:

“{quote}”

To be done: {step}
Due: {due}

We have no record that this has been followed up. Please arrange it, or tell us if it has been done elsewhere or is no longer needed.

Yours sincerely,

{sender}`;

function values({ followUp, details, source }: EntryDetail, sender: string): Map<string, string> {
  const own: Record<(typeof PLACEHOLDERS)[number], string | null | undefined> = {
    today: dateWords(isoDate(today())),
    name: followUp.name,
    patient: followUp.patient,
    study: source && examWords(source.heading),
    "study date": source?.heading.date && dateWords(source.heading.date),
    quote: followUp.quote,
    step: followUp.step,
    due: followUp.due && dateWords(followUp.due),
    sender,
  };
  const columns = details.map(({ name, value }): [string, string] => [name.toLowerCase(), value]);
  const filled = Object.entries(own).flatMap(([name, value]): [string, string][] =>
    value ? [[name, value]] : [],
  );
  return new Map([...columns, ...filled]);
}

export function printLetter(template: string, detail: EntryDetail, sender: string): void {
  const known = values(detail, sender);
  const lines = template.split("\n").flatMap((line) => {
    const found: (string | undefined)[] = [];
    const text = line.replace(/\{([^{}]+)\}/g, (_, name: string) => {
      found.push(known.get(name.trim().toLowerCase()));
      return found.at(-1) ?? "________";
    });
    return found.length === 0 || found.some(Boolean) ? [text] : [];
  });
  printAlone(el("div", { class: "letter", translate: "no" }, lines.join("\n").replace(/\n{3,}/g, "\n\n")));
}
