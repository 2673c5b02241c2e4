import type { FileNote, IntakeSummary, Options } from "#core";
import type { Engine } from "../../engine/engine";
import type { Decisions } from "../storage/decisions";
import { today } from "../words";

/** A file, with the user's answers about it. */
export interface Source {
  file: File;
  options: Options;
}

/** Files, and what the reader made of them. */
export interface Opened {
  sources: Source[];
  summary: IntakeSummary;
}

/** `questions`: the user must answer first. `empty`: no file gave a report. */
export interface Outcome {
  kind: "questions" | "empty" | "ready";
  opened: Opened;
}

const QUESTIONS = ["ambiguous_dates", "no_text_column", "unfamiliar_text"];

export function hasQuestion({ error }: FileNote): boolean {
  return QUESTIONS.includes(error?.kind ?? "");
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
   * Cancels any earlier import, and gives nothing if it is cancelled itself. Once `progress` is told
   * that none are left, the earlier worklist is gone.
   */
  run(sources: Source[], progress: (left: number, total: number) => void): Promise<Outcome | undefined> {
    this.cancel();
    this.#running = new AbortController();
    const { signal } = this.#running;
    const outcome = this.#last.then(() => this.#import(sources, progress, signal));
    this.#last = outcome.catch(() => {}).then(() => this.#engine.call("abandonImport").catch(() => {}));
    return outcome.then(
      (done) => (signal.aborted ? undefined : done),
      (error: unknown) => (signal.aborted ? undefined : Promise.reject(error)),
    );
  }

  cancel(): void {
    this.#running.abort();
  }

  async #import(
    sources: Source[],
    progress: (left: number, total: number) => void,
    signal: AbortSignal,
  ): Promise<Outcome> {
    const engine = this.#engine;
    signal.throwIfAborted();
    const files = sources.map(({ file }) => file);
    const summary = await engine.call(
      "readFiles",
      files,
      sources.map(({ options }) => options),
    );
    const opened = { sources, summary };
    if (summary.files.some(hasQuestion)) return { kind: "questions", opened };
    if (summary.tally.reports === 0) return { kind: "empty", opened };

    signal.throwIfAborted();
    await engine.call("startScreening", await this.#decisions.salt());
    for (let left = summary.tally.reports; left > 0; ) {
      left = await engine.call("screenSome");
      signal.throwIfAborted();
      progress(left, summary.tally.reports);
    }
    await engine.call("finishScreening", today());
    return { kind: "ready", opened };
  }
}
