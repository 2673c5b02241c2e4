// Each stage of the pipeline, and what it does.

import type { Trace } from "#core";
import type { Child } from "../ui/dom";
import { VERDICT_WORDS } from "../ui/verdict";
import {
  drawConcepts,
  drawFeatures,
  drawFindings,
  drawScores,
  drawSections,
  drawSentences,
  drawSetAside,
  drawSteps,
  drawTokens,
  drawVerdict,
  type Followed,
  patientSentences,
  sectionsOf,
} from "./stage-drawings";

interface Stage {
  name: string;
  about: string;
  /** Whether it leaves things out unless asked for everything. */
  abridged?: true;
  /** Its result in a word or a number. */
  tally(trace: Trace): string;
  draw(followed: Followed, everything: boolean): Child[];
}

export const STAGES: Stage[] = [
  {
    name: "Set aside",
    about:
      "Letterheads, footers, disclaimers and guideline tables are not about this patient, and “nodules over 8 mm” in a table must flag nobody. They are known by their shape and their general wording. Text in doubt stays in.",
    tally: ({ annotation }) => String(annotation.set_aside.length),
    draw: drawSetAside,
  },
  {
    name: "Sections",
    about:
      "Headings, or the wording where there are none, give each passage its section. Only the findings, the impression and an addendum can flag a report. The rest is context.",
    tally: (trace) => String(sectionsOf(trace).length),
    draw: drawSections,
  },
  {
    name: "Sentences",
    about:
      "The model judges one sentence at a time, so the text is split. A full stop is not always an end: try “1.8 cm” or “e.g.”.",
    tally: ({ annotation }) => String(patientSentences(annotation).length),
    draw: drawSentences,
  },
  {
    name: "Tokens",
    about:
      "Sentences are cut into words, numbers and marks. Simple rules fold capitals, plurals and spellings into one form, shown in brackets. It need not be a real word.",
    tally: ({ annotation }) => String(annotation.tokens.length),
    draw: drawTokens,
  },
  {
    name: "Concepts",
    about:
      "A vocabulary maps different wordings to one concept. A cue such as “no” or “query” (boxed) changes the meaning of every concept within its reach (underlined).",
    tally: ({ annotation }) => String(annotation.concepts.length),
    draw: drawConcepts,
  },
  {
    name: "Findings",
    about:
      "A report often describes one thing several times. Those statements are joined into a finding, with one place and size, and the last word on it counts most. A statement that fits no earlier finding starts a new one.",
    tally: ({ annotation }) => String(annotation.findings.length),
    draw: drawFindings,
  },
  {
    name: "Steps",
    about:
      "A step is something that the report asks for, with its interval and the finding that it is for. A study that was already made, or is not needed, is no step. These are what a follow-up list tracks.",
    tally: ({ steps }) => String(steps.length),
    draw: drawSteps,
  },
  {
    name: "Features",
    about:
      "Each sentence that bears on the organ becomes a list of yes-or-no features: words, word pairs, concepts, and what the rules made of it. Training gave each a weight. Plus pushes towards a flag, and minus away.",
    abridged: true,
    tally: ({ sentences }) => String(sentences.reduce((sum, { features }) => sum + features.length, 0)),
    draw: drawFeatures,
  },
  {
    name: "Scores",
    about:
      "A sentence’s weights are added up, with an offset that is the same for every sentence. A total above 0 is positive. The total is then squeezed into a score between 0 and 1.",
    tally: ({ assessment }) => assessment.score.toFixed(2),
    draw: drawScores,
  },
  {
    name: "Verdict",
    about:
      "One sentence above the threshold flags the report. If there is none and the text does not cover the organ, the answer is “not assessed”: silence is not an all-clear.",
    tally: ({ assessment }) => VERDICT_WORDS[assessment.verdict],
    draw: drawVerdict,
  },
];
