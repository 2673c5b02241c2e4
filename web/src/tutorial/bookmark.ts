// Where the class has got to, kept for this tab so that a reload goes on from there. It is only ever
// numbers, so no text can reach the browser's storage.

type Bookmark = "part" | "case" | `marks ${number}` | "compared";

const key = (name: Bookmark): string => `radsift learn ${name}`;

export function keep(name: Bookmark, ...numbers: number[]): void {
  try {
    sessionStorage.setItem(key(name), numbers.join());
  } catch {
    // Where storage is forbidden, the lesson starts afresh after a reload.
  }
}

export function kept(name: Bookmark): number[] {
  try {
    return sessionStorage.getItem(key(name))?.match(/\d+/g)?.map(Number) ?? [];
  } catch {
    return [];
  }
}
