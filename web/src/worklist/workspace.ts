import type { Condition, IntakeSummary, ReviewAction, StoredDecision } from "#core";
import { isCrash } from "../engine/connection";
import { type Child, el, fill } from "../ui/dom";
import { announce } from "../ui/notice";
import { counted, figure } from "../ui/words";
import type { Commands } from "./commands";
import { keepingFocus } from "./controls";
import { downloadExport, showExport } from "./export";
import { EntryForms } from "./follow-up/entry-forms";
import { EntryPane } from "./follow-up/entry-pane";
import { monthlyReport } from "./follow-up/monthly";
import { spokenEntry } from "./follow-up/words";
import { listenForKeys } from "./keys";
import { Filters } from "./lists/filters";
import { ListPane } from "./lists/list-pane";
import { surveillanceCharts } from "./lists/surveillance";
import { validationRecord } from "./lists/validation";
import { ReviewPane } from "./review/review-pane";
import { type Parts, type Place, Session, type State } from "./session";
import { Toolbar } from "./toolbar";
import { dateWords, patientWords, spokenStatus } from "./words";

/** What the workspace leaves to the view around it. */
interface Host {
  addFiles(files: File[]): void;
  showDetails(): void;
  forget(): void;
  fail(error: unknown): void;
}

/** A worklist in use: a list beside the entry or the report that is open. */
export class Workspace {
  readonly element: HTMLElement;
  readonly conditions: readonly Condition[];
  readonly #parts: Parts;
  readonly #host: Host;
  readonly #session: Session;
  readonly #filters: Filters;
  readonly #toolbar: Toolbar;
  readonly #list: ListPane;
  readonly #review: ReviewPane;
  readonly #forms: EntryForms;
  readonly #entry: EntryPane;
  readonly #panes: HTMLElement;
  readonly #sheet = el("div", { class: "stack charts" });
  readonly #stopped = new AbortController();
  #state?: State;
  #queue: Promise<void> = Promise.resolve();
  #waiting = 0;
  #isListOutdated = true;
  /** While files are imported, positions may change, so nothing may be asked of the worklist. */
  #isPaused = true;

  constructor(parts: Parts, host: Host) {
    this.#parts = parts;
    this.#host = host;
    this.conditions = parts.engine.conditions;
    this.#session = new Session(parts);
    const commands = this.#commands();
    this.#filters = new Filters(this.conditions, () => this.#relist());
    this.#forms = new EntryForms(parts, commands, host.fail);
    this.#toolbar = new Toolbar(this.#filters, parts.saver, { ...host, export: () => this.#export() });
    this.#list = new ListPane(this.conditions, this.#filters, commands, this.#forms);
    this.#review = new ReviewPane(this.conditions, commands);
    this.#entry = new EntryPane(commands, this.#forms);
    this.#panes = el(
      "div",
      { class: "panes" },
      this.#list.element,
      this.#review.element,
      this.#entry.element,
    );
    this.element = el(
      "div",
      { class: "workspace", tabindex: -1 },
      this.#toolbar.element,
      this.#panes,
      this.#sheet,
    );
    const targets = {
      commands,
      review: this.#review,
      entry: this.#entry,
      forms: this.#forms,
      filters: this.#filters,
    };
    listenForKeys(this.element, targets, this.#stopped.signal);
  }

  /** Settles once all that was asked for has been done. */
  async pause(): Promise<void> {
    await this.#queue;
    this.#isPaused = true;
  }

  /** Goes on where the user was. After an import, which has a `summary`, the list is made again. */
  async resume(summary?: IntakeSummary): Promise<void> {
    this.#isPaused = false;
    if (!summary) return this.#run(() => {}, false);
    this.#toolbar.showImport(summary);
    this.showSaving();
    await this.#land();
    await this.#relist(true);
  }

