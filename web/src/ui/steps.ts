// Puts a step into words, the same on the screen and in the copied summary.

import type { Region, Step, StepAction } from "#core";
import { capitalised, listed } from "./words";

export const ACTION_WORDS: Record<StepAction, string> = {
  ct: "CT",
  mri: "MRI",
  ultrasound: "ultrasound",
  pet: "PET",
  radiograph: "X-ray",
  mammogram: "mammogram",
  nuclear: "nuclear scan",
  biopsy: "biopsy",
  endoscopy: "endoscopy",
  referral: "referral",
  follow_up: "follow-up",
};

export const REGION_WORDS: Record<Region, string> = {
  chest: "chest",
  abdomen: "abdomen",
  pelvis: "pelvis",
  head: "head or neck",
  sinuses: "sinuses",
  skeleton: "spine or limbs",
};

/** The actions that a region can be said of: there is no "referral of the abdomen". */
const SCANS: StepAction[] = ["ct", "mri", "ultrasound", "radiograph"];

const MONTH = new Intl.DateTimeFormat("en-GB", { month: "long", year: "numeric" });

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

function whenWords({ month, from_days, days }: Step): string | undefined {
  if (month) return `in ${MONTH.format(new Date(month.year, month.month - 1))}`;
  const end = days ?? from_days;
  return end ? intervalWords(from_days ?? end, end) : undefined;
}

/** Such as "CT or MRI (abdomen) in 3–6 months". */
export function stepWords(step: Step): string {
  const actions = step.actions.map((action) => ACTION_WORDS[action]).join(" or ");
  const regions = step.actions.every((action) => SCANS.includes(action)) ? step.regions : [];
  const where = listed(regions.map((region) => REGION_WORDS[region]));
  return capitalised([actions, where && `(${where})`, whenWords(step)].filter(Boolean).join(" "));
}
