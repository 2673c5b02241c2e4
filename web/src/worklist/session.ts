import type {
  Detail,
  EntryDetail,
  EntryId,
  EntryRequest,
  FollowUp,
  MissEstimate,
  MonthlyReport,
  Overview,
  Query,
  ReviewAction,
  Row,
  StoredDecision,
  Surveillance,
  Validation,
} from "#core";
import type { Engine } from "../engine/engine";
import type { Author } from "./author";
import { today } from "./days";
import type { Saver } from "./saving/saver";
import type { Decisions } from "./storage/decisions";

export const PAGE_ROWS = 50;

/** What outlasts a worklist, and serves it. */
export interface Parts {
  engine: Engine;
  decisions: Decisions;
  saver: Saver;
  author: Author;
}

/** A report, and the condition that it is being looked at for. */
export interface Place {
  report: number;
  condition: number;
}

/** What is in sight: a list, the report on the month of a day, the validation, or with none the chart. */
export interface Wish {
  query?: Query;
  month?: number;
  validation?: { general?: number };
}

/** All that the workspace draws. */
export interface State {
  overview: Overview;
  /** The rows in the list, and the position of the one that the keys move on from. */
  count: number;
  position: number;
  /** Whether that row stands for what is open. */
  isOnRow: boolean;
  /** The page of the list that holds it: of reports or patients, or else of entries. */
  rows: Row[];
  followUps: (FollowUp | undefined)[];
  detail?: Detail;
  entry?: EntryDetail;
  estimate?: MissEstimate;
  surveillance?: Surveillance;
  monthly?: MonthlyReport;
  validation?: Validation;
  canUndo: boolean;
}

/** A review as it was, or the id of a coordinator's action. */
type Undo = { before: StoredDecision } | { action: string };

