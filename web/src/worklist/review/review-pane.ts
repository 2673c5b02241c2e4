import type { Condition, ConditionStatus, Detail, Label } from "#core";
import { button } from "../../ui/controls";
import { el, fill } from "../../ui/dom";
import { highlightLegend } from "../../ui/highlighted-report";
import { dotted } from "../../ui/words";
import type { Commands } from "../commands";
import { detailList, keyButton } from "../controls";
import { PaneHead } from "../pane-head";
import type { State } from "../session";
import { dateWords, examWords, patientWords } from "../words";
import { Sentences } from "./sentences";
import { conditionButtons, earlierVersions, statusSummary } from "./summary";
import { timeline } from "./timeline";

/** The open report, with the controls that review it. They outlive each report, and so keep the focus. */
export class ReviewPane {
  readonly element: HTMLElement;
  readonly sentences = new Sentences(() => this.#showMarking());
  readonly #conditions: readonly Condition[];
  readonly #commands: Commands;
  readonly #head: PaneHead;
  readonly #switch = el("div", {
    class: "condition-switch",
    role: "group",
    "aria-label": "Condition to review",
  });
  readonly #summary = el("div", { class: "stack review-summary" });
  readonly #body = el("div", { class: "review-body" }, this.#summary, this.sentences.element);
  readonly #hint = el("p", { class: "muted" });
  readonly #legend = highlightLegend();
  readonly #marks: Map<Label | null, HTMLButtonElement>;
  readonly #buttons: Record<"confirm" | "reject" | "clear" | "undo", HTMLButtonElement>;
  #detail?: Detail;

  constructor(conditions: readonly Condition[], commands: Commands) {
    this.#conditions = conditions;
    this.#commands = commands;
    this.#marks = new Map([
      ["positive", keyButton("Reason to flag", "F", () => this.mark("positive"))],
      ["negative", keyButton("Speaks against", "A", () => this.mark("negative"))],
      [null, keyButton("Neither", "N", () => this.mark(null))],
    ]);
    this.#buttons = {
      confirm: keyButton("Confirm", "C", commands.confirm, { kind: "primary" }),
      reject: keyButton("Reject", "R", commands.reject),
      clear: button("Clear review", commands.clear, { kind: "quiet" }),
      undo: keyButton("Undo", "U", commands.undo, { kind: "quiet" }),
    };
    const { confirm, reject, clear, undo } = this.#buttons;
    this.#head = new PaneHead(commands);
    this.element = el(
      "section",
      { class: "panel open-pane review-pane", "aria-label": "Open report", tabindex: -1, hidden: true },
      this.#head.element,
      this.#switch,
      this.#body,
      el(
        "div",
        { class: "review-foot" },
        el(
          "div",
          { class: "row marking", role: "group", "aria-label": "Correct the chosen sentence" },
          this.#legend,
          this.#hint,
          ...this.#marks.values(),
        ),
        el("div", { class: "row" }, confirm, reject, el("div", { class: "row actions" }, clear, undo)),
      ),
    );
  }

  /** Where the open report stands for the open condition. */
  get #status(): ConditionStatus | undefined {
    return this.#detail?.row.statuses[this.#detail.row.condition];
  }

  mark(label: Label | null): void {
    const { chosen } = this.sentences;
    const row = this.#detail?.row;
    if (!chosen || !row) return;
    this.#commands.mark({ report: row.heading.report, condition: row.condition }, chosen.sentence, label);
  }

  openCondition(condition: number): void {
    if (condition < this.#conditions.length) this.#commands.open({ condition });
  }

  /** Opens the patient's next report, or with -1 the one before. */
  stepInTime(step: number): void {
    const reports = this.#detail?.timeline.map(({ heading }) => heading.report) ?? [];
    const report = reports[reports.indexOf(this.#detail?.row.heading.report ?? -1) + step];
    if (report !== undefined) this.#commands.open({ report });
  }

  show(state: State): void {
    const { detail, canUndo } = state;
    const before = this.#detail?.row;
    this.#detail = detail;
    const status = this.#status;
    const condition = detail && this.#conditions[detail.row.condition];
    this.element.hidden = !detail;
    if (!detail || !status || !condition) return;
    const { row } = detail;
    const { heading } = row;
    this.#head.show(
      state,
      patientWords(heading),
      dotted(heading.name, dateWords(heading.date), examWords(heading), heading.id),
    );
    fill(this.#switch, ...conditionButtons(row, this.#conditions, (chosen) => this.openCondition(chosen)));
    fill(
      this.#summary,
      timeline(detail, (report) => this.#commands.open({ report })),
      ...statusSummary(row, status, condition, this.#commands.openEntry),
      detailList(detail.details),
      ...earlierVersions(detail),
      detail.setAside.length > 0 &&
        el("p", { class: "muted definition" }, "Grey text was set aside as not about this patient."),
    );
    this.sentences.show(detail);
    this.#showMarking();

    const { confirm, reject, clear, undo } = this.#buttons;
    const isFlagged = status.verdict === "flagged";
    const adds = status.review === "rejected" ? "Restore flag" : "Add missed flag";
    confirm.firstChild?.replaceWith(isFlagged ? "Confirm flag" : "Confirm no flag");
    reject.firstChild?.replaceWith(isFlagged ? "Reject flag" : adds);
    clear.hidden = !status.review;
    undo.disabled = !canUndo;
    this.scroll(before?.heading.report !== heading.report || before.condition !== row.condition);
  }

  #showMarking(): void {
    const { chosen, firstReason } = this.sentences;
    const lacksReason = this.#status?.verdict === "flagged" && !firstReason;
    this.#hint.textContent = chosen
      ? "This sentence:"
      : lacksReason
        ? "Now choose the sentence that is the reason (S)."
        : "Choose a sentence to correct it (S).";
    this.#legend.hidden = Boolean(chosen) || lacksReason;
    for (const [label, element] of this.#marks) {
      element.hidden = !chosen;
      element.ariaPressed = String(chosen?.label === label);
    }
  }

  /** Brings the open report into the timeline's sight, and a newly opened one's first reason into the pane's. */
  scroll(isNew: boolean): void {
    const entry = this.#summary.querySelector<HTMLElement>(".timeline [aria-current]");
    const strip = entry?.closest("ol");
    if (entry && strip) strip.scrollLeft = entry.offsetLeft - (strip.clientWidth - entry.offsetWidth) / 2;
    if (!isNew) return;
    this.#body.scrollTop = 0;
    if (this.element.getBoundingClientRect().top < 0) this.element.scrollIntoView();
    // Where the whole page scrolls, this is what keeps Confirm from being in sight without the report.
    this.sentences.reveal();
  }
}
