// Shows the working that the core recorded while it scored each sentence. Nothing is recomputed here.

import type { ConceptNote, Evidence, RuleFired, TermWeight } from "#core";
import { type Child, el } from "../ui/dom";
import { lowered } from "../ui/words";
import { foldedList, type Reveal } from "./lists";
import { type Answer, quote } from "./result";

export function conceptItem(text: string, read: ConceptNote): HTMLElement {
  const cues = read.cues.map((cue) => `“${quote(text, cue)}”`).join(", ");
  const assertion = read.assertions.join(", ") + (cues && ` by ${cues}`);
  const [words, name] = [quote(text, read), read.concept.replaceAll("_", " ")];
  return el(
    "li",
    { class: "chip" },
    words,
    words.toLowerCase() !== name && el("span", { class: "muted" }, ` (${name})`),
    read.assertions.length > 0 && el("strong", {}, ` ${assertion}`),
  );
}

export function ruleItem(text: string, { name, description, overruled_by }: RuleFired): HTMLElement {
  const overruled =
    overruled_by && el("span", { class: "muted" }, ` Overruled by “${quote(text, overruled_by)}”`);
  return el("li", {}, description, " ", el("code", { class: "muted" }, name), overruled);
}

export const signed = (weight: number): string => `${weight > 0 ? "+" : "−"}${Math.abs(weight).toFixed(2)}`;

function termItem({ term, weight }: TermWeight, heaviest: number): HTMLElement {
  const bar = el("span", { class: "weight-bar", "data-towards": weight > 0 ? "flag" : "against" });
  bar.style.width = `${(50 * Math.abs(weight)) / heaviest}%`;
  return el(
    "li",
    { class: "weight" },
    el("span", {}, term),
    el("span", {}, bar),
    el("span", {}, signed(weight)),
  );
}

const MOST_ITEMS = 30;

function part<T>(heading: string, items: T[], draw: (item: T) => HTMLElement): Child[] {
  if (items.length === 0) return [];
  const more =
    items.length > MOST_ITEMS && el("li", { class: "muted" }, `and ${items.length - MOST_ITEMS} more`);
  return [el("dt", {}, heading), el("dd", {}, el("ul", {}, ...items.slice(0, MOST_ITEMS).map(draw), more))];
}

const FIRST_SENTENCES = 6;

function sentenceWorking(text: string, sentence: Evidence, reveal: Reveal): HTMLElement {
  const { concepts = [], rules = [], terms = [] } = sentence.why ?? {};
  const heaviest = Math.max(...terms.map(({ weight }) => Math.abs(weight)));
  const parts = [
    ...part("Concepts", concepts, (read) => conceptItem(text, read)),
    ...part("Rules", rules, (rule) => ruleItem(text, rule)),
    ...part("Weights", terms, (term) => termItem(term, heaviest)),
  ];
  return el(
    "div",
    { class: "working", "data-side": sentence.label },
    el(
      "button",
      { type: "button", class: "sentence", onclick: () => reveal(sentence) },
      el("span", { class: "side" }, sentence.label === "positive" ? "For" : "Against"),
      " ",
      el("q", {}, quote(text, sentence)),
      el("span", { class: "muted" }, ` Score ${sentence.score.toFixed(2)}`),
    ),
    parts.length > 0 && el("dl", {}, ...parts),
  );
}

/** The level under "Why?": the score, and each sentence's concepts, rules and weights. */
export function workings({ text, condition, assessment }: Answer, reveal: Reveal): Child[] {
  const { verdict, score, evidence } = assessment;
  const notes = [
    verdict !== "not_assessed" &&
      `The report scores ${score.toFixed(2)} out of 1; this model flags above ${condition.card.threshold.toFixed(2)}.`,
    condition.definition && `A flag means: ${lowered(condition.definition)}`,
    evidence.length === 0
      ? "No sentence counted for or against it."
      : "A positive weight pushes a sentence towards a flag.",
  ];
  return [
    el("p", { class: "muted" }, notes.filter(Boolean).join(" ")),
    foldedList(evidence, FIRST_SENTENCES, (sentence) => sentenceWorking(text, sentence, reveal)),
  ];
}
