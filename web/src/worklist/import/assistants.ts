// Further workers, which share a large import with the one that holds the worklist.

import type { Row } from "#core";
import type { Connection } from "../../engine/connection";
import type { Engine } from "../../engine/engine";
import type { Source } from "../../worker/worklist";
import { today } from "../days";

/** With fewer bytes to read, the work is over before another worker has started. */
const LEAST_BYTES = 4 << 20;
const MOST_WORKERS = 3;
/** Further jobs wait in each worker while the first's results travel. */
const JOBS_EACH = 3;

/** Nothing depends on them: whatever one of them fails to do, the first worker does in the end. */
export class Assistants {
  readonly #engine: Engine;
  readonly #workers: Promise<Connection | undefined>[];
  /** What the first of them has screened while the files were read. */
  #ahead?: Promise<ArrayBuffer | undefined>;

  constructor(engine: Engine, bytes: number, signal: AbortSignal) {
    const length =
      bytes < LEAST_BYTES ? 0 : Math.max(1, Math.min(MOST_WORKERS, navigator.hardwareConcurrency - 1));
    this.#engine = engine;
    this.#workers = Array.from({ length }, () => engine.assistant(signal).catch(() => undefined));
  }

  /** Gives the most urgent reports at the start of a file to `preview`, and then screens on from there. */
  begin(source: Source, salt: Promise<string>, preview: (rows: Row[]) => void): void {
    const work = async (worker?: Connection): Promise<ArrayBuffer | undefined> => {
      if (!worker) return;
      preview(await worker.call("firstRows", source, today()));
      return worker.call("screenAhead", source, await salt);
    };
    this.#ahead = this.#workers[0]?.then(work).catch(() => undefined);
  }

  /** Settles when no report is waiting, and all that were lent have come back. */
  screen(): Promise<unknown> {
    const work = async (starting: Promise<Connection | undefined>): Promise<void> => {
      const worker = await starting;
      if (!worker) return;
      let job = await this.#engine.call("lendReports");
      while (job) job = await this.#engine.call("lendReports", await worker.call("screenLent", job));
    };
    const takeAhead = async (): Promise<void> => {
      const ahead = await this.#ahead;
      if (ahead) await this.#engine.call("takeAhead", ahead);
    };
    const jobs = this.#workers.flatMap((worker) => Array.from({ length: JOBS_EACH }, () => work(worker)));
    return Promise.allSettled([takeAhead(), ...jobs]);
  }
}
