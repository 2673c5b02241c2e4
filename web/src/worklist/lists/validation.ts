// The record of a validation on labelled reports, on screen and on paper.

import type { Condition, Heading, Share, ValidatedCondition, Validation } from "#core";
import { type Child, el, tableHead } from "../../ui/dom";
import { counted, figure } from "../../ui/words";
import { linkButton } from "../controls";
import { isoDate, today } from "../days";
import type { Place } from "../session";
import { printButton, sheet } from "../sheet";
import { dateWords, percent, provenanceWords } from "../words";

/** The most disagreements of one kind, and the most files, that fit the printed page. */
const PRINTED = 12;

const METHOD =
  "Recall is the share of the reports labelled yes that are flagged; precision, the share of the flagged that are labelled yes. In brackets are Wilson's 95% intervals, which take the reports as independent. “Not assessed” counts as not flagged, and reviews change nothing here. The figures are too good if a model was trained on these reports.";

function shareCell({ hits, total, ...interval }: Share): HTMLElement {
  if (total === 0) return el("td", {}, "–");
  const [value, low, high] = [hits / total, interval.low, interval.high].map(percent);
  return el(
    "td",
    {},
    el("strong", {}, value),
    ` (${low} to ${high})`,
    el("small", {}, `${figure(hits)} of ${figure(total)}`),
  );
}

function table(agreements: ValidatedCondition[], title: (at: number) => string): HTMLElement {
  const row = ({ condition, labelled, unreadable, recall, precision }: ValidatedCondition): HTMLElement =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, title(condition)),
      el(
        "td",
        {},
        figure(labelled),
        unreadable > 0 && el("small", {}, `${figure(unreadable)} more left out: not yes or no`),
      ),
      shareCell(recall),
      shareCell(precision),
    );
  return el(
    "table",
    { class: "table agreement" },
    tableHead(["Condition", "Labelled", "Recall", "Precision"]),
    el("tbody", {}, ...agreements.map(row)),
  );
}

/** The first of `total` things, between commas. */
function series(shown: Child[], total: number): Child[] {
  const more = total - shown.length;
  return [...shown.flatMap((own, at) => [at > 0 && ", ", own]), more > 0 && ` and ${figure(more)} more`];
}

/** With no way to `open` a report, it is for paper. */
function body(
  validation: Validation,
  conditions: readonly Condition[],
  open?: (place: Place) => void,
): HTMLElement {
  const title = (at: number): string => conditions[at]?.title ?? "";
  const line = (condition: number, words: string, reports: Heading[], { hits, total }: Share): Child => {
    const name = ({ id, report }: Heading): Child =>
      open ? linkButton(id, () => open({ report, condition })) : id;
    const shown = reports.slice(0, open ? undefined : PRINTED).map(name);
    return (
      hits < total &&
      el(
        "p",
        { translate: "no" },
        el("strong", {}, `${title(condition)}, ${words}: `),
        ...series(shown, total - hits),
      )
    );
  };
  const disagreements = validation.conditions.flatMap((own) => [
    line(own.condition, "missed", own.missed, own.recall),
    line(own.condition, "false alarms", own.falseAlarms, own.precision),
  ]);
  const { files, provenance } = validation;
  return el(
    "div",
    { class: "stack chart-body" },
    el(
      "p",
      {},
      `${dateWords(isoDate(today()))} · ${counted(files.length, "file")}: `,
      ...series(files.slice(0, PRINTED), files.length),
    ),
    validation.conditions.length > 0
      ? table(validation.conditions, title)
      : el("p", {}, "Say above which condition the labels are for."),
    disagreements.some(Boolean) && el("h3", {}, "Disagreements"),
    ...disagreements,
    el("p", { class: "muted small-print" }, `${METHOD} ${provenanceWords(provenance)}`),
  );
}

/** `generalField` asks which condition a column such as "Label" is for. */
export function validationRecord(
  validation: Validation,
  conditions: readonly Condition[],
  generalField: HTMLElement,
  open: (place: Place) => void,
): HTMLElement {
  const title = "Validation on your labelled reports";
  const actions = [
    validation.hasGeneralColumn && generalField,
    printButton(title, () => body(validation, conditions)),
  ];
  return sheet("Validation", title, actions, body(validation, conditions, open));
}
