// Each stage of the pipeline: what it does, and how to draw what the core recorded.

import type { Condition, CueNote, FeatureTrace, SentenceNote, SentenceTrace, Span, Trace } from "#core";
import { quote } from "../report/result";
import { conceptItem, ruleItem, signed } from "../report/why";
import { type Child, el } from "../ui/dom";
import { coverageNote, VERDICT_WORDS, verdictBadge } from "../ui/verdict";

/** A text, and its way through the model for one condition. */
export interface Followed {
  text: string;
  condition: Condition;
  trace: Trace;
}

interface Stage {
  name: string;
  about: string;
  /** Whether it leaves things out unless asked for everything. */
  abridged?: true;
  /** Its result in a word or a number. */
  tally(trace: Trace): string;
  draw(followed: Followed, everything: boolean): Child[];
}

const FEATURES_SHOWN = 8;

const holds = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;
const words = (text: string, { start, end }: Span): string => text.slice(start, end);
const chips = (...items: Child[]): HTMLElement => el("ul", { class: "chips" }, ...items);

function list(items: Child[][], empty: string): Child[] {
  if (items.length === 0) return [el("p", { class: "muted" }, empty)];
  return [el("ol", { class: "entries" }, ...items.map((item) => el("li", {}, ...item)))];
}

/** Each run of sentences in one section. */
function sectionsOf({ annotation }: Trace): SentenceNote[] {
  const runs: SentenceNote[] = [];
  for (const sentence of annotation.sentences) {
    const last = runs.at(-1);
    if (last?.section === sentence.section) last.end = sentence.end;
    else runs.push({ ...sentence });
  }
  return runs;
}

function tagged(tag: string, text: string): Child[] {
  return [el("div", { class: "tagged" }, el("span", {}, tag), el("p", {}, text))];
}

function drawTokens({ text, trace: { annotation } }: Followed): Child[] {
  const line = ({ end }: Span, at: number): Child[] => {
    const withHeading = { start: annotation.sentences[at - 1]?.end ?? 0, end };
    const tokens = annotation.tokens.filter((token) => holds(withHeading, token));
    const items = tokens.map((token) => {
      const written = words(text, token);
      const note = token.kind === "number" || token.kind === "date" ? token.kind : token.form;
      const differs = token.kind !== "mark" && note !== written.toLowerCase();
      return el("li", { class: "chip" }, written, differs && el("span", { class: "muted" }, ` (${note})`));
    });
    return [chips(...items)];
  };
  return list(annotation.sentences.map(line), "No tokens.");
}

/** A sentence with its cues in bold, and their reach underlined. */
function withCues(text: string, sentence: Span, cues: CueNote[]): HTMLElement {
  const edges = [sentence, ...cues, ...cues.map((cue) => cue.reach)].flatMap(({ start, end }) => [
    start,
    end,
  ]);
  const cuts = [...new Set(edges)].sort((a, b) => a - b);
  const pieces = cuts.slice(1).map((end, at) => {
    const piece = { start: cuts[at] ?? end, end };
    const isCue = cues.some((cue) => holds(cue, piece));
    const kind = isCue ? "cue" : cues.some((cue) => holds(cue.reach, piece)) && "reach";
    return el("span", { class: kind }, words(text, piece));
  });
  return el("p", {}, ...pieces);
}

function drawConcepts({ text, trace: { annotation } }: Followed): Child[] {
  const entry = (sentence: Span): Child[] => {
    const cues = annotation.cues.filter((cue) => holds(sentence, cue));
    const concepts = annotation.concepts.filter((concept) => holds(sentence, concept));
    // The underline shows one cue's reach well enough. Two may overlap.
    const reach = (cue: CueNote): HTMLElement =>
      el(
        "p",
        { class: cues.length > 1 ? "aside" : "visually-hidden" },
        `“${quote(text, cue)}” marks “${quote(text, cue.reach).replace(/\.$/, "")}” as ${cue.assertion}.`,
      );
    return [
      withCues(text, sentence, cues),
      concepts.length > 0 && chips(...concepts.map((concept) => conceptItem(text, concept))),
      ...cues.map(reach),
    ];
  };
  return list(annotation.sentences.map(entry), "No concepts.");
}

