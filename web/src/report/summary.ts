// The result as plain text: to paste into a note or a message, and for a screen reader.

import type { Span } from "#core";
import { studyWords } from "../ui/facts";
import { coverageNote, VERDICT_WORDS } from "../ui/verdict";
import { criticalSentences, furtherSentences, itemsOf, type Line, MOST_ITEMS } from "./items";
import { type Answer, quote, type Result, sorted } from "./result";
import { CRITICAL, NO_ALL_CLEAR, noFlag, ownModels, quietLines, screenedFor, stepNote } from "./scope";

const verdictLine = ({ condition, assessment }: Answer): string =>
  `${condition.title}: ${VERDICT_WORDS[assessment.verdict]}`;

const lineWords = ({ parts, urgent, note }: Line): string =>
  `  - ${[...parts, urgent && "urgent", note].filter(Boolean).join(", ")}`;

const quoted = ({ text }: Result, span: Span): string => `    "${quote(text, span)}"`;

function criticalLines(result: Result): string[] {
  const sentences = criticalSentences(result).slice(0, MOST_ITEMS);
  return sentences.length > 0 ? [`${CRITICAL}:`, ...sentences.map((span) => quoted(result, span))] : [];
}

function answerLines(result: Result, answer: Answer): string[] {
  const items = itemsOf(result, answer);
  const further = furtherSentences(answer, items);
  const notes = [stepNote(result, answer), coverageNote(answer.assessment, answer.condition)];
  return [
    verdictLine(answer),
    ...items.flatMap(({ span, lines }) => [...lines.map(lineWords), quoted(result, span)]),
    ...further.slice(0, MOST_ITEMS).map((span) => `  Also: "${quote(result.text, span)}"`),
    ...(further.length > MOST_ITEMS ? [`  And ${further.length - MOST_ITEMS} more sentences.`] : []),
    ...notes.flatMap((note) => (note ? [`  ${note}`] : [])),
  ];
}

const restLines = (quiet: Answer[]): string[] =>
  quietLines(quiet).map(({ words, conditions }) => `${words}: ${conditions}.`);

export function summary(result: Result): string {
  const study = studyWords(result.screening.study);
  const { leading, quiet } = sorted(result);
  const conditions = result.answers.map(({ condition }) => condition);
  const paragraphs = [
    [`radsift screening summary${study && ` (${study})`}`],
    criticalLines(result),
    ...leading.map((answer) => answerLines(result, answer)),
    [...restLines(quiet), leading.length === 0 && noFlag(result).note],
    [`${NO_ALL_CLEAR} ${screenedFor(conditions)}`, ownModels(conditions)],
    ["From a screening aid that has not been clinically validated. Always read the report."],
  ];
  return paragraphs.flatMap((lines) => lines.filter(Boolean).join("\n") || []).join("\n\n");
}

/** The verdicts alone. */
export function spokenSummary(result: Result): string {
  const { leading, quiet } = sorted(result);
  const critical = criticalSentences(result).length > 0 ? [CRITICAL] : [];
  const flags = [...critical, ...leading.map(verdictLine)].map((words) => `${words}.`);
  return [...flags, ...restLines(quiet), NO_ALL_CLEAR].join(" ");
}
