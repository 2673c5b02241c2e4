// Puts what a report states into words. Nothing here is advice of our own.

import type { Advice, Change, FactKind, FindingSummary, Modality, Study } from "#core";
import { ACTION_WORDS, intervalWords } from "./steps";
import { capitalised, listed } from "./words";

const SITE_WORDS: Record<string, string> = {
  head_neck: "head and neck",
  nodes: "lymph nodes",
  biliary: "biliary tract",
};

const CHANGE_WORDS: Record<Change, string> = {
  new: "New",
  larger: "Larger",
  stable: "Stable",
  smaller: "Smaller",
  resolved: "Resolved",
};

const modalityWords = (modality: Modality): string => capitalised(ACTION_WORDS[modality]);

/** Such as "CT or MRI in 3–6 months". */
function adviceWords({ imaging, modalities, from_days, to_days }: Advice): string {
  const named = modalities.map(modalityWords).join(" or ");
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
  return [modality && modalityWords(modality), listed(regions)].filter(Boolean).join(", ");
}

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
