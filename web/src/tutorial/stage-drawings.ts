// Draws what the core recorded at each stage.

import type {
  Annotation,
  Condition,
  CueNote,
  FeatureTrace,
  FindingNote,
  SentenceNote,
  SentenceTrace,
  Span,
  Step,
  Sum,
  Trace,
} from "#core";
import { quote } from "../report/result";
import { conceptItem, ruleItem, signed } from "../report/why";
import { type Child, el } from "../ui/dom";
import { millimetres } from "../ui/facts";
import { stepWords } from "../ui/steps";
import { coverageNote, verdictBadge } from "../ui/verdict";
import { capitalised, listed } from "../ui/words";

/** A text, and its way through the model for one condition. */
export interface Followed {
  text: string;
  condition: Condition;
  trace: Trace;
}

const FEATURES_SHOWN = 8;
const TRY_FULL = "Try the “Full report” example.";

const holds = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;
const words = (text: string, { start, end }: Span): string => text.slice(start, end);
const chips = (...items: Child[]): HTMLElement => el("ul", { class: "chips" }, ...items);

function list(items: Child[][], empty: string): Child[] {
  if (items.length === 0) return [el("p", { class: "muted" }, empty)];
  return [el("ol", { class: "entries" }, ...items.map((item) => el("li", {}, ...item)))];
}

export const patientSentences = ({ sentences }: Annotation): SentenceNote[] =>
  sentences.filter(({ section }) => section !== "boilerplate");

/** Each run of sentences in one section. */
export function sectionsOf({ annotation }: Trace): SentenceNote[] {
  const runs: SentenceNote[] = [];
  for (const sentence of patientSentences(annotation)) {
    const last = runs.at(-1);
    if (last?.section === sentence.section) last.end = sentence.end;
    else runs.push({ ...sentence });
  }
  return runs;
}

function tagged(tag: string, ...content: Child[]): Child[] {
  return [el("div", { class: "tagged" }, el("span", {}, tag), el("div", {}, ...content))];
}

export function drawSetAside({ text, trace }: Followed): Child[] {
  const passages = trace.annotation.set_aside.map((span) => [
    el("p", { class: "passage" }, words(text, span)),
  ]);
  return list(passages, `Nothing is set aside. ${TRY_FULL}`);
}

export function drawSections({ text, trace }: Followed): Child[] {
  return list(
    sectionsOf(trace).map((run) => tagged(run.section, words(text, run))),
    "No sections.",
  );
}

export function drawSentences({ text, trace }: Followed): Child[] {
  const entry = (sentence: Span, at: number): Child[] => tagged(`Sentence ${at + 1}`, words(text, sentence));
  return list(patientSentences(trace.annotation).map(entry), "No sentences.");
}

export function drawTokens({ text, trace: { annotation } }: Followed): Child[] {
  const line = ({ end, section }: SentenceNote, at: number): Child[][] => {
    if (section === "boilerplate") return [];
    const withHeading = { start: annotation.sentences[at - 1]?.end ?? 0, end };
    const tokens = annotation.tokens.filter((token) => holds(withHeading, token));
    const items = tokens.map((token) => {
      const written = words(text, token);
      const note = token.kind === "number" || token.kind === "date" ? token.kind : token.form;
      const differs = token.kind !== "mark" && note !== written.toLowerCase();
      return el("li", { class: "chip" }, written, differs && el("span", { class: "muted" }, ` (${note})`));
    });
    return [[chips(...items)]];
  };
  return list(annotation.sentences.flatMap(line), "No tokens.");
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

export function drawConcepts({ text, trace: { annotation } }: Followed): Child[] {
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
  return list(patientSentences(annotation).map(entry), "No concepts.");
}

export function drawFindings({ text, trace: { annotation } }: Followed): Child[] {
  const entry = ({ statements, organs, size_mm, withdrawn }: FindingNote, at: number): Child[] => {
    const place = capitalised(listed(organs).replaceAll("_", " ")) || "Place unknown";
    const facts = [place, size_mm && millimetres(size_mm), withdrawn && "withdrawn by the addendum"];
    const said = statements.flatMap((index) => annotation.statements[index] ?? []);
    const quotes = said.map((statement) => el("p", {}, el("q", {}, quote(text, statement))));
    return tagged(`Finding ${at + 1}`, el("strong", {}, facts.filter(Boolean).join(", ")), ...quotes);
  };
  return list(annotation.findings.map(entry), "The report describes no finding.");
}

export function drawSteps({ text, trace }: Followed): Child[] {
  const entry = (step: Step, at: number): Child[] => {
    const owner = typeof step.finding === "number" ? `finding ${step.finding + 1}` : "the report as a whole";
    const notes = [step.urgent && "urgently", step.condition && quote(text, step.condition), `for ${owner}`];
    return tagged(
      `Step ${at + 1}`,
      el("p", {}, el("strong", {}, stepWords(step)), `, ${notes.filter(Boolean).join(", ")}`),
      el("p", {}, el("q", {}, quote(text, step))),
    );
  };
  return list(trace.steps.map(entry), `The report asks for nothing. ${TRY_FULL}`);
}

const NONE_JUDGED = "The model judges no sentence of this text.";

export function drawFeatures({ text, trace }: Followed, everything: boolean): Child[] {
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

/** The total is that of the rounded terms, so that the class can check it. */
function arithmetic(sum: Sum): HTMLElement {
  const [weights, offset] = [Number(sum.weights.toFixed(2)), Number(sum.offset.toFixed(2))];
  const total = el("strong", {}, signed(weights + offset));
  return el(
    "p",
    { class: "aside sum" },
    `Weights ${signed(weights)}, offset ${signed(offset)}: total `,
    total,
  );
}

export function drawScores({ text, trace }: Followed): Child[] {
  const entry = ({ score, sum, ...span }: SentenceTrace): Child[] => {
    if (typeof score !== "number") return tagged("No score", words(text, span));
    const above = score > trace.threshold;
    const gauge = el("span", { class: "gauge", "data-above": above });
    gauge.style.setProperty("--score", String(score));
    gauge.style.setProperty("--threshold", String(trace.threshold));
    const side = el("span", { class: "visually-hidden" }, above ? ", above the threshold" : "");
    const value = el("strong", {}, score.toFixed(2), side);
    return [
      el("div", { class: "scored" }, el("p", {}, words(text, span)), gauge, value),
      sum && arithmetic(sum),
    ];
  };
  return [
    el(
      "p",
      { class: "aside" },
      `The upright line is the threshold, ${trace.threshold.toFixed(2)}: the score of a total of 0.`,
    ),
    ...list(trace.sentences.map(entry), NONE_JUDGED),
  ];
}

export function drawVerdict({ text, condition, trace: { assessment, threshold } }: Followed): Child[] {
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
