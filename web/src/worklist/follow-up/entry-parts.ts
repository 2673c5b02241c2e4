// The parts of an open entry.

import type { EntryDetail, EntryId, EntryRequest, Excerpted, FollowUp, Recorded } from "#core";
import { button } from "../../ui/controls";
import { type Child, el } from "../../ui/dom";
import { HighlightedReport } from "../../ui/highlighted-report";
import { notice } from "../../ui/notice";
import { capitalised, counted, dotted } from "../../ui/words";
import { detailList, linkButton } from "../controls";
import { mark, small } from "../lists/cells";
import { dateWords, examWords, NOTE_WORDS } from "../words";
import { changeWords, DOUBT_WORDS, stampWords, standingOf, stepWords } from "./words";

type Act = (request: EntryRequest) => void;

export function standingMark(entry: FollowUp): Child[] {
  const { tone, icon, words, more } = standingOf(entry);
  return [mark(tone, icon, words), more && small(more)];
}

/** What is to be done, where that stands, and the report's own words. */
export function headline({ followUp: entry, source, details }: EntryDetail): Child[] {
  const about = dotted(capitalised(entry.finding), entry.owner && `Owner: ${entry.owner}`);
  return [
    el(
      "div",
      { class: "entry-headline" },
      el("div", {}, el("h3", {}, stepWords(entry)), about && el("p", { class: "muted" }, about)),
      el("div", {}, ...standingMark(entry)),
    ),
    // Beside a later report, the marked text says the same and needs the room.
    entry.quote && !entry.doubt && el("blockquote", {}, entry.quote),
    entry.report &&
      !source &&
      notice("info", "Its report is no longer in the list. Close the entry if it was entered in error."),
    !entry.patient && notice("info", "With no patient id, no later study can close this entry."),
    detailList(details.filter(({ value }) => value !== entry.name)),
  ];
}

export function conflictNotice({ followUp, history }: EntryDetail, act: Act): Child {
  const rivals = history.filter(({ inConflict }) => inConflict);
  const choice = ({ change, stamp }: Recorded): HTMLElement => {
    const keep = button("Keep this", () => act({ kind: "change", entry: followUp.entry, change }));
    keep.ariaLabel = `Keep this: ${changeWords(change)}`;
    return el("li", { class: "row" }, el("div", {}, changeWords(change), small(stampWords(stamp))), keep);
  };
  return (
    rivals.length > 0 &&
    notice(
      "error",
      el("strong", {}, "Colleagues changed this entry differently."),
      el("ul", { class: "stack rivals" }, ...rivals.map(choice)),
    )
  );
}

export function doubtNotice({ followUp: { doubt }, later }: EntryDetail): Child {
  if (!doubt || !later) return undefined;
  const study = dotted(examWords(later.heading), dateWords(later.heading.date));
  return notice("info", el("strong", {}, `Does this report settle it? ${study}.`), " ", DOUBT_WORDS[doubt]);
}

export function historyList({ history }: EntryDetail, act: Act): Child {
  const line = ({ change, stamp, undone }: Recorded): HTMLElement => {
    const undo = linkButton("Undo", () => act({ kind: "undo", action: stamp.id }));
    undo.ariaLabel = `Undo: ${changeWords(change)}`;
    return el(
      "li",
      { "data-kind": change.kind },
      el(undone ? "del" : "span", {}, changeWords(change)),
      el(
        "span",
        { class: "muted" },
        dotted(stampWords(stamp), undone && `undone by ${stampWords(undone)}`),
        !undone && undo,
      ),
    );
  };
  return history.length > 0 && el("ol", { class: "history", "aria-label": "History" }, ...history.map(line));
}

function reportColumn(title: string, { heading, text, marked }: Excerpted): HTMLElement {
  const report = new HighlightedReport();
  report.show(
    text,
    marked.map((span) => ({ ...span, label: "positive" })),
  );
  Object.assign(report.element, { tabIndex: 0, role: "group", ariaLabel: title });
  const notes = [...heading.notes.map((note) => NOTE_WORDS[note]), ...heading.unread.map(capitalised)];
  return el(
    "div",
    { class: "entry-report" },
    el("h4", {}, title),
    small(dotted(dateWords(heading.date), examWords(heading), heading.id)),
    ...notes.map((note) => el("p", { class: "muted" }, `${note}.`)),
    report.element,
  );
}

/** The report that asks, beside any that may answer. */
export function reports({ source, later }: EntryDetail): Child {
  const columns = [
    source && reportColumn("The report", source),
    later && reportColumn("The later report", later),
  ];
  return columns.some(Boolean) && el("div", { class: "entry-reports" }, ...columns);
}

export function restOfPatient({ others, reports }: EntryDetail, open: (entry: EntryId) => void): Child[] {
  const other = (entry: FollowUp): HTMLElement =>
    el(
      "li",
      {},
      linkButton(stepWords(entry), () => open(entry.entry)),
      el("span", { class: "muted" }, ` ${dotted(entry.finding, standingOf(entry).words)}`),
    );
  return [
    others.length > 0 &&
      el(
        "div",
        { class: "entry-others" },
        el("h4", {}, "The patient's other entries"),
        el("ul", {}, ...others.map(other)),
      ),
    reports.length > 1 &&
      el(
        "details",
        { class: "disclosure" },
        el("summary", {}, `The patient's ${counted(reports.length, "report")}`),
        el(
          "ul",
          {},
          ...reports.map((own) => el("li", {}, dotted(dateWords(own.date), examWords(own), own.id))),
        ),
      ),
  ];
}
