// Holds the worklist. Reports stay here, and the page asks for the few that it shows.

import {
  type Action,
  type Batch,
  type IntakeSummary,
  type Options,
  type Query,
  type ReadFiles,
  readReports,
  type StoredDecision,
  type Worklist,
} from "#core";
import { screener } from "./core";

let read: ReadFiles | undefined;
let batch: Batch | undefined;
/** It stays until the next one is finished, so that cancelling an import loses nothing. */
let current: Worklist | undefined;

function present<T>(value: T | undefined): T {
  if (!value) throw new Error("the worklist's steps were called out of order");
  return value;
}

function abandonImport(): void {
  read?.free();
  batch?.free();
  read = batch = undefined;
}

function closeWorklist(): void {
  current?.free();
  current = undefined;
}

export const worklistHandlers = {
  abandonImport,
  closeWorklist,

  async readFiles(files: File[], options: Options[]): Promise<IntakeSummary> {
    read = await readReports(files, options);
    return read.summary();
  },

  startScreening(salt: string): void {
    batch = present(read).screen(screener(), salt);
    read = undefined;
  },

  screenSome: (): number => present(batch).step(),

  finishScreening(today: number): void {
    const finished = present(batch);
    batch = undefined;
    closeWorklist();
    current = finished.finish(today);
  },

  applyDecisions: (stored: StoredDecision[]): number => current?.apply(stored) ?? 0,
  overview: () => present(current).overview(),
  list: (query: Query, today: number) => present(current).list(query, today),
  rows: (start: number, end: number) => present(current).rows(start, end),
  detail: (report: number, condition: number) => present(current).detail(report, condition),
  surveillance: () => present(current).surveillance(),
  estimateMisses: (condition: number) => present(current).estimateMisses(condition),
  decide: (report: number, condition: number, action: Action) =>
    present(current).decide(report, condition, action),
  resultsCsv: (onlyListed: boolean) => present(current).resultsCsv(onlyListed),
  labelsJsonl: () => present(current).labelsJsonl(),
};
