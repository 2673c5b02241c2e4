import type { Condition, FollowUpFilter, Query, VerdictFilter } from "#core";
import { PRIVATE_FIELD } from "../../ui/controls";
import { el, fill } from "../../ui/dom";
import { select } from "../controls";
import { dayNumber, isoDate } from "../days";
import type { Wish } from "../session";
import { monthWords } from "../words";

export const SECTION_WORDS = {
  follow_ups: "Follow-up",
  reports: "Reports",
  patients: "Patients",
  monthly: "Monthly report",
  surveillance: "Surveillance",
  sample: "Check for misses",
  validation: "Validation",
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
  today: "To do today",
  open: "All open",
  needs_plan: "Needs a plan",
  overdue: "Overdue",
  possibly_done: "Possibly done",
  booked: "Booked",
  closed: "Done or closed",
  all: "Every entry",
};

const SAMPLE_SIZES = Object.fromEntries(
  [25, 50, 100, 200, 500, 1000].map((size) => [size, `Sample of ${size}`]),
);

/** How many months a report can be had for. */
const MONTHS = 60;

/** The first day of a month, counted back from this one. */
function monthStart(back: number): number {
  const now = new Date();
  return dayNumber(now.getFullYear(), now.getMonth() - back, 1);
}

/** The section in use, and the fields that narrow its list. */
export class Filters {
  readonly element = el("div", { class: "row filters", role: "search" });
  readonly #conditions: readonly Condition[];
  readonly #onChange: () => void;
  readonly #search: HTMLInputElement;
  #section: Section = "follow_ups";
  #owners: string[] = [];
  readonly #chosen = {
    condition: "",
    verdict: "all" as VerdictFilter,
    followUp: "today" as FollowUpFilter,
    /** Empty for anyone, and otherwise "=" before the name. */
    owner: "",
    monthsBack: "1",
    sampled: "",
    /** The condition that a column such as "Label" is for. */
    labelled: "",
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
      placeholder: "Search",
      "aria-label": "Search",
      oninput: onChange,
    });
    this.#draw();
  }

  get section(): Section {
    return this.#section;
  }

  get wish(): Wish {
    const { condition, verdict, followUp, owner, monthsBack, sampled, size } = this.#chosen;
    const [kind, search] = [this.#section, this.#search.value];
    const query = (list: Query["list"], name: string, owner: string | null = null): Wish => ({
      query: { list, condition: this.#positionOf(name), search, owner },
    });
    if (kind === "surveillance") return {};
    if (kind === "validation")
      return { validation: { general: this.#positionOf(this.#chosen.labelled) ?? undefined } };
    if (kind === "monthly") return { month: monthStart(Number(monthsBack)) };
    if (kind === "sample") return query({ kind, show: Number(size) }, sampled);
    if (kind === "follow_ups")
      return query({ kind, show: followUp }, condition, owner ? owner.slice(1) : null);
    return query({ kind, show: verdict }, condition);
  }

  /** Offers these owners, and the one that is chosen. */
  setOwners(owners: string[]): void {
    const all = [...new Set([...owners, this.#chosen.owner.slice(1)])].filter(Boolean);
    if (all.join("\n") === this.#owners.join("\n")) return;
    this.#owners = all;
    if (!this.element.contains(document.activeElement)) this.#draw();
  }

  setSection(section: Section): void {
    this.#section = section;
    this.#draw();
  }

  showSection(section: Section): void {
    this.setSection(section);
    this.#onChange();
  }

  monthField(): HTMLElement {
    const months = Array.from({ length: MONTHS }, (_, back) => [back, monthWords(isoDate(monthStart(back)))]);
    return this.#field("Month", "monthsBack", Object.fromEntries(months));
  }

  labelledField(): HTMLElement {
    return this.#field("The labels are for", "labelled", { "": "The labels are for…", ...this.#titles() });
  }

  focusSearch(): void {
    this.#search.focus();
    this.#search.select();
  }

  #positionOf(name: string): number | null {
    return name ? this.#conditions.findIndex((own) => own.name === name) : null;
  }

  #titles(): Record<string, string> {
    return Object.fromEntries(this.#conditions.map(({ name, title }) => [name, title]));
  }

  #field(label: string, key: string, choices: Record<string, string>): HTMLElement {
    const chosen: Record<string, string> = this.#chosen;
    const element = select(choices, chosen[key], (value) => {
      chosen[key] = value;
      this.#onChange();
    });
    element.ariaLabel = label;
    element.dataset.key = key;
    return element;
  }

  #draw(): void {
    const titles = this.#titles();
    const condition = this.#field("Condition", "condition", { "": "All conditions", ...titles });
    if (this.#section === "sample") {
      fill(
        this.element,
        this.#field("Condition", "sampled", titles),
        this.#field("Sample size", "size", SAMPLE_SIZES),
      );
    } else if (this.#section === "follow_ups") {
      const owners = Object.fromEntries(this.#owners.map((name) => [`=${name}`, name]));
      const isOwned = this.#owners.length > 0 || this.#chosen.owner !== "";
      const owner = isOwned && this.#field("Owner", "owner", { "": "Any owner", "=": "No owner", ...owners });
      fill(this.element, this.#search, this.#field("Show", "followUp", FOLLOW_UP_FILTERS), condition, owner);
    } else {
      fill(this.element, this.#search, condition, this.#field("Show", "verdict", VERDICT_FILTERS));
    }
  }
}
