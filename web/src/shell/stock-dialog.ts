import type { Engine } from "../engine/engine";
import { button, dialog, fileButton, PRIVATE_FIELD } from "../ui/controls";
import { el, fill } from "../ui/dom";
import { errorNotice, notice } from "../ui/notice";
import { readTextFile } from "./text-file";

function inUse(paragraphs: number): HTMLElement {
  if (paragraphs === 0) return notice("info", "No stock paragraphs are in use.");
  const counted = paragraphs === 1 ? "1 stock paragraph is" : `${paragraphs} stock paragraphs are`;
  return notice("info", `${counted} set aside in the Report view, and in worklists opened from now on.`);
}

/** Lets a site list the paragraphs of its own templates, to be set aside. */
export class StockDialog {
  readonly #engine: Engine;
  readonly #element: HTMLDialogElement;
  readonly #outcome = el("div", { class: "stack", role: "status" });
  readonly #field = el("textarea", {
    ...PRIVATE_FIELD,
    class: "field stock-field",
    "aria-label": "Stock paragraphs",
    rows: 10,
    oninput: () => this.#edited(),
  });

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#field.value = engine.stock;
    this.#element = dialog(
      "Stock text",
      el(
        "p",
        { class: "muted" },
        "List the paragraphs that your templates add to every report, with an empty line between them. ",
        "Wherever a report has one word for word, it is shown in grey and not screened. ",
        "The list lasts until this page is closed.",
      ),
      this.#field,
      this.#outcome,
      el(
        "div",
        { class: "row" },
        button("Use these paragraphs", () => this.#use(), { kind: "primary" }),
        fileButton("Add from a text file", (files) => this.openFiles(files)),
      ),
    );
  }

  get isOpen(): boolean {
    return this.#element.open;
  }

  show(): void {
    document.body.append(this.#element);
    this.#element.showModal();
    void this.#showState();
  }

  /** Adds the files' paragraphs to the list, and uses it. */
  async openFiles(files: File[]): Promise<void> {
    const texts = [this.#field.value];
    for (const file of files) {
      try {
        texts.push(await readTextFile(file));
      } catch (error) {
        return fill(this.#outcome, errorNotice(`${file.name} was not opened.`, error));
      }
    }
    this.#field.value = texts.flatMap((text) => text.trim() || []).join("\n\n");
    await this.#use();
  }

  async #showState(): Promise<void> {
    // A page that could not start has said so already.
    const paragraphs = await this.#engine.call("stockParagraphs").catch(() => 0);
    if (this.#field.value === this.#engine.stock.replace(/\r\n?/g, "\n"))
      fill(this.#outcome, inUse(paragraphs));
    else this.#edited();
  }

  #edited(): void {
    const words = "These changes are not in use yet.";
    if (this.#outcome.textContent !== words) fill(this.#outcome, notice("info", words));
  }

  async #use(): Promise<void> {
    const outcome = await this.#engine
      .useStock(this.#field.value)
      .then(inUse, (error: unknown) => errorNotice("The list in use was not changed.", error));
    fill(this.#outcome, outcome);
  }
}
