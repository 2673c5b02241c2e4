import { type Child, el, fill } from "../ui/dom";

/** A fold whose content is drawn only while it is open. It outlives its content, and so stays open. */
export class Disclosure {
  readonly element: HTMLDetailsElement;
  readonly label = el("summary");
  readonly #body = el("div", { class: "stack" });
  #content?: () => Child[];

  constructor(className: string, label = "") {
    this.label.textContent = label;
    this.element = el("details", { class: `disclosure ${className}`, hidden: true }, this.label, this.#body);
    this.element.addEventListener("toggle", () => this.#draw());
  }

  /** With no content it is hidden. */
  show(content?: () => Child[]): void {
    this.#content = content;
    this.element.hidden = !content;
    this.#draw();
  }

  #draw(): void {
    fill(this.#body, ...(this.element.open && this.#content ? this.#content() : []));
  }
}