const NONE_JUDGED = "The model judges no sentence of this text.";

function drawFeatures({ text, trace }: Followed, everything: boolean): Child[] {
  const chip = ({ term, weight }: FeatureTrace): HTMLElement => {
    const towards = weight && Math.abs(weight) >= 0.005 ? (weight > 0 ? "flag" : "against") : undefined;
    const value = towards && weight ? signed(weight) : typeof weight === "number" ? "0.00" : "no weight";
    return el("li", { class: "chip", "data-towards": towards }, `${term} `, el("strong", {}, value));
  };
  const entry = (sentence: SentenceTrace): Child[] => {
    const shown = everything ? sentence.features : sentence.features.slice(0, FEATURES_SHOWN);
    const more = sentence.features.length - shown.length;
    return [
      el("p", {}, words(text, sentence)),
      chips(...shown.map(chip), more > 0 && el("li", { class: "aside" }, `and ${more} more`)),
    ];
  };
  return list(trace.sentences.map(entry), NONE_JUDGED);
}

function drawScores({ text, trace }: Followed): Child[] {
  const entry = ({ score, ...span }: SentenceTrace): Child[] => {
    if (typeof score !== "number") return tagged("No score", words(text, span));
    const above = score > trace.threshold;
    const gauge = el("span", { class: "gauge", "data-above": above });
    gauge.style.setProperty("--score", String(score));
    gauge.style.setProperty("--threshold", String(trace.threshold));
    const side = el("span", { class: "visually-hidden" }, above ? ", above the threshold" : "");
    const value = el("strong", {}, score.toFixed(2), side);
    return [el("div", { class: "scored" }, el("p", {}, words(text, span)), gauge, value)];
  };
  return [
    el("p", { class: "aside" }, `The upright line is the threshold, ${trace.threshold.toFixed(2)}.`),
    ...list(trace.sentences.map(entry), NONE_JUDGED),
  ];
}

function drawVerdict({ text, condition, trace: { assessment, threshold } }: Followed): Child[] {
  const scores = `The report scores ${assessment.score.toFixed(2)}, and the threshold is ${threshold.toFixed(2)}.`;
  const entries = assessment.evidence.map((evidence) => [
    el("p", {}, el("span", { "data-label": evidence.label }, words(text, evidence))),
    el(
      "ul",
      { class: "aside" },
      el("li", { class: "visually-hidden" }, evidence.label === "positive" ? "For." : "Against."),
      ...(evidence.why?.rules ?? []).map((rule) => ruleItem(text, rule)),
    ),
  ]);
  return [
    el("p", { class: "row" }, el("strong", {}, condition.title), verdictBadge(assessment.verdict)),
    el("p", {}, assessment.verdict !== "not_assessed" && `${scores} `, coverageNote(assessment, condition)),
    ...list(entries, "No sentence counted for or against it."),
  ];
}

export const STAGES: Stage[] = [
  {
    name: "Sections",
    about:
      "Headings, or the wording where there are none, give each passage its section. Only the findings, the impression and an addendum can flag a report. The rest is context.",
    tally: (trace) => String(sectionsOf(trace).length),
    draw: ({ text, trace }) =>
      list(
        sectionsOf(trace).map((run) => tagged(run.section, words(text, run))),
        "No sections.",
      ),
  },
  {
    name: "Sentences",
    about:
      "The model judges one sentence at a time, so the text is split. A full stop is not always an end: try “1.8 cm” or “e.g.”.",
    tally: ({ annotation }) => String(annotation.sentences.length),
    draw: ({ text, trace }) =>
      list(
        trace.annotation.sentences.map((sentence, at) => tagged(`Sentence ${at + 1}`, words(text, sentence))),
        "No sentences.",
      ),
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
    name: "Features",
    about:
      "Each sentence that bears on the organ becomes a list of yes-or-no features: words, word pairs, concepts, and what the rules made of it. Training gave each a weight. Plus pushes towards a flag, and minus away.",
    abridged: true,
    tally: ({ sentences }) => String(sentences.reduce((sum, { features }) => sum + features.length, 0)),
    draw: drawFeatures,
  },
  {
    name: "Scores",
    about: "A sentence’s weights are added up, and the sum is squeezed into a score between 0 and 1.",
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
