// Dialogs that ask for a few values.

import { button, PRIVATE_FIELD } from "../ui/controls";
import { type Attributes, type Child, el, fill } from "../ui/dom";
import { errorNotice } from "../ui/notice";
import { showDialog } from "./controls";

export function input(attributes: Attributes = {}): HTMLInputElement {
  return el("input", { ...PRIVATE_FIELD, class: "field", ...attributes });
}

/** A field for a day, whose value is like "2025-03-14". */
export function dayInput(attributes: Attributes = {}): HTMLInputElement {
  return input({ type: "date", required: true, min: "1900-01-01", max: "2199-12-31", ...attributes });
}

/** Ctrl+Enter sends its form, as Enter does in a field of one line. */
export function textArea(rows: number, value = ""): HTMLTextAreaElement {
  const onkeydown = (event: KeyboardEvent): void => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) element.form?.requestSubmit();
  };
  const element = el(
    "textarea",
    { ...PRIVATE_FIELD, class: "field", rows, required: true, onkeydown },
    value,
  );
  return element;
}

/** A field under its label, over any hint. */
export function field(label: string, control: HTMLElement, hint?: string): HTMLElement {
  control.ariaLabel = label;
  return el("label", { class: "form-field" }, el("span", {}, label), control, hint && el("small", {}, hint));
}

export function submitButton(label: string, kind: "primary" | undefined = "primary"): HTMLButtonElement {
  return el("button", { type: "submit", class: "button", "data-kind": kind }, label);
}

/**
 * Opens a form with these `buttons`. It closes once `submit` has succeeded, and otherwise shows why
 * not, with all that was typed still there.
 */
export function showForm(
  title: string,
  content: Child[],
  buttons: HTMLButtonElement[],
  submit: (pressed: HTMLElement | null) => Promise<unknown>,
): HTMLDialogElement {
  const problem = el("div", { class: "stack" });
  const onsubmit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    try {
      await submit(event.submitter);
      dialog.close();
    } catch (error) {
      const isCancelled = error instanceof DOMException && error.name === "AbortError";
      fill(problem, !isCancelled && errorNotice("Nothing was changed.", error));
    }
    form.ariaBusy = "false";
  };
  const end = el(
    "div",
    { class: "row" },
    ...buttons,
    button("Cancel", () => dialog.close(), { kind: "quiet" }),
  );
  const form = el("form", { class: "stack", onsubmit }, ...content, problem, end);
  const dialog = showDialog(title, form);
  dialog.classList.add("form-dialog");
  form.querySelector<HTMLElement>("input, select, textarea, button")?.focus();
  return dialog;
}
