// A text field's own history misses every text that a script puts in, and so undoes into the wrong
// report. This one keeps whole texts, and holds them only in memory.

export type Move = "undo" | "redo";

/** Keys of one kind that follow each other within this many milliseconds are undone together. */
const PAUSE = 1000;
const MOST_TEXTS = 200;
const MOST_CHARACTERS = 20_000_000;

/** The move that a key press asks for, if any. */
export function historyKey({
  ctrlKey,
  metaKey,
  altKey,
  shiftKey,
  key,
  code,
}: KeyboardEvent): Move | undefined {
  if (!(ctrlKey || metaKey) || altKey) return undefined;
  // On a keyboard without Latin letters, shortcuts go by the key's place.
  const letter = (/^[a-z]$/i.test(key) ? key : code.replace("Key", "")).toLowerCase();
  if (letter === "z") return shiftKey ? "redo" : "undo";
  return letter === "y" && ctrlKey ? "redo" : undefined;
}

/** The texts before and after the present one. */
export class EditHistory {
  readonly #earlier: string[] = [];
  #later: string[] = [];
  #typing?: { kind: string; time: number };

  /** Notes a change. `kind` is given for a keystroke, and tells typing from deleting. */
  record(before: string, after: string, kind?: string): void {
    if (before === after) return;
    const time = performance.now();
    const goesOn = this.#typing && this.#typing.kind === kind && time - this.#typing.time < PAUSE;
    this.#typing = kind ? { kind, time } : undefined;
    this.#later = [];
    if (goesOn) return;
    this.#earlier.push(before);
    while (this.#earlier.length > 1 && this.#isFull()) this.#earlier.shift();
  }

  undo(present: string): string | undefined {
    return this.#move(present, this.#earlier, this.#later);
  }

  redo(present: string): string | undefined {
    return this.#move(present, this.#later, this.#earlier);
  }

  #move(present: string, from: string[], to: string[]): string | undefined {
    this.#typing = undefined;
    if (from.length > 0) to.push(present);
    return from.pop();
  }

  #isFull(): boolean {
    const characters = this.#earlier.reduce((sum, text) => sum + text.length, 0);
    return this.#earlier.length > MOST_TEXTS || characters > MOST_CHARACTERS;
  }
}
