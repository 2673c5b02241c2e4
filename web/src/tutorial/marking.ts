// Sets a student's marks beside the model's and the label's.

import type { Span, Trace, Verdict } from "#core";
import { type Child, el } from "../ui/dom";
import { icon } from "../ui/icon";
import { verdictBadge } from "../ui/verdict";
import { counted } from "../ui/words";
import type { Case } from "./cases";
import { table } from "./figures";

/** A student's work on one case. Sentences are known by where they start. */
export interface Attempt {
  exercise: Case;
  marked: Set<number>;
  compared: boolean;
}

export interface Traced {
  attempt: Attempt;
  trace: Trace;
}

export interface Line {
  start: number;
  text: string;
  you: boolean;
  model: boolean;
  label: boolean;
}

/** Each sentence, with any heading before it, and who counts it as a reason to flag. */
export function linesOf({ attempt, trace }: Traced): Line[] {
  const [{ exercise, marked }, { annotation, assessment }] = [attempt, trace];
  return annotation.sentences.map(({ start, end }: Span, at) => {
    const text = exercise.text.slice(annotation.sentences[at - 1]?.end ?? 0, end).trim();
    return {
      start,
      text,
      you: marked.has(start),
      model: assessment.evidence.some((found) => found.start === start && found.label === "positive"),
      label: exercise.evidence.some((words) => text.includes(words)),
    };
  });
}

function verdictsOf(traced: Traced): Record<"you" | "model" | "label", Verdict> {
  const lines = linesOf(traced);
  const any = (side: "you" | "label"): Verdict =>
    lines.some((line) => line[side]) ? "flagged" : "not_flagged";
  return { you: any("you"), model: traced.trace.assessment.verdict, label: any("label") };
}

const agree = (a: Verdict, b: Verdict): boolean => (a === "flagged") === (b === "flagged");

function tally(who: string, lines: Line[], side: "you" | "model"): string {
  const missed = lines.filter((line) => line.label && !line[side]).length;
  const extra = lines.filter((line) => !line.label && line[side]).length;
  if (missed + extra === 0) return `${who} matched the label on every sentence.`;
  const faults = [
    missed > 0 && `left out ${counted(missed, "sentence")} that the label marks`,
    extra > 0 && `marked ${counted(extra, "sentence")} that the label does not`,
  ];
  return `${who} ${faults.filter(Boolean).join(", and ")}.`;
}

export function comparison(traced: Traced): Child[] {
  const [lines, { you, model, label }] = [linesOf(traced), verdictsOf(traced)];
  const { reason, trap } = traced.attempt.exercise;
  const mark = (marked: boolean): HTMLElement =>
    el(
      "span",
      { class: marked ? "kept" : "muted" },
      marked ? icon("flag") : el("span", { "aria-hidden": "true" }, "–"),
      el("span", { class: "visually-hidden" }, marked ? "Marked" : "Not marked"),
    );
  const rows = lines.map(({ text, you, model, label }) => [
    label ? el("span", { "data-label": "positive" }, text) : text,
    ...[you, model, label].map(mark),
  ]);
  const marks = table("Who marked each sentence", ["Sentence", "You", "Model", "Label"], rows);
  marks.classList.add("marks");
  const verdict = (who: string, given: Verdict): HTMLElement =>
    el("div", {}, el("dt", {}, who), el("dd", {}, verdictBadge(given)));
  return [
    el("dl", { class: "tiles" }, verdict("You", you), verdict("Model", model), verdict("Label", label)),
    el("p", { class: "agreement" }, `${tally("You", lines, "you")} ${tally("The model", lines, "model")}`),
    marks,
    el("p", {}, el("strong", {}, "Why this label? "), reason),
    trap && !agree(model, label) && el("p", {}, el("strong", {}, "Why is the model wrong? "), trap),
  ];
}

/** How the student and the model did on the cases that have been compared. */
export function closingSummary(all: Traced[]): Child[] {
  const done = all.flatMap((traced, at) => (traced.attempt.compared ? [{ at, ...verdictsOf(traced) }] : []));
  if (done.length === 0)
    return [el("p", { class: "muted" }, "Compare a case first, and it will be counted here.")];
  const score = (who: string, side: "you" | "model"): string => {
    const wrong = done.filter((row) => !agree(row[side], row.label));
    const missed = wrong.filter(({ label }) => label === "flagged").length;
    return `${who} agreed with the label on ${done.length - wrong.length} of ${counted(done.length, "report")}, with ${missed} missed and ${counted(wrong.length - missed, "false alarm")}.`;
  };
  const outcome = (verdict: Verdict, label: Verdict): Child =>
    agree(verdict, label) ? "Agreed" : el("strong", {}, label === "flagged" ? "Missed" : "False alarm");
  const rows = done.map(({ at, you, model, label }) => [
    `Case ${at + 1}`,
    label === "flagged" ? "Flag" : "No flag",
    outcome(you, label),
    outcome(model, label),
  ]);
  return [
    el("p", { class: "agreement" }, `${score("You", "you")} ${score("The model", "model")}`),
    table("Each case’s verdicts", ["Case", "Label", "You", "Model"], rows),
  ];
}
