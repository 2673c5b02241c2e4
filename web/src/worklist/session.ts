import type { Action, Detail, MissEstimate, Overview, Query, Row, StoredDecision, Surveillance } from "#core";
import type { Engine } from "../engine/engine";
import type { Decisions } from "./storage/decisions";
import { today } from "./words";

export const PAGE_ROWS = 50;

/** A report, and the condition that it is being looked at for. */
export interface Place {
  report: number;
  condition: number;
}

/** All that the workspace draws. */
export interface State {
  overview: Overview;
  /** The rows in the list, and the position of the chosen one. */
  count: number;
  position: number;
  /** The page of the list that holds the chosen row. */
  rows: Row[];
  detail?: Detail;
  estimate?: MissEstimate;
  surveillance?: Surveillance;
  canUndo: boolean;
}

interface Undo {
  before: StoredDecision;
  place: Place;
  /** Its row, for as long as the list stays the same. */
  position?: number;
}

/** Where the user is in a worklist, and what they can undo. Its steps must not overlap. */
export class Session {
  readonly #engine: Engine;
  readonly #decisions: Decisions;
  /** None while the surveillance chart is shown. */
  #query?: Query;
  #count = 0;
  #position = 0;
  #place?: Place;
  #undo: Undo[] = [];
  #figures?: Pick<State, "overview" | "estimate" | "surveillance">;

  constructor(engine: Engine, decisions: Decisions) {
    this.#engine = engine;
    this.#decisions = decisions;
  }

  get position(): number {
    return this.#position;
  }

  async list(query: Query | undefined): Promise<void> {
    this.#count = query ? await this.#engine.call("list", query, today()) : 0;
    this.#query = query;
    this.#figures = this.#place = undefined;
    for (const undo of this.#undo) delete undo.position;
    await this.goTo(0);
  }

  /** Opens a row, or the nearest one that there is. */
  async goTo(position: number): Promise<void> {
    this.#position = Math.max(0, Math.min(position, this.#count - 1));
    if (this.#count === 0) return;
    const [row] = await this.#engine.call("rows", this.#position, this.#position + 1);
    this.#place = row && { report: row.heading.report, condition: row.condition };
  }

  /** Opens another report or condition, and stays on the same row. */
  open(place: Partial<Place>): void {
    if (this.#place) this.#place = { ...this.#place, ...place };
  }

  /** Acts on the open report, or on the given one. */
  async decide(action: Action, place = this.#place): Promise<void> {
    if (!place) return;
    const { report, condition } = place;
    const { before, after } = await this.#engine.call("decide", report, condition, action);
    if (before.value === after.value) return;
    this.#undo.push({ before, place, position: this.#position });
    this.#store(after);
  }

  /** Goes on to what else this report, or this patient's row, needs reviewed; or else to the next row. */
  async advance(after: Action): Promise<void> {
    if (!this.#place || !this.#query) return;
    const { list, condition: only } = this.#query;
    const { row, timeline } = await this.#engine.call("detail", this.#place.report, this.#place.condition);
    // A missed flag stays open for its sentence to be marked, until it is confirmed.
    if (after.kind === "reject" && row.statuses[row.condition]?.review === "added") return;
    for (const { heading, statuses } of list.kind === "patients" ? [row, ...timeline] : [row]) {
      const condition = statuses.findIndex(({ awaitsReview }, at) => awaitsReview && (only ?? at) === at);
      if (condition >= 0) return this.open({ report: heading.report, condition });
    }
    if (this.#position + 1 < this.#count) await this.goTo(this.#position + 1);
  }

  /** Takes back the last action, and returns to where it was made. */
  async undo(): Promise<void> {
    const last = this.#undo.pop();
    if (!last) return;
    await this.#engine.call("applyDecisions", [last.before]);
    this.#store(last.before);
    this.#position = last.position ?? this.#position;
    this.#place = last.place;
  }

  /** Shows another tab's decisions. Undoing here must not overwrite them. */
  async takeIn(decisions: StoredDecision[]): Promise<void> {
    this.#undo = this.#undo.filter(({ before }) => !decisions.some(({ name }) => name === before.name));
    this.#figures = undefined;
    await this.#engine.call("applyDecisions", decisions);
  }

  async state(): Promise<State> {
    const [engine, query, place] = [this.#engine, this.#query, this.#place];
    const start = this.#position - (this.#position % PAGE_ROWS);
    this.#figures ??= {
      overview: await engine.call("overview"),
      estimate:
        query?.list.kind === "sample" ? await engine.call("estimateMisses", query.condition ?? 0) : undefined,
      surveillance: query ? undefined : await engine.call("surveillance"),
    };
    const [rows, detail] = await Promise.all([
      query ? engine.call("rows", start, start + PAGE_ROWS) : [],
      place && engine.call("detail", place.report, place.condition),
    ]);
    return {
      ...this.#figures,
      count: this.#count,
      position: this.#position,
      rows,
      detail,
      canUndo: this.#undo.length > 0,
    };
  }

  #store(decision: StoredDecision): void {
    this.#figures = undefined;
    void this.#decisions.save(decision);
  }
}
