// The panel that takes the place of the list, for a chart or a record.

import { button } from "../ui/controls";
import { type Child, el } from "../ui/dom";
import { printAlone } from "../ui/print";

export function sheet(label: string, title: string, actions: Child[], body: HTMLElement): HTMLElement {
  const row = actions.length > 0 && el("div", { class: "row" }, ...actions);
  const head = el("div", { class: "panel-head" }, el("h2", {}, title), row);
  return el("section", { class: "panel", "aria-label": label }, head, body);
}

/** Prints the title over a `body` that is drawn for paper. */
export function printButton(title: string, body: () => HTMLElement): HTMLElement {
  const print = (): void => printAlone(el("div", { class: "stack" }, el("h2", {}, title), body()));
  return button("Print", print, { icon: "print", kind: "quiet" });
}
