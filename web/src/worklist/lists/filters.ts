import type { Condition, FollowUpFilter, Query, VerdictFilter } from "#core";
import { PRIVATE_FIELD } from "../../ui/controls";
import { el, fill } from "../../ui/dom";
import { select } from "../controls";

export const SECTION_WORDS = {
  reports: "Reports",
  patients: "Patients",
  follow_ups: "Follow-up due",
  surveillance: "Surveillance",
  sample: "Check for misses",
};

export type Section = keyof typeof SECTION_WORDS;

const VERDICT_FILTERS: Record<VerdictFilter, string> = {
  all: "Any verdict",
  to_review: "To review",
  flagged: "Flagged",
  new_alerts: "New alerts",
  not_flagged: "Nothing flagged",
  not_assessed: "Not assessed",
  reviewed: "Reviewed",
  corrected: "Corrected in review",
};

const FOLLOW_UP_FILTERS: Record<FollowUpFilter, string> = {
  due: "Due now",
  upcoming: "Not yet due",
  closed: "Closed",
  all: "All advice",
};

const SAMPLE_SIZES = Object.fromEntries(
  [25, 50, 100, 200, 500, 1000].map((size) => [size, `Sample of ${size}`]),
);

/** The section in use, and the fields that narrow its list. */
export class Filters {
  readonly element = el("div", { class: "row filters", role: "search" });
  readonly #conditions: readonly Condition[];
  readonly #onChange: () => void;
  readonly #search: HTMLInputElement;
  #section: Section = "reports";
  readonly #chosen = {
    condition: "",
    verdict: "all" as VerdictFilter,
    followUp: "due" as FollowUpFilter,
    sampled: "",
    size: "50",
  };

  constructor(conditions: readonly Condition[], onChange: () => void) {
    this.#conditions = conditions;
    this.#onChange = onChange;
    this.#chosen.sampled = conditions[0]?.name ?? "";
    this.#search = el("input", {
      ...PRIVATE_FIELD,
      type: "search",
      class: "field",
      placeholder: "Search ids and text",
      "aria-label": "Search",
      oninput: onChange,
    });
    this.#draw();
  }

  get section(): Section {
    return this.#section;
  }

  /** None for the section that has no list. */
  get query(): Query | undefined {
    const { condition, verdict, followUp, sampled, size } = this.#chosen;
    const [kind, search] = [this.#section, this.#search.value];
    const indexOf = (chosen: string): number | null =>
      chosen ? this.#conditions.findIndex(({ name }) => name === chosen) : null;
    if (kind === "surveillance") return undefined;
    if (kind === "sample") return { list: { kind, show: Number(size) }, condition: indexOf(sampled), search };
    const list = kind === "follow_ups" ? { kind, show: followUp } : { kind, show: verdict };
    return { list, condition: indexOf(condition), search };
  }

  showSection(section: Section): void {
    this.#section = section;
    this.#draw();
    this.#onChange();
  }

  focusSearch(): void {
    this.#search.focus();
    this.#search.select();
  }

  #draw(): void {
    const chosen: Record<string, string> = this.#chosen;
    const field = (label: string, key: string, choices: Record<string, string>): HTMLElement => {
      const element = select(choices, chosen[key], (value) => {
        chosen[key] = value;
        this.#onChange();
      });
      element.ariaLabel = label;
      return element;
    };
    const titles = Object.fromEntries(this.#conditions.map(({ name, title }) => [name, title]));
    if (this.#section === "sample") {
      fill(this.element, field("Condition", "sampled", titles), field("Sample size", "size", SAMPLE_SIZES));
      return;
    }
    fill(
      this.element,
      this.#search,
      field("Condition", "condition", { "": "All conditions", ...titles }),
      this.#section === "follow_ups"
        ? field("Show", "followUp", FOLLOW_UP_FILTERS)
        : field("Show", "verdict", VERDICT_FILTERS),
    );
  }
}
