import type { Condition } from "#core";
import type { Payload } from "../worker/core";
import type { Answer, Arguments, Method } from "../worker/protocol";
import { Connection } from "./connection";
import { checkAnswer, type KnownAnswer } from "./self-check";

/** A model file that the user opened. It lasts until the page is closed. */
export interface OpenedModel {
  fileName: string;
  condition: string;
  bytes: Uint8Array;
}

/**
 * `models`: the conditions or their models have changed, so earlier results are out of date.
 * `stock`: the site's stock paragraphs have changed. What is screened from now on sets the new ones aside.
 * `restart`: the worker crashed and was replaced. The models and stock text are back; all else in it is gone.
 */
type EngineEvent = "models" | "stock" | "restart";

/** The core, running in a worker that is replaced if it crashes. */
export class Engine {
  /** Settles when the first worker has started, or has failed to. */
  readonly ready: Promise<unknown>;
  readonly #events = new EventTarget();
  readonly #known: KnownAnswer;
  #payload: Payload;
  #connection: Promise<Connection>;
  #conditions: Condition[] = [];
  #opened: OpenedModel[] = [];

  constructor(payload: Payload, known: KnownAnswer) {
    this.#known = known;
    this.#payload = payload;
    this.#connection = this.#connect();
    this.ready = this.#connection;
  }

  /** The conditions, in the order of every result's assessments. Empty until `ready`. */
  get conditions(): readonly Condition[] {
    return this.#conditions;
  }

  get openedModels(): readonly OpenedModel[] {
    return this.#opened;
  }

  /** The site's stock paragraphs. Like an opened model, they last until the page is closed. */
  get stock(): string {
    return this.#payload.stock;
  }

  /** Runs one of the worker's handlers. Rejects with an `EngineError`. */
  async call<M extends Method>(method: M, ...args: Arguments<M>): Promise<Answer<M>> {
    return (await this.#connection).call(method, ...args);
  }

  /** A further worker with the same models and stock text, until `signal` ends it. */
  async assistant(signal: AbortSignal): Promise<Connection> {
    signal.throwIfAborted();
    const connection = new Connection(() => {});
    signal.addEventListener("abort", () => connection.close());
    await connection.call("start", this.#payload);
    await connection.call(
      "useModels",
      this.#opened.map((model) => model.bytes),
    );
    return connection;
  }

  on(event: EngineEvent, listener: () => void): void {
    this.#events.addEventListener(event, listener);
  }

  /** Screens with this model from now on. A file that is refused changes nothing. */
  async openModel(file: File): Promise<void> {
    const model = { fileName: file.name, ...(await this.call("readModel", file)) };
    await this.#useModels([...this.#openedExcept(model.condition), model]);
  }

  /** Goes back to the page's own model for the condition, if it has one. */
  async closeModel(condition: string): Promise<void> {
    await this.#useModels(this.#openedExcept(condition));
  }

  /** Sets these paragraphs aside from now on, and counts them. A list that is refused changes nothing. */
  async useStock(stock: string): Promise<number> {
    const paragraphs = await this.call("useStock", stock);
    this.#payload = { ...this.#payload, stock };
    this.#events.dispatchEvent(new Event("stock"));
    return paragraphs;
  }

  #openedExcept(condition: string): OpenedModel[] {
    return this.#opened.filter((model) => model.condition !== condition);
  }

  async #useModels(opened: OpenedModel[]): Promise<void> {
    await this.#load(await this.#connection, opened);
    this.#events.dispatchEvent(new Event("models"));
  }

  async #load(connection: Connection, opened: OpenedModel[]): Promise<void> {
    const files = opened.map((model) => model.bytes);
    this.#conditions = await connection.call("useModels", files);
    this.#opened = opened;
  }

  async #connect(): Promise<Connection> {
    let started = false;
    const connection = new Connection(() => {
      // A worker that cannot start would fail the same way for ever.
      if (!started) return;
      this.#connection = this.#connect();
      this.#events.dispatchEvent(new Event("restart"));
    });
    await connection.call("start", this.#payload);
    await this.#load(connection, this.#opened);
    const found = await connection.call("screen", this.#known.text);
    // A site's stock text could take words out of the test report, and so change its answer.
    if (!this.stock || found.set_aside.length === 0) checkAnswer(this.#known, found, this.#conditions);
    started = true;
    return connection;
  }
}
