// Part 5: the student marks the evidence, and then sees the model's marks and the label's.

import type { Span, Trace } from "#core";
import { button } from "../ui/controls";
import { type Child, el, fill } from "../ui/dom";
import { icon } from "../ui/icon";
import { verdictBadge } from "../ui/verdict";
import { CASES, type Case } from "./cases";
import { awaited, type MountedPart, panel } from "./content";
import { counted, table } from "./figures";
import { choice } from "./inputs";
import type { Part, PartContext } from "./part";

/** A student's work on one case. Sentences are known by where they start. */
interface Attempt {
  exercise: Case;
  marked: Set<number>;
  compared: boolean;
}

interface Line {
  start: number;
  text: string;
  you: boolean;
  model: boolean;
  label: boolean;
}

/** Each sentence, with any heading before it, and who counts it as a reason to flag. */
function linesOf({ exercise, marked }: Attempt, { annotation, assessment }: Trace): Line[] {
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

function sheet(lines: Line[], marked: Set<number>): HTMLElement {
  const item = ({ start, text, you }: Line): HTMLElement => {
    const onchange = (): void => void (marked.delete(start) || marked.add(start));
    return el(
      "label",
      { class: "check-row" },
      el("input", { type: "checkbox", checked: you, onchange }),
      text,
    );
  };
  return el("div", { class: "sheet", role: "group", "aria-label": "Reasons to flag" }, ...lines.map(item));
}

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

function comparison(lines: Line[], { reason }: Case, { assessment }: Trace): Child[] {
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
  const any = (side: "you" | "label"): HTMLElement =>
    verdictBadge(lines.some((line) => line[side]) ? "flagged" : "not_flagged");
  const verdict = (who: string, badge: HTMLElement): HTMLElement =>
    el("div", {}, el("dt", {}, who), el("dd", {}, badge));
  return [
    el(
      "dl",
      { class: "tiles" },
      verdict("You", any("you")),
      verdict("Model", verdictBadge(assessment.verdict)),
      verdict("Label", any("label")),
    ),
    el("p", { class: "agreement" }, `${tally("You", lines, "you")} ${tally("The model", lines, "model")}`),
    marks,
    el("p", {}, el("strong", {}, "Why this label? "), reason),
  ];
}

function mount({ course }: PartContext): MountedPart {
  const attempts = CASES.map((exercise): Attempt => ({ exercise, marked: new Set(), compared: false }));
  const chosen = choice(
    "Case",
    CASES.map((_, at) => `Case ${at + 1}`),
    () => work.ask(),
  );
  const content = el("div", { class: "stack exercise", tabindex: -1 });

  function draw({ attempt, trace }: { attempt: Attempt; trace: Trace }): void {
    const lines = linesOf(attempt, trace);
    const turn = (): void => {
      if (attempt.compared) attempt.marked.clear();
      attempt.compared = !attempt.compared;
      draw({ attempt, trace });
      content.focus();
    };
    const next = (): void => {
      chosen.index += 1;
      work.ask();
      content.focus();
    };
    fill(
      content,
      el(
        "p",
        {},
        "Tick each sentence that gives a reason to flag ",
        el("strong", {}, attempt.exercise.task),
        ". There may be none.",
      ),
      ...(attempt.compared ? comparison(lines, attempt.exercise, trace) : [sheet(lines, attempt.marked)]),
      el(
        "div",
        { class: "row" },
        attempt.compared && attempt !== attempts.at(-1) && button("Next case", next, { kind: "primary" }),
        attempt.compared ? button("Try again", turn) : button("Compare", turn, { kind: "primary" }),
      ),
    );
  }

  const work = awaited(
    content,
    async () => {
      const attempt = attempts[chosen.index] as Attempt;
      return { attempt, trace: await course.ask("trace", attempt.exercise.condition, attempt.exercise.text) };
    },
    draw,
  );
  const credit = "The cases are fictional, model-written and model-labelled. No clinician has checked them.";
  return {
    element: panel("Mark the evidence", chosen.element, work.element, el("p", { class: "aside" }, credit)),
    refresh: work.ask,
  };
}

export const exercisePart: Part = {
  name: "Exercise",
  minutes: 5,
  title: "Your turn",
  lead: "The model learnt from marks like the ones you are about to make. Mark a report, then compare with the model and the label.",
  questions: [
    [
      "Where you and the label differ, who is right?",
      "Not always the label. It is one reading of a written definition. Have two people label the same reports apart, and see how often they agree before you judge a model by their labels.",
    ],
    [
      "Can a model reach the right verdict from the wrong sentence, and does it matter?",
      "It can, and a score on whole reports will not show it. The reviewer is sent to the wrong place, and the luck will not hold on the next report.",
    ],
  ],
  ownTopics: true,
  mount,
};
