import { button } from "../ui/controls";
import { el, fill } from "../ui/dom";
import type { Commands } from "./commands";
import { keyButton } from "./controls";
import type { State } from "./session";

/** The head of an open report or entry: whose it is, and the ways to leave it. */
export class PaneHead {
  readonly element: HTMLElement;
  readonly #heading = el("div", { class: "review-heading", translate: "no" });
  readonly #previous: HTMLButtonElement;
  readonly #next: HTMLButtonElement;

  constructor(commands: Commands) {
    this.#previous = keyButton("Previous", "K", () => commands.move(-1), { kind: "quiet" });
    this.#next = keyButton("Next", "J", () => commands.move(1), { kind: "quiet" });
    const back = button("Back to the list", commands.backToList, { icon: "left", kind: "quiet" });
    back.classList.add("back");
    const moves = el("div", { class: "row actions" }, this.#previous, this.#next);
    this.element = el("div", { class: "panel-head" }, back, this.#heading, moves);
  }

  show({ position, count }: State, title: string, more: string): void {
    fill(this.#heading, el("h2", {}, title), el("p", { class: "muted" }, more));
    this.#previous.disabled = position === 0;
    this.#next.disabled = position + 1 >= count;
  }
}
