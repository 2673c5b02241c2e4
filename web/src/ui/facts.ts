// Puts what a report states into words. Nothing here is advice of our own.

import type { Advice, Change, FactKind, Modality, Study } from "#core";
import { listed } from "./words";

export const MODALITY_WORDS: Record<Modality, string> = {
  ct: "CT",
  mri: "MRI",
  ultrasound: "Ultrasound",
  pet: "PET",
  radiograph: "X-ray",
  mammogram: "Mammogram",
  nuclear: "Nuclear scan",
};

export const CHANGE_WORDS: Record<Change, string> = {
  new: "New",
  larger: "Larger",
  stable: "Stable",
  smaller: "Smaller",
  resolved: "Resolved",
};

const DAY = { name: "day", days: 1 };
const LONGER_UNITS = [
  { name: "month", days: 365.25 / 12 },
  { name: "week", days: 7 },
];

/** An interval in the longest unit that divides both its ends, to within the core's rounding to days. */
export function intervalWords(from: number, to: number): string {
  const divides = (unit: number, days: number): boolean =>
    Math.abs(days - Math.round(days / unit) * unit) < 1;
  const unit = LONGER_UNITS.find(({ days }) => divides(days, from) && divides(days, to)) ?? DAY;
  const [first, last] = [from, to].map((days) => Math.round(days / unit.days));
  const end = `${last} ${unit.name}${last === 1 ? "" : "s"}`;
  if (first === 0) return `within ${end}`;
  return first === last ? `in ${end}` : `in ${first}–${end}`;
}

/** Such as "CT or MRI in 3–6 months". */
export function adviceWords({ imaging, modalities, from_days, to_days }: Advice): string {
  const named = modalities.map((modality) => MODALITY_WORDS[modality]).join(" or ");
  const step = named || (imaging ? "Follow-up" : "Further work-up");
  const to = to_days ?? from_days;
  return to ? `${step} ${intervalWords(from_days ?? to, to)}` : step;
}

export function millimetres(mm: number): string {
  return `${Number(mm.toFixed(1))} mm`;
}

/** A fact as a short heading and its value, such as "Size" and "24 mm". */
export function factWords(fact: FactKind): { heading: string; value: string } {
  switch (fact.kind) {
    case "size": {
      const from = fact.from_mm === 0 ? "under " : fact.from_mm ? `${Number(fact.from_mm.toFixed(1))}–` : "";
      return { heading: "Size", value: from + millimetres(fact.mm) };
    }
    case "change":
      return { heading: "Change", value: CHANGE_WORDS[fact.change] };
    case "category":
      return { heading: "Category", value: fact.name };
    case "advice":
      return { heading: "Report advises", value: adviceWords(fact) };
  }
}

/** Such as "CT, chest and abdomen"; empty when the text does not tell. */
export function studyWords({ modality, regions }: Study): string {
  return [modality && MODALITY_WORDS[modality], listed(regions)].filter(Boolean).join(", ");
}
