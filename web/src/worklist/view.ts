// The Worklist view: takes files and saved lists in, and hands the screened reports to the workspace.

import { isCrash } from "../engine/connection";
import type { Engine } from "../engine/engine";
import type { MountedView, View } from "../shell/view";
import { type Child, el, fill } from "../ui/dom";
import { announce, errorNotice, notice } from "../ui/notice";
import { counted } from "../ui/words";
import { CRASH } from "../worker/protocol";
import { Author } from "./author";
import { linkButton } from "./controls";
import { confirmClosing, showImportDetails } from "./dialogs";
import { tallyWords } from "./import/details";
import { exampleExport } from "./import/example";
import {
  type Contents,
  Importer,
  type ListFile,
  NOTHING,
  type Opened,
  type Outcome,
  type Source,
} from "./import/importer";
import { Progress } from "./import/progress";
import { unlock, welcome } from "./import/stages";
import { questionStage } from "./questions";
import { isList, Saver, snapshot } from "./saving/saver";
import { Decisions } from "./storage/decisions";
import { forget, forgottenNotice, showRefusal } from "./storage/notices";
import { Workspace } from "./workspace";

function isSameFile(a: File, b: File): boolean {
  return a.name === b.name && a.size === b.size && a.lastModified === b.lastModified;
}

