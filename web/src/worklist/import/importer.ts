import type { Action, FileNote, IntakeSummary, Row } from "#core";
import { EngineError } from "../../engine/connection";
import type { Engine } from "../../engine/engine";
import type { Source } from "../../worker/worklist";
import { today } from "../days";
import type { Decisions } from "../storage/decisions";
import { Assistants } from "./assistants";

export type { Source };

/** A saved list, with the passphrase that is known or was typed for it. */
export interface ListFile {
  file: File;
  passphrase?: string;
}

/** All that a worklist is made of, apart from what was done to it in this tab. */
export interface Contents {
  sources: Source[];
  lists: ListFile[];
}

export const NOTHING: Contents = { sources: [], lists: [] };

/** Files, and what the reader made of them. */
export interface Opened extends Contents {
  summary: IntakeSummary;
}

/** `questions`: the user must answer first. `empty`: no file gave a report. `locked`: a list needs its passphrase. */
export type Outcome =
  | { kind: "questions" | "empty"; opened: Opened }
  | { kind: "ready"; opened: Opened; unreadable: number }
  | { kind: "locked"; list: ListFile };

/** What an import is to make of what the worker holds. */
interface Job {
  held?: Opened;
  wanted: Contents;
  /** What was done to the list, if the worker has lost it. */
  actions: Action[];
  progress(done: number, total: number): void;
  preview(rows: Row[]): void;
}

/** Drawing takes its time from the screening, so progress is shown only this often. */
const PROGRESS_MS = 250;

const QUESTIONS = ["ambiguous_dates", "no_text_column", "unfamiliar_text"];

export function hasQuestion({ error }: FileNote): boolean {
  return QUESTIONS.includes(error?.kind ?? "");
}

/** The files that are new or have new answers, with those that may refer to them. */
function toRead({ held, wanted }: Job): Source[] {
  const options = new Map(held?.sources.map((source) => [source.id, source.options]));
  const isChanged = (source: Source): boolean => options.get(source.id) !== source.options;
  if (!wanted.sources.some(isChanged)) return [];
  const linked = new Set(held?.summary.files.filter((note) => note.mayNeedOthers).map(({ id }) => id));
  return wanted.sources.filter((source) => isChanged(source) || linked.has(source.id));
}

/** Reads and screens files in the worker, one import at a time. */
export class Importer {
  readonly #engine: Engine;
  readonly #decisions: Decisions;
  #running = new AbortController();
  #last: Promise<unknown> = Promise.resolve();

  constructor(engine: Engine, decisions: Decisions) {
    this.#engine = engine;
    this.#decisions = decisions;
  }

  /**
   * Cancels any earlier import, and then asks for the `job`, since that one may just have finished.
   * Gives nothing if it is cancelled itself. Only a `ready` outcome has changed the worklist.
   */
  run(job: () => Promise<Job>): Promise<Outcome | undefined> {
    this.cancel();
    this.#running = new AbortController();
    const { signal } = this.#running;
    const over = new AbortController();
    const outcome = this.#last.then(async () => this.#import(await job(), signal, over.signal));
    this.#last = outcome
      .catch(() => {})
      .then(() => {
        over.abort();
        return this.#engine.call("abandonImport").catch(() => {});
      });
    return outcome.then(
      (done) => (signal.aborted && done.kind !== "ready" ? undefined : done),
      (error: unknown) => (signal.aborted ? undefined : Promise.reject(error)),
    );
  }

  cancel(): void {
    this.#running.abort();
  }

  /** Closes the worklist, once any import has stopped. */
  close(): void {
    this.cancel();
    this.#last = this.#last.then(() => this.#engine.call("closeWorklist").catch(() => {}));
  }

  /** `signal` cancels it, and `over` follows its end. */
  async #import(job: Job, signal: AbortSignal, over: AbortSignal): Promise<Outcome> {
    const [engine, decisions, { held, wanted, actions }] = [this.#engine, this.#decisions, job];
    signal.throwIfAborted();
    const kept = new Set(wanted.sources.map(({ id }) => id));
    const removed = held?.sources.map(({ id }) => id).filter((id) => !kept.has(id)) ?? [];
    const [sources, lists] = [toRead(job), wanted.lists.filter((list) => !held?.lists.includes(list))];
    const bytes = [...sources, ...lists].reduce((sum, { file }) => sum + file.size, 0);
    const assistants = new Assistants(engine, bytes, over);
    if (sources[0]) assistants.begin(sources[0], decisions.salt(), job.preview);
    await engine.call("beginImport", today(), removed, actions);
    // They come first, since they may know the files' columns.
    for (const list of lists) {
      if (!(await this.#open(list))) return { kind: "locked", list };
      signal.throwIfAborted();
    }
    const salt = await decisions.salt();
    const [summary, choices] = await engine.call("readFiles", sources, salt, decisions.all);
    const opened = { ...wanted, summary };
    if (summary.files.some(hasQuestion)) return { kind: "questions", opened };
    if (summary.tally.reports === 0 && wanted.lists.length === 0) return { kind: "empty", opened };

    signal.throwIfAborted();
    const total = await engine.call("startScreening", salt);
    const assisted = assistants.screen();
    for (let goesOn = true, shown = 0; goesOn; ) {
      const step = await engine.call("screenSome");
      signal.throwIfAborted();
      goesOn = step.goesOn;
      if (performance.now() < shown + PROGRESS_MS) continue;
      shown = performance.now();
      job.progress(total - step.left, total);
    }
    await assisted;
    signal.throwIfAborted();
    const unreadable = await engine.call("finishScreening", decisions.all, today());
    void decisions.save(choices);
    return { kind: "ready", opened, unreadable };
  }

  /** False if the passphrase is missing or wrong. */
  async #open({ file, passphrase }: ListFile): Promise<boolean> {
    if (passphrase === undefined) return false;
    try {
      await this.#engine.call("openList", file, passphrase);
      return true;
    } catch (error) {
      if (!(error instanceof EngineError) || error.kind === "crashed") throw error;
      if (error.kind === "passphrase") return false;
      throw new Error(`the list ${file.name} cannot be used: ${error.message}`);
    }
  }
}
