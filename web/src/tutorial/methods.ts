// Part 2: the papers' methods side by side.

import type { Approach, Assessment, Comparison, Evidence, MethodFigures } from "#core";
import { quote } from "../report/result";
import { type Child, el, fill } from "../ui/dom";
import { icon } from "../ui/icon";
import { announce } from "../ui/notice";
import { verdictBadge } from "../ui/verdict";
import { awaited, type MountedPart, panel } from "./content";
import { percent, provenance } from "./figures";
import type { Part, PartContext, Topic } from "./part";
import { RatioTable } from "./ratios";
import { NO_TEXT } from "./report-editor";

const APPROACHES: Record<Approach, { name: string; about: string }> = {
  keywords: { name: "Keywords", about: "A listed term, unless it is negated or queried." },
  log_likelihood: {
    name: "Log-likelihood",
    about: "Any term that was common in positive sentences and rare in others.",
  },
  svm: { name: "SVM", about: "A weighted sum of all the sentence’s words, pairs and concepts." },
  lap_svm: { name: "LapSVM", about: "An SVM that also gives similar sentences similar scores." },
  hybrid: { name: "Hybrid", about: "Flags if either the SVM or the log-likelihood rule does." },
  rules: { name: "Rules", about: "Written patterns over what the whole report says of a finding." },
};

const RATES =
  "Sensitivity is the share of positive reports that are flagged. PPV is the share of flags that are right.";
const REASONS = 3;
const LIST = new Intl.ListFormat("en-GB");

interface Opinion {
  method: MethodFigures;
  assessment: Assessment;
}

interface Compared {
  text: string;
  topic: Topic;
  comparison: Comparison;
}

const nameOf = ({ method }: Opinion): string => APPROACHES[method.approach].name;
const positives = ({ assessment }: Opinion): Evidence[] =>
  assessment.evidence.filter(({ label }) => label === "positive");

function card(opinion: Opinion): HTMLElement {
  const { method, assessment } = opinion;
  const { sensitivity, ppv } = method.held_out;
  return el(
    "li",
    { class: "panel method", "data-approach": method.approach, "data-verdict": assessment.verdict },
    el("div", { class: "verdict-head" }, el("h3", {}, nameOf(opinion)), verdictBadge(assessment.verdict)),
    el("p", {}, APPROACHES[method.approach].about),
    el("p", { class: "aside" }, `Sensitivity ${percent(sensitivity)}, PPV ${percent(ppv)}`),
  );
}

function summary(opinions: Opinion[]): string {
  const flagging = opinions.filter(({ assessment }) => assessment.verdict === "flagged");
  if (flagging.length === 0) return "They agree on the report: no method flags it.";
  if (flagging.length === opinions.length) return "They agree on the report: every method flags it.";
  const others = opinions.filter((opinion) => !flagging.includes(opinion));
  return `They disagree. Flagged by ${LIST.format(flagging.map(nameOf))}, but not by ${LIST.format(others.map(nameOf))}.`;
}

/** Each sentence that any method calls positive, with who does and on what terms. */
function contested(text: string, opinions: Opinion[]): HTMLElement[] {
  const sentences = new Map(opinions.flatMap(positives).map((evidence) => [evidence.start, evidence]));
  const entry = (sentence: Evidence): HTMLElement => {
    const votes = opinions.map((opinion) => ({
      name: nameOf(opinion),
      evidence: positives(opinion).find(({ start }) => start === sentence.start),
    }));
    const reason = ({ name, evidence }: (typeof votes)[number]): Child[] => {
      if (!evidence) return [];
      const terms = (evidence.why?.terms ?? []).filter(({ weight }) => weight > 0).slice(0, REASONS);
      return [el("dt", {}, icon("flag"), name), el("dd", {}, terms.map(({ term }) => term).join(", "))];
    };
    const silent = votes.filter(({ evidence }) => !evidence).map(({ name }) => name);
    return el(
      "li",
      {},
      el("p", {}, el("q", {}, quote(text, sentence))),
      el("dl", { class: "votes" }, ...votes.flatMap(reason)),
      silent.length > 0 && el("p", { class: "aside" }, `Not positive for ${LIST.format(silent)}.`),
    );
  };
  return [...sentences.values()].sort((a, b) => a.start - b.start).map(entry);
}

function caveats({ figures: { methods, unlabelled } }: Topic): string {
  const has = (wanted: Approach): boolean => methods.some(({ approach }) => approach === wanted);
  const lapSvm = methods.find(({ approach }) => approach === "lap_svm");
  const intrinsic = lapSvm?.settings.find(([name]) => name === "gamma_i")?.[1];
  return [
    has("rules") &&
      "The rules and keywords were written, not learnt: on reports that their writer saw, their figures flatter them.",
    unlabelled === 0 && "This LapSVM had no unlabelled reports, so its graph joins labelled sentences only.",
    intrinsic === 0 && "Cross-validation turned its graph off.",
  ]
    .filter(Boolean)
    .join(" ");
}

function mount({ course, syllabus, editor, topic }: PartContext): MountedPart {
  const cards = el("ul", { class: "methods" });
  const verdict = el("p", { class: "agreement" });
  const sentences = el("ol", { class: "entries", translate: "no" });
  const source = el("p", { class: "aside" });
  const ratios = new RatioTable();

  async function compare(): Promise<Compared | string> {
    const [{ text }, asked] = [editor.box, topic()];
    if (!text.trim()) return NO_TEXT;
    return { text, topic: asked, comparison: await course.ask("compare", asked.condition.name, text) };
  }

  function show({ text, topic, comparison }: Compared): void {
    const opinions = topic.figures.methods.flatMap((method, at) => {
      const assessment = comparison.assessments[at];
      return assessment ? [{ method, assessment }] : [];
    });
    fill(cards, ...opinions.map(card));
    verdict.textContent = summary(opinions);
    fill(sentences, ...contested(text, opinions));
    source.textContent = `${provenance(syllabus, topic.figures)} ${caveats(topic)}`;
    ratios.show(topic.figures, comparison.ratios);
    editor.box.highlight(opinions.flatMap(positives));
    announce(verdict.textContent);
  }

  const sides = panel("Where they disagree", verdict, sentences);
  const result = awaited(
    el("div", { class: "stack" }, cards, el("p", { class: "aside" }, RATES), sides, ratios.element, source),
    compare,
    show,
  );
  return editor.beside(result);
}

export const methodsPart: Part = {
  name: "Methods",
  minutes: 6,
  title: "Several ways to decide",
  lead: "These methods come from two studies: Garla and others (2013) on liver lesions, and Martinez and others (2015) on fungal disease. Here each judges the same report. Try the “Explained” example.",
  questions: [
    [
      "In the “Explained” example, the report calls the lesion benign. Why do some methods still flag it?",
      "They judge each sentence alone, and the first one reads like many positive ones. Only the rules link it to the later sentence that explains it. The Report view’s model learns from words and rules together.",
    ],
    [
      "The hybrid flags when either of two methods does. What does that do to sensitivity, and to false alarms?",
      "Neither can fall: it keeps every flag of both, right or wrong. That suits screening, where a miss costs more than a second look.",
    ],
  ],
  mount,
};
