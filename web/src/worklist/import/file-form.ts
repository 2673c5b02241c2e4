// Shows how files were read, asks what the reader could not tell, and lets the user change either.

import type { Column, ColumnRole, DateOrder, DateQuestion, FileNote, TableSummary } from "#core";
import { button } from "../../ui/controls";
import { type Child, el } from "../../ui/dom";
import { errorNotice, notice } from "../../ui/notice";
import { labelled, select } from "../controls";
import { dateWords } from "../words";
import { hasQuestion, type Source } from "./importer";

const ROLE_WORDS: Record<ColumnRole, string> = {
  ignore: "Shown, not screened",
  id: "Report id",
  patient: "Patient id",
  authority: "Issuer of the patient id",
  date: "Date of the study",
  exam: "Study description",
  text: "Report text",
  indication: "Text: history",
  technique: "Text: technique",
  comparison: "Text: comparison",
  findings: "Text: findings",
  impression: "Text: impression",
  recommendation: "Text: recommendation",
  addendum: "Text: addendum",
  line: "Line number",
  status: "Report status",
  issued: "When this version was signed",
  label: "Training label",
};

const ORDER_WORDS: Record<DateOrder, string> = { day_first: "Day first", month_first: "Month first" };

/** One file's part of the form. It writes the user's answers into `source`. */
export function fileSection(note: FileNote, source: Source, remove: () => void): HTMLElement {
  const { error } = note;
  const asked = error?.kind === "unfamiliar_text" ? error.detail - 1 : undefined;
  const leaveOut = button("Leave out", remove, { kind: "quiet" });
  leaveOut.ariaLabel = `Leave out ${note.name}`;
  const order = note.tables.find((table) => table.dateOrder)?.dateOrder;
  // A sheet that stopped the reader is the last one.
  const askedIn = (table: TableSummary): number | undefined =>
    table === note.tables.at(-1) ? asked : undefined;
  return el(
    "li",
    { class: "stack file" },
    el("div", { class: "row" }, el("h3", {}, note.name), el("div", { class: "actions" }, leaveOut)),
    ...(error?.kind === "ambiguous_dates"
      ? [dateQuestion(error.detail, source)]
      : [problem(note), ...note.tables.map((table) => reading(table, note, source, askedIn(table)))]),
    order &&
      labelled(
        "Order of dates",
        select(ORDER_WORDS, order, (dateOrder) => setOrder(source, dateOrder)),
      ),
  );
}

function setOrder(source: Source, dateOrder: DateOrder): void {
  source.options = { ...source.options, dateOrder };
}

function problem(note: FileNote): Child {
  if (!note.problem) return undefined;
  if (!hasQuestion(note)) return errorNotice("This file was not read, or not to its end.", note.problem);
  const question =
    note.error?.kind === "no_text_column"
      ? "Which column holds the report text? None has a usual name."
      : "One column has an unfamiliar name and may hold report text. What is it?";
  return notice("info", el("strong", {}, question));
}

let questionsAsked = 0;

function dateQuestion({ written, dayFirst, monthFirst }: DateQuestion, source: Source): HTMLElement {
  const name = `date-order-${++questionsAsked}`;
  const choice = (order: DateOrder, date: string): HTMLElement =>
    el(
      "label",
      { class: "row" },
      el("input", { type: "radio", name, required: true, onchange: () => setOrder(source, order) }),
      `${dateWords(date)} (${ORDER_WORDS[order].toLowerCase()})`,
    );
  const legend = el("legend", {}, `Which day is ${written}? No date in these files settles it.`);
  return notice(
    "info",
    el("fieldset", {}, legend, choice("day_first", dayFirst), choice("month_first", monthFirst)),
  );
}

function reading(
  table: TableSummary,
  note: FileNote,
  source: Source,
  asked: number | undefined,
): HTMLElement {
  const row = (column: Column, at: number): HTMLElement => {
    const isUnique = table.columns.filter(({ name }) => name === column.name).length === 1;
    const name = isUnique ? column.name : String(at + 1);
    const role = select(ROLE_WORDS, at === asked ? undefined : column.role, (chosen) => {
      const others = source.options.columns?.filter(([other]) => other !== name) ?? [];
      source.options = { ...source.options, columns: [...others, [name, chosen]] };
    });
    role.ariaLabel = `Read ${column.name} as`;
    return el(
      "tr",
      { "data-role": column.role },
      el("th", { scope: "row" }, column.name),
      el("td", { class: "muted sample", translate: "no" }, column.sample),
      el("td", {}, role),
    );
  };
  const caption = [
    table.file !== note.name && table.file,
    !table.used && !note.error && "Not read, because it has no column of report text",
    (table.headerRow ?? 1) > 1 && `The column names are in row ${table.headerRow}`,
  ].filter(Boolean);
  return el(
    "table",
    { class: "table reading" },
    caption.length > 0 && el("caption", { class: "muted" }, caption.join(". ")),
    el(
      "thead",
      {},
      el("tr", {}, ...["Column", "First value", "Read as"].map((name) => el("th", { scope: "col" }, name))),
    ),
    el("tbody", {}, ...table.columns.map(row)),
  );
}
