// What a part puts in the page, and the pieces that it is built from.

import { latestOnly } from "../engine/latest";
import { type Child, el, fill } from "../ui/dom";
import { errorNotice } from "../ui/notice";

export interface MountedPart {
  element: HTMLElement;
  /** Runs when the part comes into sight, and when the topic, the text or the models change meanwhile. */
  refresh(): void;
}

/** Content that comes from the worker, and the way to ask for it afresh. */
export interface Awaiting {
  element: HTMLElement;
  ask: () => void;
}

/** A titled panel. */
export function panel(title: string, ...content: Child[]): HTMLElement {
  return el(
    "section",
    { class: "panel" },
    el("div", { class: "panel-head" }, el("h3", {}, title)),
    el("div", { class: "tutorial-body" }, ...content),
  );
}

/**
 * A box whose content waits on the worker. `ask` runs `work` and passes its latest answer to `show`.
 * An error, or the words that `work` gives in place of an answer, hide the content.
 */
export function awaited<T extends object>(
  content: HTMLElement,
  work: () => Promise<T | string>,
  show: (answer: T) => void,
): Awaiting {
  const message = el("div", { class: "stack" });
  const element = el("div", { class: "awaited" }, message, content);
  content.hidden = true;
  const run = latestOnly(work, (outcome) => {
    content.hidden = outcome.status === "rejected" || typeof outcome.value === "string";
    if (outcome.status === "rejected") fill(message, errorNotice("This could not be shown.", outcome.reason));
    else if (typeof outcome.value === "string")
      fill(message, el("p", { class: "tutorial-empty" }, outcome.value));
    else {
      fill(message);
      show(outcome.value);
    }
    element.ariaBusy = "false";
  });
  const ask = (): void => {
    element.ariaBusy = "true";
    void run();
  };
  return { element, ask };
}
