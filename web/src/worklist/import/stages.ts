// What the view shows before there is a worklist: the invitation, progress and questions.

import { button, fileButton } from "../../ui/controls";
import { type Child, el } from "../../ui/dom";
import { icon } from "../../ui/icon";
import { counted, figure } from "../words";

/** A panel in the middle of the view. Its heading can take the focus. */
export function stage(title: string, ...content: Child[]): HTMLElement {
  return el(
    "section",
    { class: "panel stage", "aria-label": title },
    el("h2", { tabindex: -1 }, title),
    ...content,
  );
}

interface WelcomeActions {
  open(files: File[]): void;
  openExample(): void;
  forget(): void;
}

export function welcome({ open, openExample, forget }: WelcomeActions): HTMLElement {
  const step = (title: string, words: string): HTMLElement =>
    el("li", {}, el("h3", {}, title), el("p", { class: "muted" }, words));
  return stage(
    "Screen a whole export",
    el(
      "div",
      { class: "drop-zone" },
      icon("file"),
      el("p", {}, el("strong", {}, "Drop files of reports here")),
      el("p", { class: "muted" }, "CSV, Excel, PDF, Word, text, JSON, HL7 or FHIR, as many as you like"),
      el(
        "div",
        { class: "row" },
        fileButton("Choose files", open, { kind: "primary" }),
        button("Try a fictional export", openExample),
      ),
    ),
    el(
      "ul",
      { class: "steps" },
      step("Work the list", "Reports and patients, the most urgent first, and follow-up that is due."),
      step("Review by keyboard", "Confirm or reject each flag, and sample the rest for misses."),
      step("Export", "Results for a spreadsheet, and your reviews as labels to train on."),
    ),
    el(
      "div",
      { class: "stage-foot" },
      el(
        "p",
        { class: "muted" },
        "No report is stored. Your reviews are kept in this browser with no text or identifier, and come back when you open the same file.",
      ),
      button("Forget everything", forget, { kind: "quiet" }),
    ),
  );
}

/** A progress bar that has no length until the files have been read. */
export class Progress {
  readonly element: HTMLElement;
  readonly #bar = el("progress", { "aria-label": "Screening" });
  readonly #words: HTMLElement;

  constructor(files: number, cancel: () => void) {
    this.#words = el("p", { class: "muted" }, `Reading ${counted(files, "file")}…`);
    const foot = el(
      "div",
      { class: "row" },
      this.#words,
      el("div", { class: "actions" }, button("Cancel", cancel)),
    );
    this.element = stage("Screening on this device", this.#bar, foot);
  }

  show(done: number, total: number): void {
    Object.assign(this.#bar, { max: total, value: done });
    this.#words.textContent = `${figure(done)} of ${counted(total, "report")}`;
  }
}
