import { byId, type Child, el } from "./dom";
import { icon } from "./icon";
import { capitalised } from "./words";

/** A boxed message. A screen reader reads an error out as soon as it appears. */
export function notice(kind: "info" | "error", ...content: Child[]): HTMLElement {
  const isError = kind === "error";
  return el(
    "div",
    { class: "notice", "data-kind": kind, role: isError && "alert" },
    icon(isError ? "warning" : "info"),
    el("div", {}, ...content),
  );
}

/** An error notice that says what failed, and then why. */
export function errorNotice(what: string, error: unknown): HTMLElement {
  const cause = error instanceof Error ? error.message : String(error);
  const sentence = `${capitalised(cause).replace(/\.$/, "")}.`;
  return notice("error", el("strong", {}, what), " ", sentence);
}

/** Says something to screen readers only, without moving focus. */
export function announce(message: string): void {
  const announcer = byId("announcer");
  if (announcer.textContent !== message) announcer.textContent = message;
}
