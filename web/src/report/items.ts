// What the summary lists under each flag. The screen and the copied summary both draw these.

import type { Assessment, Evidence, Span, Step } from "#core";
import { findingFacts, findingName } from "../ui/facts";
import { stepWords } from "../ui/steps";
import { lowered } from "../ui/words";
import { type Answer, isAdvice, quote, type Result } from "./result";

/** The most items that are listed in one place. A report has a few; a pasted archive has thousands. */
export const MOST_ITEMS = 200;

/** One finding or step. */
export interface Line {
  /** Its facts, or what is to be done. */
  parts: string[];
  urgent?: boolean;
  /** A step's condition, and the finding that it is for. */
  note?: string;
}

/** A sentence of the report, with the findings or steps that were read in it. */
export interface Item {
  span: Span;
  lines: Line[];
}

export const quoteOnly = (span: Span): Item => ({ span, lines: [] });

const holds = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.start < outer.end;
const inTextOrder = <T extends Span>(spans: T[]): T[] => spans.toSorted((a, b) => a.start - b.start);
const reasonsToFlag = ({ assessment }: Answer): Evidence[] =>
  assessment.evidence.filter(({ label }) => label === "positive");

/** One item for each sentence, in which a line that would be repeated is given once. */
function bySentence(read: [Span, Line][]): Item[] {
  const items = new Map<number, Item>();
  for (const [span, line] of read) {
    const item = items.get(span.start) ?? { span, lines: [] };
    const isNew = item.lines.every((other) => JSON.stringify(other) !== JSON.stringify(line));
    if (isNew && line.parts.length > 0) item.lines.push(line);
    items.set(span.start, item);
  }
  return [...items.values()];
}

function stepLine({ text, answers }: Result, step: Step): Line {
  const findings = answers.flatMap((answer) => (isAdvice(answer) ? [] : answer.assessment.findings));
  const finding = typeof step.finding === "number" && findings.find(({ id }) => id === step.finding);
  const name = finding && findingName(finding);
  const notes = [step.condition && lowered(quote(text, step.condition)), name && `for: ${name}`];
  return { parts: [stepWords(step)], urgent: step.urgent, note: notes.filter(Boolean).join("; ") };
}

/** The sentences in which the report marks a result as critical, urgent or unexpected. */
export function criticalSentences({ answers }: Result): Span[] {
  return inTextOrder(answers.filter(isAdvice).flatMap(reasonsToFlag)).filter(({ why }) => why?.critical);
}

/** One past the limit, so that a list can tell that there are more. */
const firstOf = <T extends Span>(all: T[]): T[] => inTextOrder(all).slice(0, MOST_ITEMS + 1);

/** A finding that has only a site to its name is just quoted, once another line has said that site. */
function findingItems({ findings }: Assessment): Item[] {
  const read = firstOf(findings).map((one): [Span, Line] => [one, { parts: findingFacts(one) }]);
  const said = new Set(read.flatMap(([, { parts }]) => (parts.length > 1 ? [parts[0]] : [])));
  for (const [, line] of read.filter(([, { parts }]) => parts.length === 1)) {
    const [site] = line.parts;
    if (said.has(site)) line.parts = [];
    said.add(site);
  }
  return bySentence(read).toSorted((a, b) => Number(a.lines.length === 0) - Number(b.lines.length === 0));
}

/** The steps, and then any advice in which no step was read. A critical result has its own place. */
function adviceItems(result: Result, answer: Answer): Item[] {
  const reasons = reasonsToFlag(answer);
  const sentenceOf = (step: Step): Span => reasons.find((sentence) => holds(sentence, step)) ?? step;
  const steps = firstOf(result.screening.steps);
  const items = bySentence(steps.map((step) => [sentenceOf(step), stepLine(result, step)]));
  return [...items, ...firstOf(furtherSentences(answer, items)).map(quoteOnly)];
}

/** What a flag lists. One with no finding, as from a model without rules, lists its sentences. */
export function itemsOf(result: Result, answer: Answer): Item[] {
  if (isAdvice(answer)) return adviceItems(result, answer);
  const items = findingItems(answer.assessment);
  const reasons = reasonsToFlag(answer);
  if (items.length === 0) return firstOf(reasons).map(quoteOnly);
  // A finding is quoted where it is first described, but the diagnosis is often in the impression.
  const isStep = (sentence: Span): boolean => result.screening.steps.some((step) => holds(sentence, step));
  const strongest = reasons.slice(0, MOST_ITEMS).find((sentence) => !isStep(sentence));
  const isUnquoted = strongest && items.every(({ span }) => span.start !== strongest.start);
  return isUnquoted ? [...items, quoteOnly(strongest)] : items;
}

/** The reasons to flag that no item quotes, in text order. */
export function furtherSentences(answer: Answer, items: Item[]): Span[] {
  const quoted = new Set(items.map(({ span }) => span.start));
  const isQuoted = ({ start, why }: Evidence): boolean =>
    quoted.has(start) || (isAdvice(answer) && Boolean(why?.critical));
  return inTextOrder(reasonsToFlag(answer).filter((sentence) => !isQuoted(sentence)));
}
