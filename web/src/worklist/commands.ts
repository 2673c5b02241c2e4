import type { Label } from "#core";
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
  undo(): void;
  search(): void;
  backToList(): void;
}
