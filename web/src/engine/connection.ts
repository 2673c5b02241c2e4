import {
  type Answer,
  type Arguments,
  type Call,
  CRASH,
  type Failure,
  handOver,
  type Method,
  type Reply,
} from "../worker/protocol";

/** What a failed call to the worker rejects with. */
export class EngineError extends Error {
  readonly kind: Failure["kind"];

  constructor({ kind, message }: Failure) {
    super(message);
    this.kind = kind;
  }
}

export function isCrash(error: unknown): boolean {
  return error instanceof EngineError && error.kind === "crashed";
}

/** Runs `work`, and once more on a new worker if the first one crashes. */
export function despiteCrash<T>(work: () => Promise<T>): Promise<T> {
  return work().catch((error: unknown) => {
    if (isCrash(error)) return work();
    throw error;
  });
}

interface Waiting {
  resolve(answer: unknown): void;
  reject(error: EngineError): void;
}

const WORKER_URL = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

/** One worker, from its start to its crash. */
export class Connection {
  readonly #worker = new Worker(WORKER_URL);
  readonly #waiting = new Map<number, Waiting>();
  readonly #onCrash: () => void;
  #lastId = 0;
  #crashed = false;

  constructor(onCrash: () => void) {
    this.#onCrash = onCrash;
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#receive(data);
    this.#worker.onmessageerror = () => this.#crash();
    this.#worker.onerror = (event) => {
      // The browser would log the message, which may quote a report.
      event.preventDefault();
      this.#crash();
    };
  }

  call<M extends Method>(method: M, ...args: Arguments<M>): Promise<Answer<M>> {
    if (this.#crashed) return Promise.reject(new EngineError(CRASH));
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      this.#worker.postMessage({ id, method, args } satisfies Call, handOver(...args));
      this.#waiting.set(id, { resolve, reject });
    });
  }

  /** Ends the worker. Calls that are under way reject as after a crash. */
  close(): void {
    this.#crash();
  }

  #receive(reply: Reply): void {
    const waiting = this.#waiting.get(reply.id);
    if ("answer" in reply) waiting?.resolve(reply.answer);
    else if (reply.failure.kind === "crashed") this.#crash();
    else waiting?.reject(new EngineError(reply.failure));
    this.#waiting.delete(reply.id);
  }

  #crash(): void {
    if (this.#crashed) return;
    this.#crashed = true;
    this.#worker.terminate();
    for (const { reject } of this.#waiting.values()) reject(new EngineError(CRASH));
    this.#onCrash();
  }
}
