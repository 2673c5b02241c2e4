import type { Stamp } from "#core";

/** 128 random bits, in hexadecimal. */
export function randomId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Whoever is working on the list. The name is asked for once, and is not stored in the browser. */
export class Author {
  name = "";
  #last = 0;

  /** Each is later than the one before, so that the history keeps the order of quick keys. */
  stamp(): Stamp {
    this.#last = Math.max(Date.now(), this.#last + 1);
    return { at: new Date(this.#last).toISOString(), id: randomId(), by: this.name };
  }
}
