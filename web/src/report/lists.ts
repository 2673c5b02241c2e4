// Lists of the report's sentences. Choosing one shows it in the report.

import type { Span } from "#core";
import { button } from "../ui/controls";
import { type Child, el } from "../ui/dom";
import { type Item, type Line, MOST_ITEMS, quoteOnly } from "./items";
import { quote } from "./result";

/** Shows a span in the report. */
export type Reveal = (span: Span) => void;

/** A list that shows its `first` entries and folds the rest. Paper has them all. */
export function foldedList<T>(
  entries: T[],
  first: number,
  draw: (entry: T) => Child,
): HTMLElement | undefined {
  if (entries.length === 0) return undefined;
  const rows = entries.slice(0, MOST_ITEMS).map((entry) => el("li", {}, draw(entry)));
  if (entries.length > MOST_ITEMS) rows.push(el("li", { class: "muted" }, "There are more in the report."));
  const folded = rows.slice(first);
  for (const row of folded) row.classList.add("folded");
  const unfold = (): void => {
    for (const row of folded) row.classList.remove("folded");
    opener.remove();
    folded[0]?.querySelector("button")?.focus();
  };
  const more = entries.length > MOST_ITEMS ? "more" : `${folded.length} more`;
  const opener = el("li", { class: "unfold" }, button(`Show ${more}`, unfold, { kind: "quiet" }));
  return el("ul", { class: "evidence" }, ...rows, folded.length > 0 && opener);
}

function lineElement({ parts, urgent, note }: Line): HTMLElement {
  return el(
    "span",
    { class: "line" },
    el("strong", {}, parts.join(" · ")),
    urgent && " ",
    urgent && el("span", { class: "urgent" }, "Urgent"),
    note && el("span", { class: "note" }, ` ${note}`),
  );
}

/** A sentence in the report's own words, under what was read in it. */
export function itemButton(text: string, { span, lines }: Item, reveal: Reveal): HTMLElement {
  return el(
    "button",
    { type: "button", class: "sentence", onclick: () => reveal(span) },
    ...lines.slice(0, MOST_ITEMS).flatMap((line) => [lineElement(line), " "]),
    el("q", {}, quote(text, span)),
  );
}

export function sentenceList(text: string, spans: Span[], first: number, reveal: Reveal): Child {
  return foldedList(spans, first, (span) => itemButton(text, quoteOnly(span), reveal));
}
