import type { IntakeSummary, Overview } from "#core";
import { button, fileButton } from "../ui/controls";
import { el, fill } from "../ui/dom";
import { icon } from "../ui/icon";
import { counted, dotted, figure } from "../ui/words";
import { linkButton } from "./controls";
import { tallyWords } from "./import/details";
import { type Filters, SECTION_WORDS, type Section } from "./lists/filters";
import type { Saver } from "./saving/saver";

interface Actions {
  addFiles(files: File[]): void;
  showDetails(): void;
  export(): void;
  forget(): void;
}

/** The worklist's sections and actions, over a line that accounts for what was imported and saved. */
export class Toolbar {
  /** Whether the files have labels to validate against. */
  hasLabels = false;
  readonly element: HTMLElement;
  readonly #filters: Filters;
  readonly #saver: Saver;
  readonly #details: HTMLElement;
  readonly #tabs = new Map<Section, { tab: HTMLElement; count: HTMLElement }>();
  readonly #account = el("p");
  readonly #gaps = el("span");
  readonly #progress = el("span", { class: "review-progress" });
  readonly #saving = el("span", { class: "saving" });
  readonly #save: HTMLButtonElement;
  readonly #saveAs: HTMLElement;

  constructor(filters: Filters, saver: Saver, actions: Actions) {
    this.#filters = filters;
    this.#saver = saver;
    this.#details = linkButton("Import details", actions.showDetails);
    this.#save = button("Save", () => saver.save(), { icon: "lock" });
    this.#saveAs = linkButton("Save as…", () => saver.saveAs());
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
        this.#save,
      ),
      el(
        "div",
        { class: "account" },
        this.#account,
        el("p", { class: "row" }, this.#progress, this.#saving, this.#saveAs),
      ),
    );
  }

  showImport(summary: IntakeSummary): void {
    const failed = summary.files.filter(({ problem }) => problem).length;
    const hasLoss =
      failed > 0 || summary.notices.some(({ kind }) => kind === "rejected" || kind === "unread");
    this.#account.parentElement?.toggleAttribute("data-loss", hasLoss);
    fill(
      this.#account,
      icon(hasLoss ? "warning" : "file"),
      failed > 0 && `${counted(failed, "file")} not read to the end · `,
      tallyWords(summary),
      this.#gaps,
      " ",
      this.#details,
    );
  }

  showSaving(): void {
    const { words, isUnsaved, hasFile } = this.#saver.status;
    this.#saving.textContent = words;
    this.#saving.toggleAttribute("data-unsaved", isUnsaved);
    this.#save.dataset.kind = isUnsaved ? "primary" : "quiet";
    this.#saveAs.hidden = !hasFile;
  }

  show({ counts, patients, reviewed, withoutPatient, withoutDate, notAssessed }: Overview): void {
    const figures: Partial<Record<Section, number>> = {
      follow_ups: counts.due,
      reports: counts.reports,
      patients,
    };
    for (const [section, { tab, count }] of this.#tabs) {
      tab.hidden = section === "validation" && !this.hasLabels;
      tab.ariaCurrent = section === this.#filters.section ? "true" : null;
      count.textContent = figures[section] === undefined ? "" : figure(figures[section]);
    }
    const gaps = dotted(
      withoutPatient > 0 && `${figure(withoutPatient)} with no patient id`,
      withoutDate > 0 && `${figure(withoutDate)} with no date`,
      notAssessed > 0 && `${figure(notAssessed)} not assessed`,
    );
    this.#gaps.textContent = gaps && ` · ${gaps}`;
    fill(
      this.#progress,
      el("strong", {}, `${figure(counts.toReview)} to review`),
      ` · ${figure(reviewed)} reviewed`,
    );
  }
}
