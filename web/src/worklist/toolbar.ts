import type { IntakeSummary, Overview } from "#core";
import { button, fileButton } from "../ui/controls";
import { el, fill } from "../ui/dom";
import { icon } from "../ui/icon";
import { linkButton } from "./controls";
import { tallyWords } from "./import/details";
import { type Filters, SECTION_WORDS, type Section } from "./lists/filters";
import { counted, dotted, figure } from "./words";

interface Actions {
  addFiles(files: File[]): void;
  showDetails(): void;
  export(): void;
  forget(): void;
}

/** The worklist's sections and actions, over a line that accounts for what was imported. */
export class Toolbar {
  readonly element: HTMLElement;
  readonly #summary: IntakeSummary;
  readonly #filters: Filters;
  readonly #tabs = new Map<Section, { tab: HTMLElement; count: HTMLElement }>();
  readonly #account = el("span");
  readonly #progress = el("p", { class: "review-progress" });

  constructor(summary: IntakeSummary, filters: Filters, actions: Actions) {
    this.#summary = summary;
    this.#filters = filters;
    for (const [section, words] of Object.entries(SECTION_WORDS) as [Section, string][]) {
      const count = el("span", { class: "count" });
      const tab = el(
        "button",
        { type: "button", onclick: () => filters.showSection(section) },
        words,
        " ",
        count,
      );
      this.#tabs.set(section, { tab, count });
    }
    const failed = summary.files.filter(({ error }) => error).length;
    const hasLoss =
      failed > 0 || summary.notices.some(({ kind }) => kind === "rejected" || kind === "unread");
    this.element = el(
      "div",
      { class: "toolbar" },
      el(
        "nav",
        { class: "sections", "aria-label": "Worklist" },
        ...[...this.#tabs.values()].map(({ tab }) => tab),
      ),
      el(
        "div",
        { class: "row actions" },
        fileButton("Add files", actions.addFiles, { icon: "plus", kind: "quiet" }),
        button("Export", actions.export, { icon: "download", kind: "quiet" }),
        button("Forget everything", actions.forget, { kind: "quiet" }),
      ),
      el(
        "div",
        { class: "account", "data-loss": hasLoss },
        el(
          "p",
          {},
          icon(hasLoss ? "warning" : "file"),
          failed > 0 && `${counted(failed, "file")} not read to the end · `,
          this.#account,
          " ",
          linkButton("Import details", actions.showDetails),
        ),
        this.#progress,
      ),
    );
  }

  show({ counts, patients, reviewed, withoutPatient, withoutDate, notAssessed }: Overview): void {
    const figures: Partial<Record<Section, number>> = {
      reports: counts.reports,
      patients,
      follow_ups: counts.due,
    };
    for (const [section, { tab, count }] of this.#tabs) {
      tab.ariaCurrent = section === this.#filters.section ? "true" : null;
      count.textContent = figures[section] === undefined ? "" : figure(figures[section]);
    }
    this.#account.textContent = dotted(
      tallyWords(this.#summary),
      withoutPatient > 0 && `${figure(withoutPatient)} with no patient id`,
      withoutDate > 0 && `${figure(withoutDate)} with no date`,
      notAssessed > 0 && `${figure(notAssessed)} not assessed`,
    );
    fill(
      this.#progress,
      el("strong", {}, `${figure(counts.toReview)} to review`),
      ` · ${figure(reviewed)} reviewed`,
    );
  }
}
