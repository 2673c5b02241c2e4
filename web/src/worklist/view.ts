// The Worklist view: takes files in, and hands the screened reports to the workspace.

import type { Engine } from "../engine/engine";
import type { MountedView, View } from "../shell/view";
import { type Child, el, fill } from "../ui/dom";
import { announce, errorNotice, notice } from "../ui/notice";
import { CRASH } from "../worker/protocol";
import { linkButton } from "./controls";
import { confirmForgetting, showImportDetails } from "./dialogs";
import { filesForm, noticeLists, tallyWords } from "./import/details";
import { exampleExport } from "./import/example";
import { hasQuestion, Importer, type Opened, type Outcome, type Source } from "./import/importer";
import { Progress, stage, welcome } from "./import/stages";
import { Decisions } from "./storage/decisions";
import { counted } from "./words";
import { Workspace } from "./workspace";

const REFUSED =
  "Your reviews will be lost when this page closes. Export the labels before you leave, or allow this page to store data.";

function isSameFile(a: File, b: File): boolean {
  return a.name === b.name && a.size === b.size && a.lastModified === b.lastModified;
}

class WorklistView implements MountedView {
  readonly #storageNotice = el("div", { class: "stack" });
  readonly #problem = el("div", { class: "stack" });
  readonly element = el("div", { class: "worklist-view" }, this.#storageNotice, this.#problem);
  readonly #engine: Engine;
  readonly #decisions: Decisions;
  readonly #importer: Importer;
  #shown: HTMLElement = this.element.appendChild(el("div"));
  #progress?: Progress;
  /** The files that the user has given, even while they are being read or asked about. */
  #sources: Source[] = [];
  /** The worklist that the worker holds. It outlasts an import that is cancelled or fails. */
  #current?: { opened: Opened; workspace: Workspace };

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#decisions = new Decisions({
      changed: (decisions) => this.#current?.workspace.takeIn(decisions),
      forgotten: () => this.#close(),
      refused: (isRefused) => this.#showRefusal(isRefused),
    });
    this.#importer = new Importer(engine, this.#decisions);
    engine.on("models", () => this.#rescreen());
    engine.on("restart", () => this.#recover());
    this.#goBack();
  }

  /** Adds to the files that are open, so that corrections and later studies find their reports. */
  openFiles(files: File[]): void {
    const fresh = files.filter((file) => !this.#sources.some((open) => isSameFile(open.file, file)));
    const kept = this.#sources.filter(({ file }) => file !== exampleExport());
    void this.#read([...kept, ...fresh.map((file) => ({ file, options: {} }))]);
  }

  #rescreen(): void {
    this.#dropWorkspace();
    if (this.#sources.length > 0) void this.#read(this.#sources);
  }

  /** After a crash the files are read again, unless reading them is what caused it. */
  #recover(): void {
    const wasIdle = this.#shown === this.#current?.workspace.element;
    const wasReading = this.#shown === this.#progress?.element;
    this.#dropWorkspace();
    if (wasIdle) void this.#read(this.#sources);
    else if (wasReading) this.#fail(CRASH.message, this.#sources);
  }

  #fail(cause: unknown, sources: Source[]): void {
    const problem = errorNotice("The files were not opened.", cause);
    problem.lastElementChild?.append(
      " ",
      linkButton("Try again", () => void this.#read(sources)),
    );
    this.#goBack(problem);
  }

  async #read(sources: Source[]): Promise<void> {
    if (sources.length === 0) return this.#close();
    this.#sources = sources;
    const progress = new Progress(sources.length, () => this.#goBack());
    this.#progress = progress;
    this.#show(progress.element);
    try {
      const outcome = await this.#importer.run(sources, (left, total) => {
        progress.show(total - left, total);
        if (left === 0) this.#dropWorkspace();
      });
      if (outcome) await this.#showOutcome(outcome);
    } catch (error) {
      this.#fail(error, sources);
    }
  }

  async #showOutcome(outcome: Outcome): Promise<void> {
    const { opened } = outcome;
    const read = (sources: Source[]): void => void this.#read(sources);
    const other: [string, () => void] = ["Cancel", () => this.#goBack()];
    if (outcome.kind !== "ready") {
      this.#show(
        outcome.kind === "questions"
          ? stage(
              "A question before screening",
              filesForm(opened, { shows: hasQuestion, submit: "Continue", other }, read),
            )
          : stage(
              "No report could be read",
              ...noticeLists(opened.summary),
              filesForm(opened, { submit: "Read again", other }, read),
            ),
      );
      return;
    }
    const workspace = new Workspace(this.#engine, this.#decisions, opened.summary, {
      addFiles: (files) => this.openFiles(files),
      showDetails: () => showImportDetails(opened, read),
      forget: () => this.#forget(),
      fail: (error) => fill(this.#problem, errorNotice("That did not work.", error)),
    });
    this.#current = { opened, workspace };
    const unread = await this.#engine.call("applyDecisions", this.#decisions.all);
    await workspace.start();
    if (this.#current?.workspace !== workspace || this.#sources !== opened.sources) return;
    const unreadable = `${counted(unread, "saved review")} of these reports could not be read, and may be from a later release of radsift.`;
    this.#show(workspace.element, unread > 0 && notice("error", unreadable));
    workspace.scrollToEvidence();
    announce(tallyWords(opened.summary));
  }

  /** Leaves an import for the worklist that was there before it, if any. */
  #goBack(problem?: Child): void {
    this.#importer.cancel();
    this.#sources = this.#current?.opened.sources ?? [];
    const actions = {
      open: (files: File[]) => this.openFiles(files),
      openExample: () => this.openFiles([exampleExport()]),
      forget: () => this.#forget(),
    };
    this.#show(this.#current?.workspace.element ?? welcome(actions), problem);
  }

  #dropWorkspace(): void {
    this.#current?.workspace.stop();
    this.#current = undefined;
    // They belong to the worklist, and may show its text.
    for (const dialog of document.querySelectorAll<HTMLDialogElement>(".worklist-dialog")) dialog.close();
  }

  #close(): void {
    this.#dropWorkspace();
    this.#goBack();
    this.#engine.call("closeWorklist").catch(() => {});
  }

  #forget(): void {
    confirmForgetting(() =>
      this.#decisions.forget().then(
        () =>
          fill(
            this.#problem,
            el("div", { role: "status" }, notice("info", "Every review has been deleted from this browser.")),
          ),
        () =>
          fill(
            this.#problem,
            errorNotice(
              "Stored reviews could not be deleted.",
              "the browser refuses storage; clear this page's data in its settings",
            ),
          ),
      ),
    );
  }

  #showRefusal(isRefused: boolean): void {
    if (isRefused === this.#storageNotice.hasChildNodes()) return;
    fill(this.#storageNotice, isRefused && errorNotice("This browser refuses storage.", REFUSED));
  }

  #show(element: HTMLElement, problem?: Child): void {
    const active = document.activeElement;
    const takesFocus = active === document.body || this.element.contains(active) || active?.closest("#tabs");
    this.#shown.replaceWith(element);
    this.#shown = element;
    fill(this.#problem, problem);
    if (takesFocus)
      element.querySelector<HTMLElement>('[data-key="row"], h2[tabindex]')?.focus({ preventScroll: true });
  }
}

export const worklistView: View = {
  id: "worklist",
  title: "Worklist",
  mount: (engine) => new WorklistView(engine),
};
