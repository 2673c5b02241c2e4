import type { EntryId, EntryRequest, Label } from "#core";
import type { Place } from "./session";

/** What the user can ask of the workspace, by key or by pointer. */
export interface Commands {
  move(rows: number): void;
  goTo(position: number): void;
  open(place: Partial<Place>): void;
  confirm(): void;
  reject(): void;
  /** A sentence's number means something only in its own report, so this names the place. */
  mark(place: Place, sentence: number, label: Label | null): void;
  clear(): void;
  openEntry(entry: EntryId): void;
  /** Rejects if the core refuses, and then nothing has changed. */
  act(request: EntryRequest): Promise<void>;
  undo(): void;
  save(): void;
  search(): void;
  backToList(): void;
}