/** Where the user is in a worklist, and what they can undo. Its steps must not overlap. */
export class Session {
  readonly #parts: Parts;
  readonly #engine: Engine;
  #wish: Wish = {};
  #count = 0;
  #position = 0;
  #isOnRow = true;
  #place?: Place;
  #entry?: EntryId;
  #undo: Undo[] = [];
  #figures?: Pick<State, "overview" | "estimate" | "surveillance" | "monthly" | "validation">;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#engine = parts.engine;
  }

  get position(): number {
    return this.#position;
  }

  /** Which kind of list shows what the next undo takes back, if that is not the kind in sight. */
  get listForUndo(): "follow_ups" | "reports" | undefined {
    const last = this.#undo.at(-1);
    if (!last || (this.#wish.query && "action" in last === this.#listsEntries)) return undefined;
    return "action" in last ? "follow_ups" : "reports";
  }

  get #listsEntries(): boolean {
    return this.#wish.query?.list.kind === "follow_ups";
  }

  /** With `stays`, the open entry stays open if the list still has it. */
  async list(wish: Wish, stays = false): Promise<void> {
    const entry = stays && this.#entry;
    await this.#engine.call("setToday", today());
    if (wish.query) await this.#engine.call("list", wish.query);
    this.#count = wish.query ? await this.#engine.call("rowCount") : 0;
    this.#wish = wish;
    this.#figures = this.#place = this.#entry = undefined;
    await this.goTo((entry ? await this.#engine.call("positionOf", entry) : 0) ?? 0);
  }

  /** Opens a row, or the nearest one that there is. */
  async goTo(position: number): Promise<void> {
    this.#position = Math.max(0, Math.min(position, this.#count - 1));
    this.#isOnRow = true;
    if (this.#count === 0) return;
    const range = [this.#position, this.#position + 1] as const;
    if (this.#listsEntries) {
      this.#entry = (await this.#engine.call("followUps", ...range))[0]?.entry;
      return;
    }
    const [row] = await this.#engine.call("rows", ...range);
    this.#place = row && { report: row.heading.report, condition: row.condition };
  }

  /** Opens another report or condition, and stays on the same row. */
  open(place: Partial<Place>): void {
    if (this.#place) this.#place = { ...this.#place, ...place };
  }

  /** Opens a report apart from the list's rows. */
  openReport(place: Place): void {
    this.#place = place;
    this.#moveTo(undefined);
  }

  /** Opens an entry, whether or not the list has it. */
  async openEntry(entry: EntryId | undefined): Promise<void> {
    if (!entry) return this.goTo(this.#position);
    this.#entry = entry;
    this.#moveTo(await this.#engine.call("positionOf", entry));
  }

  #moveTo(position: number | null | undefined): void {
    this.#isOnRow = typeof position === "number";
    this.#position = position ?? Math.max(0, Math.min(this.#position, this.#count - 1));
  }

  /** Acts on the open report, or on the given one. */
  async decide(action: ReviewAction, place = this.#place): Promise<void> {
    if (!place) return;
    const { report, condition } = place;
    const { before, after } = await this.#engine.call("decide", report, condition, action);
    if (before.value !== after.value) this.#undo.push({ before });
    const isSample = this.#wish.query?.list.kind === "sample";
    this.#store([after, ...(isSample ? await this.#engine.call("noteSampled", condition) : [])]);
  }

  /** Goes on to what else this report, or this patient's row, needs reviewed; or else to the next row. */
  async advance(after: ReviewAction): Promise<void> {
    if (!this.#place || !this.#wish.query) return;
    const { list, condition: only } = this.#wish.query;
    const { row, timeline } = await this.#engine.call("detail", this.#place.report, this.#place.condition);
    // A missed flag stays open for its sentence to be marked, until it is confirmed.
    if (after.kind === "reject" && row.statuses[row.condition]?.review === "added") return;
    for (const { heading, statuses } of list.kind === "patients" ? [row, ...timeline] : [row]) {
      const condition = statuses.findIndex(({ awaitsReview }, at) => awaitsReview && (only ?? at) === at);
      if (condition >= 0) return this.open({ report: heading.report, condition });
    }
    await this.#nextRow();
  }

  async #nextRow(): Promise<void> {
    if (this.#isOnRow && this.#position + 1 < this.#count) await this.goTo(this.#position + 1);
  }

  /** Carries out a coordinator's request. An entry that leaves the list gives way to the next. */
  async act(request: EntryRequest): Promise<void> {
    const { saver, author } = this.#parts;
    // Once it has been taken back, an entry that was added by hand can no longer be found.
    const undone = request.kind === "undo" ? await this.#engine.call("entryOf", request.action) : undefined;
    const action = await this.#engine.call("act", request, author.stamp());
    saver.noteChange(action);
    this.#figures = undefined;
    if (request.kind !== "undo") this.#undo.push({ action: action.stamp.id });
    else this.#undo = this.#undo.filter((undo) => !("action" in undo) || undo.action !== request.action);
    if (!this.#listsEntries) return;
    this.#count = await this.#engine.call("rowCount");
    const entry = undone ?? (await this.#engine.call("entryOf", action.stamp.id)) ?? this.#entry;
    await this.openEntry(entry && (await this.#engine.call("entry", entry)) ? entry : undefined);
    if (action.change.kind === "close") await this.#nextRow();
  }

  /** Takes back the last action, and returns to where it was made. */
  async undo(): Promise<void> {
    const last = this.#undo.pop();
    if (!last) return;
    if ("action" in last) return this.act({ kind: "undo", action: last.action });
    await this.#engine.call("applyDecisions", [last.before]);
    this.#store([last.before]);
    const found = await this.#engine.call("locate", last.before.name);
    if (!found) return;
    this.#place = { report: found.report, condition: found.condition };
    this.#moveTo(found.position);
  }

  /** Shows another tab's decisions. Undoing here must not overwrite them. */
  async takeIn(decisions: StoredDecision[]): Promise<void> {
    const isTheirs = (undo: Undo): boolean =>
      "before" in undo && decisions.some(({ name }) => name === undo.before.name);
    this.#undo = this.#undo.filter((undo) => !isTheirs(undo));
    this.#figures = undefined;
    await this.#engine.call("applyDecisions", decisions);
  }

  async state(): Promise<State> {
    const [engine, { query, month, validation }, place] = [this.#engine, this.#wish, this.#place];
    const start = this.#position - (this.#position % PAGE_ROWS);
    this.#figures ??= {
      overview: await engine.call("overview"),
      estimate:
        query?.list.kind === "sample" ? await engine.call("estimateMisses", query.condition ?? 0) : undefined,
      surveillance: query || month || validation ? undefined : await engine.call("surveillance"),
      validation: validation && (await engine.call("validation", validation.general)),
      monthly: month ? await engine.call("monthly", month) : undefined,
    };
    const [rows, followUps, detail, entry] = await Promise.all([
      query ? engine.call("rows", start, start + PAGE_ROWS) : [],
      this.#listsEntries ? engine.call("followUps", start, start + PAGE_ROWS) : [],
      place && engine.call("detail", place.report, place.condition),
      this.#entry ? engine.call("entry", this.#entry) : undefined,
    ]);
    return {
      ...this.#figures,
      count: this.#count,
      position: this.#position,
      isOnRow: this.#isOnRow,
      rows,
      followUps,
      detail,
      entry,
      canUndo: this.#undo.length > 0,
    };
  }

  #store(decisions: StoredDecision[]): void {
    this.#figures = undefined;
    this.#parts.saver.noteChange();
    void this.#parts.decisions.save(decisions);
  }
}
