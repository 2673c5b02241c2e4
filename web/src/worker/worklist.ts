// Holds the worklist. Reports stay here, and the page asks for the few that it shows.

import {
  type Action,
  type Batch,
  type EntryId,
  type EntryRequest,
  type FollowUp,
  Intake,
  type IntakeSummary,
  type Options,
  type Query,
  type ReviewAction,
  type Row,
  type Stamp,
  type StoredDecision,
  screenAhead,
  screenLent,
  screenStart,
  Worklist,
} from "#core";
import { screener } from "./core";

/** A file, with its number and the user's answers about it. */
export interface Source {
  id: number;
  file: File;
  options: Options;
}

let intake: Intake | undefined;
let batch: Batch | undefined;
/** It stays as it is until an import is finished, so that cancelling one loses nothing. */
let current: Worklist | undefined;

function present<T>(value: T | undefined): T {
  if (!value) throw new Error("the worklist's steps were called out of order");
  return value;
}

const open = (): Worklist => present(current);

const importHandlers = {
  beginImport(today: number, removed: number[], actions: Action[]): void {
    current ??= new Worklist(screener(), today);
    intake = new Intake(current);
    for (const id of removed) intake.remove(id);
    intake.redo(actions);
  },

  openList: (file: Blob, passphrase: string): Promise<void> =>
    present(intake).open(file, passphrase, CORE_HASH),

  /** Also gives the records for the browser to keep. */
  async readFiles(
    sources: Source[],
    salt: string,
    stored: StoredDecision[],
  ): Promise<[IntakeSummary, StoredDecision[]]> {
    const ids = Uint32Array.from(sources, ({ id }) => id);
    const [files, options] = [sources.map(({ file }) => file), sources.map(({ options }) => options)];
    await present(intake).read(ids, files, options, salt, stored);
    return [present(intake).summary(), present(intake).toStore()];
  },

  /** Gives the number of reports that are new. */
  startScreening(salt: string): number {
    batch = present(intake).screen(screener(), salt, open());
    intake = undefined;
    return batch.left();
  },

  screenSome: (): { goesOn: boolean; left: number } => ({
    goesOn: present(batch).step(),
    left: present(batch).left(),
  }),

  /** Takes back a job that is `done`, and gives another while any report is waiting. */
  lendReports(done?: ArrayBuffer): ArrayBuffer | undefined {
    if (done) batch?.takeBack(new Uint8Array(done));
    return batch?.lend()?.buffer as ArrayBuffer | undefined;
  },

  takeAhead: (ahead: ArrayBuffer): void => batch?.takeAhead(new Uint8Array(ahead)),

  /** Gives the number of stored reviews that could not be read. */
  finishScreening(stored: StoredDecision[], today: number): number {
    const finished = present(batch);
    batch = undefined;
    current = finished.finish(open(), stored, today);
    return current.unreadable;
  },

  abandonImport(): void {
    intake?.free();
    batch?.free();
    intake = batch = undefined;
  },

  closeWorklist(): void {
    current?.free();
    current = undefined;
  },
};

/** How much of a file gives the first rows, and how many of them are shown. */
const START_BYTES = 256 << 10;
const FIRST_ROWS = 6;
/** About this share of a file is screened in the time that it takes to read all of it. */
const AHEAD_SHARE = 0.1;

/** What a further worker does for the one that holds the worklist. */
const assistantHandlers = {
  screenLent: (job: ArrayBuffer): ArrayBuffer =>
    screenLent(new Uint8Array(job), screener()).buffer as ArrayBuffer,

  screenAhead({ file, options }: Source, salt: string): ArrayBuffer {
    const start = file.slice(0, Math.floor(AHEAD_SHARE * file.size));
    return screenAhead(file.name, start, options, screener(), salt).buffer as ArrayBuffer;
  },

  async firstRows({ file, options }: Source, today: number): Promise<Row[]> {
    const bytes = new Uint8Array(await file.slice(0, START_BYTES).arrayBuffer());
    const start = screenStart(file.name, bytes, options, screener(), today);
    start.list({ list: { kind: "reports", show: "all" }, condition: null, search: "", owner: null });
    return start.rows(0, FIRST_ROWS);
  },
};

export const worklistHandlers = {
  ...importHandlers,
  ...assistantHandlers,

  setToday: (today: number) => open().setToday(today),
  overview: () => open().overview(),
  list: (query: Query) => open().list(query),
  rowCount: () => open().count(),
  rows: (start: number, end: number) => open().rows(start, end),
  followUps: (start: number, end: number): (FollowUp | undefined)[] =>
    Array.from({ length: Math.max(0, Math.min(end, open().count()) - start) }, (_, at) =>
      open().followUp(start + at),
    ),
  detail: (report: number, condition: number) => open().detail(report, condition),
  entry: (id: EntryId) => open().entry(id),
  locate: (record: string) => open().locate(record),
  positionOf: (id: EntryId) => open().positionOf(id),
  entryOf: (action: string) => open().entryOf(action),
  surveillance: () => open().surveillance(),
  validation: (general?: number) => open().validation(general),
  monthly: (within: number) => open().monthly(within),
  estimateMisses: (condition: number) => open().estimateMisses(condition),
  letterTemplate: () => open().template(),

  applyDecisions: (stored: StoredDecision[]) => current?.apply(stored),
  decide: (report: number, condition: number, action: ReviewAction) =>
    open().decide(report, condition, action),
  noteSampled: (condition: number) => open().noteSampled(condition),
  act: (request: EntryRequest, stamp: Stamp) => open().act(request, stamp),
  logReviews: (stamp: Stamp): Action[] => current?.logReviews(stamp) ?? [],

  saveList: (passphrase: string): Blob => open().save(passphrase, CORE_HASH),
  resultsCsv: (onlyListed: boolean) => open().resultsCsv(onlyListed),
  followUpCsv: (onlyListed: boolean) => open().followUpCsv(onlyListed),
  monthlyCsv: (within: number) => open().monthlyCsv(within),
  labelsJsonl: () => open().labelsJsonl(),
};
