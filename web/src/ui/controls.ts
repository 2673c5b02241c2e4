import { type Child, el } from "./dom";
import { type IconName, icon } from "./icon";

interface ButtonLook {
  icon?: IconName;
  /** `primary` for the one main action in sight; `quiet` for a button with no border. */
  kind?: "primary" | "quiet";
}

export function button(label: string, onclick: () => void, look: ButtonLook = {}): HTMLButtonElement {
  const attributes = { type: "button", class: "button", "data-kind": look.kind, onclick };
  return el("button", attributes, look.icon && icon(look.icon), label);
}

/** A button that asks for files, as one element with its hidden input. */
export function fileButton(
  label: string,
  onFiles: (files: File[]) => void,
  look: ButtonLook = {},
): HTMLElement {
  const input = el("input", { type: "file", multiple: true, hidden: true });
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    // Otherwise choosing the same file again would do nothing.
    input.value = "";
    if (files.length > 0) onFiles(files);
  });
  const opener = button(label, () => input.click(), { icon: "file", ...look });
  return el("span", {}, opener, input);
}

/** The buttons that load a fictional report. */
export function exampleRow(...buttons: Child[]): HTMLElement {
  const label = "Fictional examples";
  return el(
    "div",
    { class: "row examples", role: "group", "aria-label": label },
    el("span", { class: "muted", "aria-hidden": "true" }, label),
    ...buttons,
  );
}

/** Attributes for any text field, which keep what is typed from browser vendors and from form history. */
export const PRIVATE_FIELD = {
  spellcheck: "false",
  autocomplete: "off",
  autocorrect: "off",
  autocapitalize: "off",
  translate: "no",
  writingsuggestions: "false",
  "data-gramm": "false",
};

/** A modal dialog with a heading and a close button. Add it to the page, then call `showModal`. */
export function dialog(title: string, ...content: Child[]): HTMLDialogElement {
  const close = button("Close", () => element.close(), { icon: "close", kind: "quiet" });
  const element = el(
    "dialog",
    { "aria-label": title },
    el("div", { class: "panel-head" }, el("h2", {}, title), close),
    el("div", { class: "dialog-body" }, ...content),
  );
  return element;
}

/** Opens a dialog that leaves the page when it closes. */
export function showOnce(element: HTMLDialogElement): void {
  element.addEventListener("close", () => element.remove());
  document.body.append(element);
  element.showModal();
}
