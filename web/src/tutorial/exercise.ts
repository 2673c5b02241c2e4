// Part 5: the student marks the evidence, and then sees the model's marks and the label's.

import { button } from "../ui/controls";
import { type Child, el, fill } from "../ui/dom";
import { keep, kept } from "./bookmark";
import { CASES } from "./cases";
import { awaited, type MountedPart, panel } from "./content";
import { choice } from "./inputs";
import { type Attempt, closingSummary, comparison, type Line, linesOf, type Traced } from "./marking";
import type { Part, PartContext } from "./part";

const LESSONS = [
  "A program finds the terms that it knows, and adds up weights. It does not understand a report.",
  "Written rules follow what a report says of one finding; learnt weights cope with more wordings.",
  "Unlabelled reports teach which words are alike. A graph of them helps only where reports that look alike share a label.",
  "A threshold trades misses for false alarms, and a rare condition makes most flags false.",
  "A flag asks a person to look. No flag is no all-clear.",
];

function sheet(lines: Line[], toggle: (start: number) => void): HTMLElement {
  const item = ({ start, text, you }: Line): HTMLElement =>
    el(
      "label",
      { class: "check-row" },
      el("input", { type: "checkbox", checked: you, onchange: () => toggle(start) }),
      text,
    );
  return el("div", { class: "sheet", role: "group", "aria-label": "Reasons to flag" }, ...lines.map(item));
}

function mount({ course }: PartContext): MountedPart {
  const attempts = CASES.map(
    (exercise, at): Attempt => ({
      exercise,
      marked: new Set(kept(`marks ${at}`)),
      compared: kept("compared").includes(at),
    }),
  );
  const names = CASES.map((_, at) => el("span", {}, el("span", { class: "word" }, "Case "), String(at + 1)));
  const chosen = choice("Case", [...names, "Summary"], draw);
  chosen.index = Math.min(kept("case")[0] ?? 0, CASES.length);
  const content = el("div", { class: "stack exercise", tabindex: -1 });
  let all: Traced[] = [];

  function save(): void {
    keep("case", chosen.index);
    keep("compared", ...attempts.flatMap(({ compared }, at) => (compared ? [at] : [])));
    for (const [at, { marked }] of attempts.entries()) keep(`marks ${at}`, ...marked);
  }

  /** A button that changes what is shown. The new task or result is then read from its top. */
  function action(label: string, change: () => void, kind?: "primary"): HTMLElement {
    const act = (): void => {
      change();
      draw();
      content.focus({ preventScroll: true });
      chosen.element.scrollIntoView({ block: "nearest" });
    };
    return button(label, act, { kind });
  }

  function drawCase(traced: Traced): Child[] {
    const { attempt } = traced;
    const { marked, compared, exercise } = attempt;
    const toggle = (start: number): void => {
      if (!marked.delete(start)) marked.add(start);
      save();
    };
    const restart = (): void => {
      marked.clear();
      attempt.compared = false;
    };
    const next = attempt === attempts.at(-1) ? "See the summary" : "Next case";
    const actions = compared
      ? [action(next, () => chosen.index++, "primary"), action("Try again", restart)]
      : [action("Compare", () => (attempt.compared = true), "primary")];
    const task = el("strong", {}, exercise.task);
    return [
      el(
        "p",
        { class: "task" },
        "Tick each sentence that gives a reason to flag ",
        task,
        ". There may be none.",
      ),
      ...(compared ? comparison(traced) : [sheet(linesOf(traced), toggle)]),
      el("div", { class: "row" }, ...actions),
    ];
  }

  function drawSummary(): Child[] {
    const lessons = el("ul", { class: "lessons" }, ...LESSONS.map((lesson) => el("li", {}, lesson)));
    return [...closingSummary(all), el("h4", {}, "To take away"), lessons];
  }

  function draw(): void {
    const traced = all[chosen.index];
    fill(content, ...(traced ? drawCase(traced) : drawSummary()));
    save();
  }

  const follow = async (attempt: Attempt): Promise<Traced> => ({
    attempt,
    trace: await course.ask("trace", attempt.exercise.condition, attempt.exercise.text),
  });
  const work = awaited(
    content,
    () => Promise.all(attempts.map(follow)),
    (traced) => {
      all = traced;
      draw();
    },
  );
  const credit = "The cases are fictional, model-written and model-labelled. No clinician has checked them.";
  const cases = el("div", { class: "cases" }, chosen.element);
  return {
    element: panel("Mark the evidence", cases, work.element, el("p", { class: "aside" }, credit)),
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
