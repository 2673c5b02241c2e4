import type { StoredDecision } from "#core";
import * as database from "./database";

/** What one tab tells the others. */
type News = { saved: string[] } | { forgotten: true };

interface Listeners {
  /** Another tab saved these. */
  changed(decisions: StoredDecision[]): void;
  /** This tab or another has forgotten everything. */
  forgotten(): void;
  /** The browser has started, or stopped, refusing storage. */
  refused(isRefused: boolean): void;
}

function randomSalt(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Every decision that this browser has kept, the same in all tabs. If storage fails they stay in memory. */
export class Decisions {
  readonly #listeners: Listeners;
  readonly #channel = new BroadcastChannel("radsift-reviews");
  readonly #known = new Map<string, StoredDecision>();
  readonly #unsaved = new Map<string, StoredDecision>();
  #salt?: Promise<string>;

  constructor(listeners: Listeners) {
    this.#listeners = listeners;
    this.#channel.onmessage = ({ data }: MessageEvent<News>) =>
      "saved" in data ? this.#takeIn(data.saved) : this.#reset();
    addEventListener("beforeunload", (event) => {
      if (this.#unsaved.size > 0) event.preventDefault();
    });
  }

  /** Reads the store, the first time. Nothing is stored until a file is opened. */
  salt(): Promise<string> {
    this.#salt ??= this.#open();
    return this.#salt;
  }

  get all(): StoredDecision[] {
    return [...this.#known.values()];
  }

  /** Stores a decision, and any that could not be stored before. */
  async save(decision: StoredDecision): Promise<void> {
    this.#known.set(decision.name, decision);
    this.#unsaved.set(decision.name, decision);
    const batch = [...this.#unsaved.values()];
    if (!(await this.#attempt(database.write(await this.salt(), batch).then(() => true)))) return;
    for (const saved of batch) {
      if (this.#unsaved.get(saved.name) === saved) this.#unsaved.delete(saved.name);
    }
    this.#channel.postMessage({ saved: batch.map(({ name }) => name) } satisfies News);
  }

  /** Clears the store, salt and all. Rejects if the browser refuses; this tab forgets either way. */
  async forget(): Promise<void> {
    try {
      await database.clear();
      this.#channel.postMessage({ forgotten: true } satisfies News);
    } finally {
      this.#reset();
    }
  }

  async #open(): Promise<string> {
    const offered = randomSalt();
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

  #reset(): void {
    this.#salt = undefined;
    this.#known.clear();
    this.#unsaved.clear();
    this.#listeners.forgotten();
  }
}
