import type { Action, Condition, IntakeSummary, StoredDecision } from "#core";
import { EngineError } from "../engine/connection";
import type { Engine } from "../engine/engine";
import { el, fill } from "../ui/dom";
import { announce } from "../ui/notice";
import type { Commands } from "./commands";
import { keepingFocus } from "./controls";
import { showExport } from "./dialogs";
import { Filters } from "./lists/filters";
import { ListPane } from "./lists/list-pane";
import { surveillanceCharts } from "./lists/surveillance";
import { listenForKeys } from "./review/keys";
import { ReviewPane } from "./review/review-pane";
import { Session, type State } from "./session";
import type { Decisions } from "./storage/decisions";
import { Toolbar } from "./toolbar";
import { counted, dateWords, figure, patientWords, spokenStatus } from "./words";

/** What the workspace leaves to the view around it. */
interface Host {
  addFiles(files: File[]): void;
  showDetails(): void;
  forget(): void;
  fail(error: unknown): void;
}

/** A worklist in use: a list beside the report that is open. */
export class Workspace {
  readonly element: HTMLElement;
  readonly #host: Host;
  readonly #conditions: readonly Condition[];
  readonly #session: Session;
  readonly #filters: Filters;
  readonly #toolbar: Toolbar;
  readonly #list: ListPane;
  readonly #review: ReviewPane;
  readonly #panes: HTMLElement;
  readonly #charts = el("div", { class: "stack charts" });
  #state?: State;
  #queue: Promise<void> = Promise.resolve();
  #waiting = 0;
  #isListOutdated = true;
  #isStopped = false;

  constructor(engine: Engine, decisions: Decisions, summary: IntakeSummary, host: Host) {
    this.#host = host;
    this.#conditions = engine.conditions;
    this.#session = new Session(engine, decisions);
    const commands = this.#commands();
    this.#filters = new Filters(this.#conditions, () => this.#relist());
    this.#toolbar = new Toolbar(summary, this.#filters, {
      ...host,
      export: () => this.#state && showExport(engine, this.#state.overview, this.#state.count > 0),
    });
    this.#list = new ListPane(this.#conditions, this.#filters, commands);
    this.#review = new ReviewPane(this.#conditions, commands);
    this.#panes = el("div", { class: "panes" }, this.#list.element, this.#review.element);
    this.element = el(
      "div",
      { class: "workspace", tabindex: -1 },
      this.#toolbar.element,
      this.#panes,
      this.#charts,
    );
    listenForKeys(this.element, commands, this.#review);
  }

  start(): Promise<void> {
    return this.#relist();
  }

  /** Nothing can scroll until the workspace is in the page. */
  scrollToEvidence(): void {
    this.#review.scroll(true);
  }

  /** The worker no longer holds this worklist, so nothing more may be asked of it. */
  stop(): void {
    this.#isStopped = true;
  }

  takeIn(decisions: StoredDecision[]): void {
    void this.#run(() => this.#session.takeIn(decisions), false);
  }

  #commands(): Commands {
    const session = this.#session;
    const decideAndGoOn = (action: Action): void =>
      void this.#run(() => session.decide(action).then(() => session.advance(action)));
    return {
      move: (rows) => void this.#run(() => session.goTo(session.position + rows)),
      goTo: (position) => {
        this.#showReport(true);
        void this.#run(() => session.goTo(position));
      },
      open: (place) => void this.#run(() => session.open(place)),
      confirm: () => decideAndGoOn({ kind: "confirm" }),
      reject: () => decideAndGoOn({ kind: "reject" }),
      mark: (place, sentence, label) =>
        void this.#run(() => session.decide({ kind: "mark", sentence, label }, place)),
      clear: () => void this.#run(() => session.decide({ kind: "clear" })),
      undo: () => void this.#run(() => session.undo()),
      search: () => {
        this.#showReport(false);
        this.#filters.focusSearch();
      },
      backToList: () => {
        this.#showReport(false);
        this.#list.focusRow();
      },
    };
  }

  /** On a narrow screen the report takes the list's place. */
  #showReport(isShown: boolean): void {
    this.element.classList.toggle("shows-report", isShown);
    if (this.#list.element.offsetParent) return;
    this.#review.element.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  /** Of several changes to the filters that wait their turn, only the last is run. */
  #relist(): Promise<void> {
    this.#isListOutdated = true;
    return this.#run(async () => {
      if (!this.#isListOutdated) return;
      this.#isListOutdated = false;
      await this.#session.list(this.#filters.query);
    });
  }

  /** Runs steps in the order of the keys that asked for them, and draws after the last. */
  #run(step: () => unknown, speaks = true): Promise<void> {
    this.#waiting++;
    this.element.ariaBusy = "true";
    this.#queue = this.#queue.then(async () => {
      try {
        if (!this.#isStopped) await step();
        if (!this.#isStopped && this.#waiting === 1) this.#draw(await this.#session.state(), speaks);
      } catch (error) {
        // After a crash the view reads the files again.
        if (!(error instanceof EngineError && error.kind === "crashed")) this.#host.fail(error);
      }
      this.element.ariaBusy = String(--this.#waiting > 0);
    });
    return this.#queue;
  }

  #draw(state: State, speaks: boolean): void {
    // The rows are of the list before the filters changed, and the new one is on its way.
    if (this.#isListOutdated) return;
    this.#state = state;
    const { surveillance, overview } = state;
    keepingFocus(this.element, () => {
      this.#panes.hidden = Boolean(surveillance);
      fill(
        this.#charts,
        ...(surveillance ? surveillanceCharts(surveillance, this.#conditions, overview) : []),
      );
      this.#toolbar.show(overview);
      this.#list.show(state);
      this.#review.show(state);
    });
    if (speaks && !surveillance) announce(this.#spoken(state));
  }

  #spoken({ detail, position, count }: State): string {
    const condition = detail && this.#conditions[detail.row.condition];
    const status = detail?.row.statuses[detail.row.condition];
    if (!condition || !status) return counted(count, "row");
    const { heading } = detail.row;
    const where = `${figure(position + 1)} of ${figure(count)}. ${patientWords(heading)}, ${dateWords(heading.date)}.`;
    return `${where} ${spokenStatus(status, condition)}`;
  }
}
