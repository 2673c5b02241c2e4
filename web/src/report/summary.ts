import { studyWords } from "../ui/facts";
import { coverageNote, VERDICT_WORDS } from "../ui/verdict";
import { type Finding, findingsOf, groupedFacts, quote, type Result } from "./result";

function verdictLine({ condition, assessment }: Finding): string {
  return `${condition.title}: ${VERDICT_WORDS[assessment.verdict]}`;
}

function findingLines(finding: Finding): string[] {
  const { text, condition, assessment } = finding;
  const note = coverageNote(assessment, condition);
  const facts = [...groupedFacts(assessment)].map(
    ([heading, values]) => `${heading}: ${[...values.keys()].join(", ")}`,
  );
  const evidence = assessment.evidence.map(
    (sentence) => `${sentence.label === "positive" ? "For" : "Against"}: "${quote(text, sentence)}"`,
  );
  const details = [...(note ? [note] : []), ...facts, ...evidence];
  return [verdictLine(finding), ...details.map((line) => `  ${line}`)];
}

/** The result as plain text, to paste into a note or a message. */
export function summary(result: Result): string {
  const study = studyWords(result.screening.study);
  return [
    `radsift screening summary${study && ` (${study})`}`,
    ...findingsOf(result).map((finding) => findingLines(finding).join("\n")),
    "From a screening aid that has not been clinically validated. Always read the report.",
  ].join("\n\n");
}

/** The verdicts alone, for a screen reader. */
export function spokenSummary(result: Result): string {
  return findingsOf(result).map(verdictLine).join(". ");
}