class WorklistView implements MountedView {
  readonly #storageNotice = el("div", { class: "stack" });
  readonly #problem = el("div", { class: "stack" });
  readonly element = el("div", { class: "worklist-view" }, this.#storageNotice, this.#problem);
  readonly #engine: Engine;
  readonly #author = new Author();
  readonly #decisions: Decisions;
  readonly #importer: Importer;
  readonly #saver: Saver;
  #shown: HTMLElement = this.element.appendChild(el("div"));
  #progress?: Progress;
  #lastId = 0;
  /** What the user has given, even while it is being read or asked about. */
  #wanted = NOTHING;
  /** What the worker holds. It outlasts an import that is cancelled or fails. */
  #held?: Opened;
  #workspace?: Workspace;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#decisions = new Decisions({
      changed: (decisions) => this.#workspace?.takeIn(decisions),
      refused: (isRefused) => showRefusal(this.#storageNotice, isRefused),
    });
    this.#importer = new Importer(engine, this.#decisions);
    this.#saver = new Saver(engine, this.#author, {
      merge: (list) => this.#mergeForSaving(list),
      saved: (list) => this.#keepOnly(list),
      changed: () => this.#workspace?.showSaving(),
      fail: (error) => fill(this.#problem, errorNotice("The list was not saved.", error)),
    });
    for (const event of ["models", "stock"] as const) {
      engine.on(event, () => this.#wanted !== NOTHING && void this.#read(this.#wanted));
    }
    engine.on("restart", () => this.#recover());
    this.#goBack(forgottenNotice());
  }

  /** Adds to what is open, so that corrections and later studies find their reports. */
  async openFiles(files: File[]): Promise<void> {
    if (this.#workspace?.takeFiles(files)) return;
    // Fictional patients must not end up in a real list.
    const isExample = this.#wanted.sources.some(({ file }) => file === exampleExport());
    if (isExample && this.#wanted.lists.length === 0) this.#close();
    this.#showProgress();
    const kinds = await Promise.all(files.map(isList));
    const saved = await Promise.all(
      files.filter((_, at) => kinds[at]).map((file) => snapshot(file).catch(() => file)),
    );
    const { sources, lists } = this.#wanted;
    const fresh = files.filter(
      (file, at) => !kinds[at] && !sources.some((open) => isSameFile(open.file, file)),
    );
    await this.#read({
      sources: [...sources, ...fresh.map((file) => ({ id: ++this.#lastId, file, options: {} }))],
      lists: [...lists, ...saved.map((file) => ({ file, passphrase: this.#saver.passphrase }))],
    });
  }

  /** After a crash the list is made again of its files and actions, without any that were being added. */
  #recover(): void {
    const [before, wanted] = [this.#held, this.#wanted];
    const wasReading = this.#shown === this.#progress?.element;
    this.#dropWorkspace();
    if (before)
      void this.#read(before).then(
        () => wasReading && fill(this.#problem, this.#failure(CRASH.message, wanted)),
      );
    else if (wasReading) this.#goBack(this.#failure(CRASH.message, wanted));
  }

  #failure(cause: unknown, wanted: Contents): HTMLElement {
    const problem = errorNotice("The files were not opened.", cause);
    problem.lastElementChild?.append(
      " ",
      linkButton("Try again", () => void this.#read(wanted)),
    );
    return problem;
  }

  /** `typed` is the list whose passphrase the user has just given. */
  async #read(wanted: Contents, typed?: ListFile): Promise<void> {
    try {
      const outcome = await this.#import(wanted);
      if (outcome && outcome.kind !== "ready") this.#ask(outcome, typed);
    } catch (error) {
      if (!isCrash(error)) this.#goBack(this.#failure(error, wanted));
    }
  }

  /** Shows the worklist if the import leads to one. */
  async #import(wanted: Contents): Promise<Outcome | undefined> {
    this.#wanted = wanted;
    const progress = this.#showProgress();
    const outcome = await this.#importer.run(async () => {
      await this.#workspace?.pause();
      await this.#saver.logReviews();
      const actions = this.#held ? [] : this.#saver.actions;
      return {
        held: this.#held,
        wanted,
        actions,
        progress: (done, total) => progress.show(done, total),
        preview: (rows) => progress.preview(rows, this.#engine.conditions),
      };
    });
    if (outcome?.kind === "ready") await this.#showWorklist(outcome.opened, outcome.unreadable);
    return outcome;
  }

  #showProgress(): Progress {
    this.#progress = new Progress(() => this.#goBack());
    this.#show(this.#progress.element);
    return this.#progress;
  }

  async #mergeForSaving(list: ListFile): Promise<void> {
    const { sources, lists } = this.#wanted;
    const outcome = await this.#import({ sources, lists: [...lists, list] }).catch((error: unknown) => {
      if (!isCrash(error)) this.#goBack();
      throw error;
    });
    if (outcome?.kind === "ready") return;
    this.#goBack();
    if (!outcome) throw new DOMException("saving was cancelled", "AbortError");
    throw new Error(
      `${list.file.name} is there already, under another passphrase. Open it first, or choose another name`,
    );
  }

  #keepOnly(saved: ListFile): void {
    if (!this.#held) return;
    const pending = this.#wanted.lists.filter((list) => !this.#held?.lists.includes(list));
    this.#held = { ...this.#held, lists: [saved] };
    this.#wanted = { sources: this.#wanted.sources, lists: [saved, ...pending] };
    fill(this.#problem);
  }

  #readSources(sources: Source[]): void {
    void this.#read({ sources, lists: this.#wanted.lists });
  }

  #ask(outcome: Exclude<Outcome, { kind: "ready" }>, typed?: ListFile): void {
    const cancel = (): void => this.#goBack();
    if (outcome.kind === "locked") {
      const { list } = outcome;
      const open = (passphrase: string): void => {
        // Copies of one list usually share their passphrase.
        const later = this.#wanted.lists.slice(this.#wanted.lists.indexOf(list));
        for (const locked of later) locked.passphrase = passphrase;
        void this.#read(this.#wanted, list);
      };
      this.#show(unlock(list.file.name, list === typed, open, cancel));
      return;
    }
    const { opened } = outcome;
    if (opened.sources.length === 0) this.#closeIfSure();
    else this.#show(questionStage(outcome.kind, opened, (sources) => this.#readSources(sources), cancel));
  }

  async #showWorklist(opened: Opened, unreadable: number): Promise<void> {
    const before = this.#held;
    const lists = opened.lists.filter((list) => !before?.lists.includes(list));
    if (this.#workspace?.conditions !== this.#engine.conditions) this.#dropWorkspace();
    this.#held = opened;
    await Promise.all(lists.map((list) => this.#saver.noteOpened(list)));
    if (before || opened.sources.length + lists.length > 1 || lists.length === 0) this.#saver.noteChange();
    this.#workspace ??= this.#newWorkspace();
    const workspace = this.#workspace;
    await workspace.resume(opened.summary);
    // A further import may have begun, or this one may have been cancelled too late.
    if (this.#wanted.sources === before?.sources) this.#wanted = opened;
    if (this.#workspace !== workspace || this.#wanted.sources !== opened.sources) return;
    const words = `${counted(unreadable, "saved review")} of these reports could not be read, and may be from a later release of radsift.`;
    this.#show(workspace.element, unreadable > 0 && notice("error", words));
    workspace.scrollToEvidence();
    announce(tallyWords(opened.summary));
  }

  #newWorkspace(): Workspace {
    const parts = {
      engine: this.#engine,
      decisions: this.#decisions,
      saver: this.#saver,
      author: this.#author,
    };
    return new Workspace(parts, {
      addFiles: (files) => void this.openFiles(files),
      showDetails: () =>
        this.#held &&
        showImportDetails(
          this.#held,
          (sources) => this.#readSources(sources),
          () => this.#closeIfSure(),
        ),
      forget,
      fail: (error) => fill(this.#problem, errorNotice("That did not work.", error)),
    });
  }

  /** Leaves an import for the worklist that was there before it, if any. */
  #goBack(problem?: Child): void {
    this.#importer.cancel();
    this.#wanted = this.#held ?? NOTHING;
    const open = (files: File[]): void => void this.openFiles(files);
    void this.#workspace?.resume();
    this.#show(
      this.#workspace?.element ?? welcome({ open, openExample: () => open([exampleExport()]), forget }),
      problem,
    );
  }

  #dropWorkspace(): void {
    this.#workspace?.stop();
    this.#workspace = this.#held = undefined;
    // They belong to the worklist, and may show its text.
    for (const dialog of document.querySelectorAll<HTMLDialogElement>(".worklist-dialog")) dialog.close();
    announce("");
  }

  #closeIfSure(): void {
    this.#goBack();
    if (this.#saver.wouldLose) confirmClosing(() => this.#close());
    else this.#close();
  }

  #close(): void {
    this.#dropWorkspace();
    this.#saver.reset();
    this.#goBack();
    this.#importer.close();
  }

  #show(element: HTMLElement, problem?: Child): void {
    const active = document.activeElement;
    const takesFocus = active === document.body || this.element.contains(active) || active?.closest("#tabs");
    if (element !== this.#shown) this.#shown.replaceWith(element);
    this.#shown = element;
    fill(this.#problem, problem);
    const first = element.querySelector<HTMLElement>('[data-key="row"], [data-key="first"]');
    if (takesFocus)
      (first ?? element.querySelector<HTMLElement>("h2[tabindex]"))?.focus({ preventScroll: true });
  }
}

export const worklistView: View = {
  id: "worklist",
  title: "Worklist",
  mount: (engine) => new WorklistView(engine),
};
