// "Why?" in plain sentences. The core gives the reasons, and they are only put into words here.

import type { Ground, Label, Reason, Span } from "#core";
import { type Child, el } from "../ui/dom";
import { findingName } from "../ui/facts";
import { coverageNote } from "../ui/verdict";
import { capitalised, lowered } from "../ui/words";
import { type Answer, isAdvice, quote } from "./result";

const MOST_REASONS = 4;
/** The most telling first. */
const GROUNDS: Ground[] = ["stated", "unexplained", "explained", "harmless", "denied", "wording"];

/** The most telling reason for each finding. */
function reasonsOn(side: Label, { assessment }: Answer): Reason[] {
  const all = assessment.evidence.flatMap(({ label, why }) => (label === side ? (why?.reasons ?? []) : []));
  const seen = new Set<string>();
  return all
    .toSorted((a, b) => GROUNDS.indexOf(a.ground) - GROUNDS.indexOf(b.ground))
    .filter(({ finding, start }) => {
      const keys = [`words ${start}`, ...(typeof finding === "number" ? [`finding ${finding}`] : [])];
      const isNew = keys.every((key) => !seen.has(key));
      for (const key of keys) seen.add(key);
      return isNew;
    });
}

/** A quotation inside a sentence, without the marks and words that joined it to its own. */
function words(text: string, span: Span): HTMLElement {
  return el("q", {}, quote(text, span).replace(/^[\s,;:]*((and|with|but) )?|[\s,;:.]+$/g, ""));
}

function forFlag(answer: Answer, reason: Reason): HTMLElement {
  const { text, assessment } = answer;
  const { ground, description, other } = reason;
  const finding = assessment.findings.find(({ id }) => typeof id === "number" && id === reason.finding);
  const name = finding && !isAdvice(answer) && findingName(finding);
  return el(
    "p",
    {},
    name && el("strong", {}, `${capitalised(name)}. `),
    "The report says ",
    words(text, reason),
    description
      ? `. That counts for the flag: ${lowered(description)}.`
      : ". No rule flags that, but its wording is like that of reports which should be flagged.",
    ground === "unexplained" && " Nothing else in the report accounts for it.",
    ...(other ? [" The words ", words(text, other), " may explain it, so check them."] : []),
  );
}

function againstFlag({ text }: Answer, reason: Reason): HTMLElement {
  const { ground, description, other } = reason;
  const because = description ? `: ${lowered(description)}.` : ".";
  if (other) {
    const explains = [words(text, other), " with ", words(text, reason)];
    return el("p", {}, "The report accounts for ", ...explains, `. That counts against a flag${because}`);
  }
  const weight =
    ground === "harmless" ? `That is no reason to flag${because}` : "That counts against a flag.";
  return el("p", {}, "The report says ", words(text, reason), `. ${weight}`);
}

/** A few sentences on why the verdict is what it is. Without a flag, they begin by saying so. */
export function plainReasons(answer: Answer): Child[] {
  const { assessment, condition } = answer;
  if (assessment.verdict === "not_assessed") {
    return [el("p", {}, `No verdict can be given. ${coverageNote(assessment, condition)}`)];
  }
  const isFlagged = assessment.verdict === "flagged";
  const reasons = reasonsOn(isFlagged ? "positive" : "negative", answer);
  return [
    !isFlagged && el("p", {}, "No sentence gave enough reason to flag."),
    ...reasons.slice(0, MOST_REASONS).map((reason) => (isFlagged ? forFlag : againstFlag)(answer, reason)),
    reasons.length > MOST_REASONS && el("p", { class: "muted" }, "The other sentences are listed below."),
  ];
}
