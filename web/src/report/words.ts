// Puts findings and steps into words, the same on the screen and in the copied summary.

import type { FindingSummary, Region, Step, StepAction } from "#core";
import { CHANGE_WORDS, intervalWords, millimetres } from "../ui/facts";
import { capitalised, listed } from "../ui/words";

const SITE_WORDS: Record<string, string> = {
  head_neck: "head and neck",
  nodes: "lymph nodes",
  biliary: "biliary tract",
};

const ACTION_WORDS: Record<StepAction, string> = {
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

/** The actions that a region can be said of: there is no "referral of the abdomen". */
const SCANS: StepAction[] = ["ct", "mri", "ultrasound", "radiograph"];
const REGION_WORDS: Partial<Record<Region, string>> = { head: "head or neck", skeleton: "spine or limbs" };

const MONTH = new Intl.DateTimeFormat("en-GB", { month: "long", year: "numeric" });

function sitesWords({ sites }: FindingSummary): string {
  return listed(sites.map((site) => SITE_WORDS[site] ?? site.replaceAll("_", " ")));
}

/** Such as "Liver", "24 mm", "Larger" and "LR-5": as many as the report tells. */
export function findingFacts(finding: FindingSummary): string[] {
  const { size_mm, change, category } = finding;
  const size = size_mm ? millimetres(size_mm) : undefined;
  return [capitalised(sitesWords(finding)), size, change && CHANGE_WORDS[change], category].flatMap(
    (fact) => fact || [],
  );
}

/** Such as "liver, 24 mm"; empty if the report tells neither. */
export function findingName(finding: FindingSummary): string {
  return [sitesWords(finding), finding.size_mm && millimetres(finding.size_mm)].filter(Boolean).join(", ");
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
  const where = listed(regions.map((region) => REGION_WORDS[region] ?? region));
  return capitalised([actions, where && `(${where})`, whenWords(step)].filter(Boolean).join(" "));
}
