import type { Condition } from "#core";
import type { Engine } from "../engine/engine";
import { button, dialog, fileButton } from "../ui/controls";
import { el, fill } from "../ui/dom";
import { errorNotice, notice } from "../ui/notice";
import { modelCard, TEST_SET } from "./model-card";

/** Lists the models in use, and opens the user's own. */
export class ModelsDialog {
  readonly element: HTMLDialogElement;
  readonly #engine: Engine;
  readonly #list = el("ul", { class: "models" });
  readonly #outcome = el("div", { class: "stack", role: "status" });
  readonly #opener = fileButton("Open a model file", (files) => this.openFiles(files), { kind: "primary" });

  constructor(engine: Engine) {
    this.#engine = engine;
    const help = el(
      "p",
      { class: "muted" },
      "A file from ",
      el("code", {}, "radsift train"),
      " adds its condition, or replaces the model for it, until this page is closed.",
    );
    this.element = dialog(
      "Models",
      el("div", { class: "models-open" }, help, this.#opener),
      this.#outcome,
      el("p", { class: "muted" }, TEST_SET),
      this.#list,
    );
    engine.on("models", () => this.#draw());
  }

  show(): void {
    fill(this.#outcome);
    this.#draw();
    if (!this.element.open) this.element.showModal();
  }

  async openFiles(files: File[]): Promise<void> {
    fill(this.#outcome);
    for (const file of files) {
      const outcome = await this.#engine.openModel(file).then(
        () => notice("info", `Now screening with ${file.name}.`),
        (error: unknown) => errorNotice(`${file.name} was not opened.`, error),
      );
      this.#outcome.append(outcome);
    }
    // A drop can arrive while the dialog is closed.
    if (!this.element.open) this.element.showModal();
  }

  #draw(): void {
    fill(this.#list, ...this.#engine.conditions.map((condition) => this.#entry(condition)));
  }

  #entry(condition: Condition): HTMLElement {
    const opened = this.#engine.openedModels.find((model) => model.condition === condition.name);
    const remove = async (): Promise<void> => {
      await this.#engine.closeModel(condition.name);
      fill(this.#outcome, notice("info", `No longer screening with ${opened?.fileName}.`));
      this.#opener.querySelector("button")?.focus();
    };
    return el(
      "li",
      {},
      el(
        "div",
        { class: "row" },
        el("h3", {}, condition.title),
        el(
          "span",
          { class: "chip" },
          opened?.fileName ?? (condition.built_in ? "Built in" : "Added to this page"),
        ),
        opened && button("Remove", remove, { kind: "quiet" }),
      ),
      condition.definition && el("p", { class: "muted" }, condition.definition),
      ...modelCard(condition),
    );
  }
}
