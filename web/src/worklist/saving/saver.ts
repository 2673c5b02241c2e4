import type { Action } from "#core";
import type { Engine } from "../../engine/engine";
import { guardLeaving } from "../../shell/leaving";
import { download } from "../../ui/download";
import { announce } from "../../ui/notice";
import type { Author } from "../author";
import { isoDate, today } from "../days";
import type { ListFile } from "../import/importer";
import { askDestination, type Destination } from "./dialog";
import { fingerprint, type SharedFile } from "./shared-file";

const TIME = new Intl.DateTimeFormat("en-GB", { timeStyle: "short" });
/** What a download adds to a list's name. */
const MOMENT = /-\d{4}-\d\d-\d\d-\d{4}( ?\(\d+\))?(?=\.age$)/;
/** How often a save starts again because a colleague saved meanwhile. */
const TRIES = 3;

interface Host {
  /** Merges a list into the open one, or says why not. */
  merge(list: ListFile): Promise<void>;
  /** This file now has all that the lists that were opened had. */
  saved(list: ListFile): void;
  /** `status` has changed. */
  changed(): void;
  fail(error: unknown): void;
}

/** Saves the list, and knows what has been done to it since. */
export class Saver {
  /** The actions that no saved list has, which restore the list after a crash. */
  readonly actions: Action[] = [];
  readonly #engine: Engine;
  readonly #author: Author;
  readonly #host: Host;
  /** The fingerprints of the saves that the open list has all of. */
  readonly #merged = new Set<string>();
  #opened?: ListFile;
  #destination?: Destination;
  #changes = 0;
  #hasWork = false;
  #isSaving = false;
  #last = "";

  constructor(engine: Engine, author: Author, host: Host) {
    this.#engine = engine;
    this.#author = author;
    this.#host = host;
    guardLeaving(() => this.wouldLose);
  }

  get passphrase(): string | undefined {
    return (this.#destination ?? this.#opened)?.passphrase;
  }

  /** Exports that were only opened are lost to nobody, since the files are still there. */
  get wouldLose(): boolean {
    return this.#changes > 0 && (this.#hasWork || this.passphrase !== undefined);
  }

  get status(): { words: string; isUnsaved: boolean; hasFile: boolean } {
    const words = this.#isSaving ? "Saving…" : this.wouldLose ? "Unsaved changes" : this.#last;
    return { words, isUnsaved: this.wouldLose, hasFile: this.passphrase !== undefined };
  }

  /** Notes a review or an import, or with its `action` a coordinator's work. */
  noteChange(action?: Action): void {
    if (action) this.actions.push(action);
    this.#hasWork ||= Boolean(action);
    this.#changes++;
    this.#host.changed();
  }

  /** Notes that a list was opened. The first gives the name and the passphrase to save under. */
  async noteOpened(list: ListFile): Promise<void> {
    this.#opened ??= list;
    this.#last ||= `Opened ${list.file.name}`;
    this.#merged.add(await fingerprint(list.file));
  }

  /** Puts the reviews into the list's log, as it must have them before it is merged or saved. */
  async logReviews(): Promise<void> {
    for (const action of await this.#engine.call("logReviews", this.#author.stamp()))
      this.actions.push(action);
  }

  /** Saves as last time, or asks how. */
  save(): void {
    if (this.#destination) this.#write(this.#destination).catch(this.#host.fail);
    else askDestination(this.#name(), this.passphrase, (to) => this.#write(to));
  }

  /** Asks for the place and the passphrase afresh. */
  saveAs(): void {
    askDestination(this.#name(), undefined, (to) => this.#write(to));
  }

  /** The list has been closed. */
  reset(): void {
    this.actions.length = this.#changes = 0;
    this.#merged.clear();
    this.#opened = this.#destination = undefined;
    this.#hasWork = false;
    this.#last = "";
  }

  #name(): string {
    return this.#destination?.name ?? this.#opened?.file.name.replace(MOMENT, "") ?? "follow-up";
  }

  async #write(to: Destination): Promise<void> {
    if (this.#isSaving) return;
    this.#isSaving = true;
    this.#host.changed();
    try {
      await (to.shared ? this.#writeShared(to.shared, to.passphrase) : this.#download(to));
      this.#destination = to;
    } finally {
      this.#isSaving = false;
      this.#host.changed();
    }
  }

  async #download({ name, passphrase }: Destination): Promise<void> {
    const stamped = name.replace(
      /\.age$/,
      `-${isoDate(today())}-${TIME.format(new Date()).replace(":", "")}.age`,
    );
    await this.#put(stamped, passphrase, async (file) => {
      download(stamped, file);
      return true;
    });
  }

  async #writeShared(shared: SharedFile, passphrase: string): Promise<void> {
    let wasMerged = false;
    for (let tries = 0; tries < TRIES; tries++) {
      const there = await shared.read();
      const expected = await fingerprint(there);
      if (there && expected && !this.#merged.has(expected)) {
        await this.#host.merge({ file: await snapshot(there), passphrase });
        wasMerged = true;
      }
      if (!(await this.#put(shared.name, passphrase, (file) => shared.replace(expected, file)))) continue;
      if (wasMerged) this.#last += ", with a colleague's changes";
      return announce(this.#last);
    }
    throw new Error(`someone else keeps saving ${shared.name}; try again in a minute`);
  }

  /** Encrypts the list, and counts it as saved if `write` says that it is. Work may go on meanwhile. */
  async #put(name: string, passphrase: string, write: (file: File) => Promise<boolean>): Promise<boolean> {
    const changes = this.#changes;
    await this.logReviews();
    const actions = this.actions.length;
    const file = new File([await this.#engine.call("saveList", passphrase)], name);
    if (!(await write(file))) return false;
    this.#merged.add(await fingerprint(file));
    this.actions.splice(0, actions);
    this.#changes -= changes;
    this.#last = `Saved as ${name} at ${TIME.format(new Date())}`;
    this.#host.saved({ file, passphrase });
    return true;
  }
}

/** A copy that stays readable when the file on disk changes. */
export async function snapshot(file: File): Promise<File> {
  return new File([await file.arrayBuffer()], file.name);
}

/** Whether a file is a saved list rather than reports. */
export async function isList(file: File): Promise<boolean> {
  const start = await file
    .slice(0, 19)
    .text()
    .catch(() => "");
  return start === "age-encryption.org/" || /\.age$/i.test(file.name);
}
