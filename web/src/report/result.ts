import type { Assessment, Condition, Fact, Screening, Span } from "#core";
import { factWords } from "../ui/facts";

/** A screening with the text and the conditions that it came from, which may since have changed. */
export interface Result {
  text: string;
  screening: Screening;
  conditions: readonly Condition[];
}

/** One condition's part of a result. */
export interface Finding {
  text: string;
  condition: Condition;
  assessment: Assessment;
}

const LONGEST_QUOTE = 400;
const FACT_ORDER: Fact["kind"][] = ["size", "change", "category", "advice"];

/** Flags come first, so that none is ever out of sight below the rest. */
export function findingsOf({ text, screening, conditions }: Result): Finding[] {
  const rank = ({ verdict }: Assessment): number => (verdict === "flagged" ? 0 : 1);
  return screening.assessments
    .toSorted((a, b) => rank(a) - rank(b))
    .flatMap((assessment) => {
      const condition = conditions.find(({ name }) => name === assessment.condition);
      return condition ? [{ text, condition, assessment }] : [];
    });
}

/** The words of a span on one line, cut short if they run on. */
export function quote(text: string, { start, end }: Span): string {
  const words = text.slice(start, Math.min(end, start + LONGEST_QUOTE)).replace(/\s+/g, " ");
  return end - start > LONGEST_QUOTE ? `${words}…` : words;
}

/** The facts by heading. A value that the report repeats is listed once, with its first place. */
export function groupedFacts({ verdict, facts }: Assessment): Map<string, Map<string, Span>> {
  const groups = new Map<string, Map<string, Span>>();
  // A lone "Stable" under "Nothing flagged" would read as stable disease.
  if (verdict !== "flagged" && facts.every(({ kind }) => kind === "change")) return groups;
  for (const fact of facts.toSorted((a, b) => FACT_ORDER.indexOf(a.kind) - FACT_ORDER.indexOf(b.kind))) {
    const { heading, value } = factWords(fact);
    const values = groups.get(heading) ?? new Map<string, Span>();
    if (!values.has(value)) values.set(value, fact);
    groups.set(heading, values);
  }
  return groups;
}
