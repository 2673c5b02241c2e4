// What the view shows before there is a worklist: the invitation, and the question of the passphrase.

import { button, fileButton } from "../../ui/controls";
import { type Child, el } from "../../ui/dom";
import { icon } from "../../ui/icon";
import { errorNotice } from "../../ui/notice";
import { field, input, submitButton } from "../forms";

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
      el("p", {}, el("strong", {}, "Drop files of reports, or a saved list, here")),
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
      step("Follow up", "Every step that a report asks for, until a later study has done it."),
      step("Review by keyboard", "Confirm or reject each flag, and sample the rest for misses."),
      step("Save and share", "One encrypted file, to go on with next week or merge with a colleague's."),
    ),
    el(
      "div",
      { class: "stage-foot" },
      el(
        "p",
        { class: "muted" },
        "No report is stored in this browser. Your reviews are kept there with no text or identifier, and come back when you open the same file.",
      ),
      button("Forget everything", forget, { kind: "quiet" }),
    ),
  );
}

/** Asks for a saved list's passphrase. */
export function unlock(
  name: string,
  wasWrong: boolean,
  open: (passphrase: string) => void,
  cancel: () => void,
): HTMLElement {
  const passphrase = input({ type: "password", required: true, "data-key": "first" });
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    open(passphrase.value);
  };
  return stage(
    "Open a saved list",
    wasWrong &&
      errorNotice("The list was not opened.", "the passphrase is wrong, or the start of the file is damaged"),
    el(
      "form",
      { class: "stack", onsubmit },
      field("Passphrase", passphrase, `The one that ${name} was saved under.`),
      el("div", { class: "row" }, submitButton("Open"), button("Cancel", cancel)),
    ),
  );
}
