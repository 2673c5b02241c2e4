// Small controls that the worklist's parts share.

import type { ExtraField } from "#core";
import { button, dialog, showOnce } from "../ui/controls";
import { type Child, el } from "../ui/dom";

/** A choice among the keys of `choices`. With none `chosen`, a form insists on one. */
export function select<T extends string>(
  choices: Record<T, string>,
  chosen: T | undefined,
  onChange: (chosen: T) => void,
): HTMLSelectElement {
  const options = Object.entries<string>(choices).map(([value, words]) =>
    el("option", { value, selected: value === chosen }, words),
  );
  const element = el(
    "select",
    { class: "field", required: chosen === undefined, onchange: () => onChange(element.value as T) },
    chosen === undefined && el("option", { value: "", disabled: true, selected: true }, "Choose…"),
    ...options,
  );
  return element;
}

export function labelled(label: string, field: HTMLElement): HTMLElement {
  field.ariaLabel = label;
  return el("label", { class: "labelled" }, el("span", { class: "muted" }, label), field);
}

/** The files' other columns, such as a birth date and a telephone. */
export function detailList(details: ExtraField[]): Child {
  const item = ({ name, value }: ExtraField): HTMLElement =>
    el("div", {}, el("dt", {}, name), el("dd", {}, value));
  return details.length > 0 && el("dl", { class: "details", translate: "no" }, ...details.map(item));
}

/** A button within a sentence. */
export function linkButton(label: string, onclick: () => void): HTMLElement {
  return el("button", { type: "button", class: "link", onclick }, label);
}

/** A button that shows the key which does the same. */
export function keyButton(
  label: string,
  key: string,
  ...rest: [() => void, Parameters<typeof button>[2]?]
): HTMLButtonElement {
  const element = button(label, ...rest);
  element.ariaKeyShortcuts = key;
  element.append(el("kbd", { "aria-hidden": "true" }, key));
  return element;
}

/** Opens a dialog that leaves the page when it closes, and takes any report text with it. */
export function showDialog(title: string, ...content: Child[]): HTMLDialogElement {
  const element = dialog(title, ...content);
  element.classList.add("worklist-dialog");
  showOnce(element);
  return element;
}

/**
 * Redraws part of `root` without dropping the focus. It goes to the new element with the same
 * `data-key`, or else to `root`, so that the keys go on working.
 */
export function keepingFocus(root: HTMLElement, draw: () => void): void {
  const before = document.activeElement;
  const wasInside = before instanceof HTMLElement && root.contains(before);
  draw();
  if (!wasInside || (before.isConnected && before.offsetParent && !before.matches(":disabled"))) return;
  const twin = root.querySelector<HTMLElement>(`[data-key="${before.dataset.key}"]`);
  (twin?.offsetParent ? twin : root).focus({ preventScroll: true });
}
