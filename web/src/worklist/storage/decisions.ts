import type { StoredDecision } from "#core";
import { guardLeaving } from "../../shell/leaving";
import { randomId } from "../author";
import * as database from "./database";

/** What one tab tells the others. */
interface News {
  saved?: string[];
}

interface Listeners {
  /** Another tab saved these. */
  changed(decisions: StoredDecision[]): void;
  /** The browser has started, or stopped, refusing storage. */
  refused(isRefused: boolean): void;
}

/** Every decision that this browser has kept, the same in all tabs. If storage fails they stay in memory. */
export class Decisions {
  readonly #listeners: Listeners;
  readonly #channel = new BroadcastChannel("radsift-reviews");
  readonly #known = new Map<string, StoredDecision>();
  readonly #unsaved = new Map<string, StoredDecision>();
  #salt?: Promise<string>;
  #persistence?: Promise<boolean>;

  constructor(listeners: Listeners) {
    this.#listeners = listeners;
    this.#channel.onmessage = ({ data }: MessageEvent<News>) => this.#takeIn(data.saved ?? []);
    guardLeaving(() => this.#unsaved.size > 0);
  }

  /** Reads the store, the first time. Nothing is stored until a file is opened. */
  salt(): Promise<string> {
    this.#salt ??= this.#open();
    return this.#salt;
  }

  get all(): StoredDecision[] {
    return [...this.#known.values()];
  }

  /** Stores some decisions, and any that could not be stored before. */
  async save(decisions: StoredDecision[]): Promise<void> {
    if (decisions.length === 0) return;
    for (const decision of decisions) {
      this.#known.set(decision.name, decision);
      this.#unsaved.set(decision.name, decision);
    }
    // Otherwise a browser that is short of space may delete them unasked.
    this.#persistence ??= navigator.storage?.persist?.().catch(() => false);
    const batch = [...this.#unsaved.values()];
    if (!(await this.#attempt(database.write(await this.salt(), batch).then(() => true)))) return;
    for (const saved of batch) {
      if (this.#unsaved.get(saved.name) === saved) this.#unsaved.delete(saved.name);
    }
    this.#channel.postMessage({ saved: batch.map(({ name }) => name) } satisfies News);
  }

  async #open(): Promise<string> {
    const offered = randomId();
    const stored = await this.#attempt(database.readAll(offered));
    for (const decision of stored?.decisions ?? []) this.#known.set(decision.name, decision);
    return stored?.salt ?? offered;
  }

  /** Reads from the store rather than the message, so that tabs agree on which of two writes came last. */
  async #takeIn(names: string[]): Promise<void> {
    if (!(await this.#salt)) return;
    const stored = await database.read(names).catch(() => []);
    const news = stored.filter(({ name }) => !this.#unsaved.has(name));
    for (const decision of news) this.#known.set(decision.name, decision);
    this.#listeners.changed(news);
  }

  async #attempt<T>(work: Promise<T>): Promise<T | undefined> {
    const [outcome] = await Promise.allSettled([work]);
    this.#listeners.refused(outcome.status === "rejected");
    return outcome.status === "fulfilled" ? outcome.value : undefined;
  }
}