  /** Turns to the validation when labels first come, and at the start to what there is to do. */
  async #land(): Promise<void> {
    const { engine } = this.#parts;
    const hadLabels = this.#toolbar.hasLabels;
    this.#toolbar.hasLabels = Boolean(await engine.call("validation"));
    if (this.#toolbar.hasLabels && !hadLabels) this.#filters.setSection("validation");
    else if (!this.#state || (this.#filters.section === "validation" && !this.#toolbar.hasLabels))
      this.#filters.setSection((await engine.call("overview")).open > 0 ? "follow_ups" : "reports");
  }

  /** Nothing can scroll until the workspace is in the page. */
  scrollToEvidence(): void {
    this.#review.scroll(true);
    this.#entry.scroll();
  }

  showSaving(): void {
    this.#toolbar.showSaving();
  }

  /** Whether an open form has taken dropped files for itself. */
  takeFiles(files: File[]): boolean {
    return this.#forms.takeFiles(files);
  }

  /** The worker no longer holds this worklist. */
  stop(): void {
    this.#stopped.abort();
  }

  takeIn(decisions: StoredDecision[]): void {
    // These name no position, and an import that is cancelled would not bring them in.
    if (this.#isPaused) this.#session.takeIn(decisions).catch(() => {});
    else void this.#run(() => this.#session.takeIn(decisions), false);
  }

  #commands(): Commands {
    const session = this.#session;
    const decideAndGoOn = (action: ReviewAction): void =>
      void this.#run(() => session.decide(action).then(() => session.advance(action)));
    return {
      move: (rows) => void this.#run(() => session.goTo(session.position + rows)),
      goTo: (position) => {
        this.#showOpen(true);
        void this.#run(() => session.goTo(position)).then(() => this.scrollToEvidence());
      },
      open: (place) => void this.#run(() => session.open(place)),
      confirm: () => decideAndGoOn({ kind: "confirm" }),
      reject: () => decideAndGoOn({ kind: "reject" }),
      mark: (place, sentence, label) =>
        void this.#run(() => session.decide({ kind: "mark", sentence, label }, place)),
      clear: () => void this.#run(() => session.decide({ kind: "clear" })),
      openEntry: (entry) =>
        void this.#run(() => this.#turnTo("follow_ups").then(() => session.openEntry(entry))),
      act: async (request) => {
        let outcome = Promise.reject<void>(new Error("the list is being read; try again in a moment"));
        outcome.catch(() => {});
        await this.#run(() => {
          outcome = session.act(request);
          return outcome.catch(() => {});
        });
        return outcome;
      },
      undo: () => void this.#run(() => this.#turnTo(session.listForUndo).then(() => session.undo())),
      save: () => this.#parts.saver.save(),
      search: () => {
        this.#showOpen(false);
        this.#filters.focusSearch();
      },
      backToList: () => {
        this.#showOpen(false);
        this.#list.focusRow();
      },
    };
  }

  async #turnTo(section: "follow_ups" | "reports" | undefined): Promise<void> {
    if (!section || section === this.#filters.section) return;
    this.#filters.setSection(section);
    await this.#session.list(this.#filters.wish);
  }

  #openReport(place: Place): void {
    void this.#run(() => this.#turnTo("reports").then(() => this.#session.openReport(place))).then(() => {
      this.#showOpen(true);
      this.scrollToEvidence();
    });
  }

  #export(): void {
    if (!this.#state) return;
    const listed = this.#filters.section === "follow_ups" ? "entries" : "reports";
    showExport(this.#parts.engine, this.#state.overview, this.#state.count > 0 ? listed : undefined);
  }

  /** On a narrow screen what is open takes the list's place. */
  #showOpen(isShown: boolean): void {
    this.element.classList.toggle("shows-report", isShown);
    if (this.#list.element.offsetParent) return;
    this.#panes.querySelector<HTMLElement>(".open-pane:not([hidden])")?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  /** Of several changes to the filters that wait their turn, only the last is run. */
  #relist(stays = false): Promise<void> {
    this.#isListOutdated = true;
    return this.#run(async () => {
      if (!this.#isListOutdated) return;
      this.#isListOutdated = false;
      await this.#session.list(this.#filters.wish, stays);
    });
  }

  /** Runs steps in the order of the keys that asked for them, and draws after the last. */
  #run(step: () => unknown, speaks = true): Promise<void> {
    const isLive = (): boolean => !this.#isPaused && !this.#stopped.signal.aborted;
    this.#waiting++;
    this.element.ariaBusy = "true";
    this.#queue = this.#queue.then(async () => {
      try {
        if (isLive()) await step();
        if (isLive() && this.#waiting === 1) this.#draw(await this.#session.state(), speaks);
      } catch (error) {
        // After a crash the view reads the files again.
        if (!isCrash(error)) this.#host.fail(error);
      }
      this.element.ariaBusy = String(--this.#waiting > 0);
    });
    return this.#queue;
  }

  #draw(state: State, speaks: boolean): void {
    // The rows are of the list before the filters changed, and the new one is on its way.
    if (this.#isListOutdated) return;
    this.#state = state;
    const sheet = this.#sheetOf(state);
    keepingFocus(this.element, () => {
      this.element.dataset.section = this.#filters.section;
      this.#panes.hidden = sheet.length > 0;
      fill(this.#sheet, ...sheet);
      this.#toolbar.show(state.overview);
      this.#list.show(state);
      this.#review.show(state);
      this.#entry.show(state);
    });
    if (speaks && sheet.length === 0) announce(this.#spoken(state));
  }

  /** What takes the place of the list, in the sections that have none. */
  #sheetOf({ surveillance, monthly, validation, overview }: State): Child[] {
    if (surveillance) return surveillanceCharts(surveillance, this.conditions, overview);
    if (validation)
      return [
        validationRecord(validation, this.conditions, this.#filters.labelledField(), (place) =>
          this.#openReport(place),
        ),
      ];
    const month = this.#filters.wish.month;
    if (!monthly || !month) return [];
    const exportCsv = (): void =>
      void this.#run(
        async () =>
          downloadExport(`report-${monthly.month}.csv`, await this.#parts.engine.call("monthlyCsv", month)),
        false,
      );
    return [monthlyReport(monthly, this.#filters.monthField(), exportCsv)];
  }

  #spoken({ detail, entry, position, count, isOnRow }: State): string {
    const where = isOnRow ? `${figure(position + 1)} of ${figure(count)}.` : "Not in this list.";
    if (entry) return `${where} ${spokenEntry(entry.followUp)}`;
    const condition = detail && this.conditions[detail.row.condition];
    const status = detail?.row.statuses[detail.row.condition];
    if (!condition || !status) return counted(count, "row");
    const { heading } = detail.row;
    return `${where} ${patientWords(heading)}, ${dateWords(heading.date)}. ${spokenStatus(status, condition)}`;
  }
}
