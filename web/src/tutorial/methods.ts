// Part 2: the papers' methods side by side.

import type { Approach, Comparison, MethodFigures, Opinion, Vote } from "#core";
import { quote } from "../report/result";
import { type Child, el, fill } from "../ui/dom";
import { icon } from "../ui/icon";
import { announce } from "../ui/notice";
import { verdictBadge } from "../ui/verdict";
import { listed } from "../ui/words";
import { type Awaiting, awaited, type MountedPart } from "./content";
import { percent, provenance } from "./figures";
import type { Part, PartContext, Topic } from "./part";
import { RatioRule, type Setting } from "./ratios";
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
  "Sensitivity is the share of positive reports that are flagged. PPV is the share of flags that are right. The hybrid’s verdict follows the slider, but its figures were measured with a threshold tuned in each fold.";
const REASONS = 3;

type Judgement = Opinion & MethodFigures;

interface Compared {
  text: string;
  topic: Topic;
  setting: Setting;
  comparison: Comparison;
}

const nameOf = ({ approach }: Judgement): string => APPROACHES[approach].name;

/** Only the rule was measured at every position of the slider. */
function rates({ approach, held_out }: Judgement, { cut }: Setting): string {
  const { sensitivity, ppv } = approach === "log_likelihood" ? cut.agreement : held_out;
  const lead = approach === "hybrid" ? "As tuned: sensitivity" : "Sensitivity";
  return `${lead} ${percent(sensitivity)}, PPV ${percent(ppv)}`;
}

function card(opinion: Judgement, setting: Setting): HTMLElement {
  const { approach, verdict } = opinion;
  return el(
    "li",
    { class: "panel method", "data-approach": approach, "data-verdict": verdict },
    el("div", { class: "verdict-head" }, el("h3", {}, nameOf(opinion)), verdictBadge(verdict)),
    el("p", {}, APPROACHES[approach].about),
    el("p", { class: "aside" }, rates(opinion, setting)),
  );
}

function summary(opinions: Judgement[]): string {
  const flagging = opinions.filter(({ verdict }) => verdict === "flagged");
  if (flagging.length === 0) return "They agree on the report: no method flags it.";
  if (flagging.length === opinions.length) return "They agree on the report: every method flags it.";
  const others = opinions.filter((opinion) => !flagging.includes(opinion));
  return `They disagree. Flagged by ${listed(flagging.map(nameOf))}, but not by ${listed(others.map(nameOf))}.`;
}

/** Each sentence that any method calls positive, with who does and on what terms. */
function contested(text: string, opinions: Judgement[]): HTMLElement[] {
  const sentences = new Map(opinions.flatMap(({ votes }) => votes).map((vote) => [vote.start, vote]));
  const entry = (sentence: Vote): HTMLElement => {
    const votes = opinions.map((opinion) => ({
      name: nameOf(opinion),
      vote: opinion.votes.find(({ start }) => start === sentence.start),
    }));
    const reason = ({ name, vote }: (typeof votes)[number]): Child[] => {
      if (!vote) return [];
      return [el("dt", {}, icon("flag"), name), el("dd", {}, vote.terms.slice(0, REASONS).join(", "))];
    };
    const silent = votes.filter(({ vote }) => !vote).map(({ name }) => name);
    return el(
      "li",
      {},
      el("p", {}, el("q", {}, quote(text, sentence))),
      el("dl", { class: "votes" }, ...votes.flatMap(reason)),
      silent.length > 0 && el("p", { class: "aside" }, `Not positive for ${listed(silent)}.`),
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
  const ratios = new RatioRule(() => result.ask());

  async function compare(): Promise<Compared | string> {
    const [{ text }, asked] = [editor.box, topic()];
    if (!text.trim()) return NO_TEXT;
    const setting = ratios.setting(asked.figures);
    const comparison = await course.ask("compare", asked.condition.name, text, setting.cut.threshold);
    return { text, topic: asked, setting, comparison };
  }

  function show({ text, topic, setting, comparison }: Compared): void {
    const opinions = topic.figures.methods.flatMap((method, at) => {
      const opinion = comparison.opinions[at];
      return opinion ? [{ ...method, ...opinion }] : [];
    });
    fill(cards, ...opinions.map((opinion) => card(opinion, setting)));
    verdict.textContent = summary(opinions);
    fill(sentences, ...contested(text, opinions));
    source.textContent = `${provenance(syllabus, topic)} ${caveats(topic)}`;
    ratios.show(setting, comparison.ratios);
    editor.box.highlight(
      opinions.flatMap(({ votes }) => votes.map((vote) => ({ ...vote, label: "positive" }))),
    );
    announce(verdict.textContent);
  }

  const sides = el("div", { class: "panel tutorial-body" }, verdict, sentences);
  const result: Awaiting = awaited(
    el(
      "div",
      { class: "stack" },
      cards,
      ratios.control,
      sides,
      ratios.table,
      el("p", { class: "aside" }, RATES),
      source,
    ),
    compare,
    show,
  );
  return editor.beside(result);
}

export const methodsPart: Part = {
  name: "Methods",
  minutes: 6,
  title: "Several ways to decide",
  lead: "These methods come from two studies: Garla and others (2013) on liver lesions, and Martinez and others (2015) on fungal disease. Here each judges the same report. Try the “Explained” example, and then raise the threshold.",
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
