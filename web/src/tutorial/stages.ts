// Part 1: one report, stage by stage.

import { el, fill } from "../ui/dom";
import { announce } from "../ui/notice";
import { VERDICT_WORDS } from "../ui/verdict";
import { awaited, type MountedPart } from "./content";
import { checkbox, choice } from "./inputs";
import type { Part, PartContext } from "./part";
import { NO_TEXT } from "./report-editor";
import { type Followed, STAGES } from "./stage-list";

function mount({ course, editor, topic }: PartContext): MountedPart {
  let followed: Followed | undefined;
  const steps = STAGES.map((stage) => ({ stage, tally: el("strong") }));
  const chosen = choice(
    "Stage",
    steps.map(({ stage, tally }) => el("span", {}, stage.name, " ", tally)),
    draw,
  );
  const everything = checkbox("Show every feature", draw);
  const about = el("p", { class: "about" });
  const drawing = el("div", { class: "stage-drawing", translate: "no" });

  function draw(): void {
    const stage = STAGES[chosen.index];
    if (!followed || !stage) return;
    about.textContent = stage.about;
    everything.element.hidden = !stage.abridged;
    fill(drawing, ...stage.draw(followed, everything.input.checked));
  }

  async function follow(): Promise<Followed | string> {
    const [{ text }, { condition }] = [editor.box, topic()];
    return text.trim()
      ? { text, condition, trace: await course.ask("trace", condition.name, text) }
      : NO_TEXT;
  }

  const body = el("div", { class: "tutorial-body" }, about, everything.element, drawing);
  const result = awaited(el("div", { class: "panel stages" }, chosen.element, body), follow, (answer) => {
    followed = answer;
    for (const { stage, tally } of steps) tally.textContent = stage.tally(answer.trace);
    editor.box.highlight(answer.trace.assessment.evidence);
    announce(`${answer.condition.title}: ${VERDICT_WORDS[answer.trace.assessment.verdict]}`);
    draw();
  });
  return editor.beside(result);
}

export const stagesPart: Part = {
  name: "Stages",
  minutes: 7,
  title: "From text to verdict",
  lead: "A program does not read as you do. It cuts the text up, finds the terms it knows, works out which are denied, and adds up numbers. Step through the stages, then change a word and watch what follows.",
  questions: [
    [
      "In the liver example, change “is suspicious for metastasis” to “is a simple cyst”. What happens to the earlier sentence, which you did not touch?",
      "It stops counting. The impression has the last word on a finding, so the earlier sentence gains features that say how the lesion was explained later.",
    ],
    [
      "The history says “Query liver metastases”. Why must that never flag a report?",
      "It is the referrer’s question, not the radiologist’s answer. A program that ignored sections would flag every scan that was ordered to look for cancer.",
    ],
  ],
  mount,
};
