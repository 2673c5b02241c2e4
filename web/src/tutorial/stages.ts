// Part 1: one report, stage by stage.

import type { Condition } from "#core";
import { el, fill } from "../ui/dom";
import { highlightsOf } from "../ui/highlighted-report";
import { announce } from "../ui/notice";
import { VERDICT_WORDS } from "../ui/verdict";
import { awaited, type MountedPart } from "./content";
import { checkbox, choice } from "./inputs";
import type { Part, PartContext } from "./part";
import { NO_TEXT } from "./report-editor";
import type { Followed } from "./stage-drawings";
import { STAGES } from "./stage-list";

/** Says which model is followed, given the page's own for the condition if it has one. */
function modelNote(own: Condition | undefined): string {
  if (!own) return "The page has no model for this condition, so this follows the course’s LapSVM.";
  const which = own.built_in
    ? "radsift’s built-in model"
    : "the model that was opened or bundled for this condition";
  return `This follows ${which}, as the Report view does. Parts 2 to 4 use the course’s own, simpler models.`;
}

function mount({ engine, course, editor, topic }: PartContext): MountedPart {
  let followed: Followed | undefined;
  const steps = STAGES.map((stage) => ({ stage, tally: el("strong") }));
  const chosen = choice(
    "Stage",
    steps.map(({ stage, tally }) => el("span", {}, stage.name, " ", tally)),
    draw,
  );
  const everything = checkbox("Show every feature", draw);
  const about = el("p", { class: "about" });
  const model = el("p", { class: "aside" });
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

  const body = el("div", { class: "tutorial-body" }, about, everything.element, drawing, model);
  const result = awaited(el("div", { class: "panel stages" }, chosen.element, body), follow, (answer) => {
    followed = answer;
    for (const { stage, tally } of steps) tally.textContent = stage.tally(answer.trace);
    const { assessment, annotation } = answer.trace;
    editor.box.highlight(highlightsOf({ assessments: [assessment], set_aside: annotation.set_aside }));
    model.textContent = modelNote(engine.conditions.find(({ name }) => name === answer.condition.name));
    announce(`${answer.condition.title}: ${VERDICT_WORDS[assessment.verdict]}`);
    draw();
  });
  return editor.beside(result);
}

export const stagesPart: Part = {
  name: "Stages",
  minutes: 7,
  title: "From text to verdict",
  lead: "A program does not read as you do. It sets aside what is not about the patient, finds the terms it knows, works out which are denied and which describe the same thing, and adds up numbers. Step through the stages, then change a word and watch what follows.",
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
