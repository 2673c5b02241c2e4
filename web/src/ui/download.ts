import { el } from "./dom";
import { announce } from "./notice";

/** Hands a file to the browser, which never writes over one of the same name unasked. */
export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  el("a", { href, download: name }).click();
  // The browser has taken the file long before this.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  announce(`Saved as ${name}`);
}
