// What became of every file and record.

import type { FileNote, IntakeSummary, NoticeGroup, NoticeKind } from "#core";
import { button } from "../../ui/controls";
import { el } from "../../ui/dom";
import { counted, figure } from "../../ui/words";
import { fileSection } from "./file-form";
import type { Opened, Source } from "./importer";

/** Past this many files, those that were read without trouble and hold no table are only counted. */
const FEW_FILES = 20;

const NOTICE_WORDS: Record<NoticeKind, string> = {
  rejected: "Not read",
  unread: "Parts of reports that were not read",
  withdrawn: "Left out, as entered in error or cancelled",
  rival: "Shown beside another version, as nothing tells which is later",
  replaced: "Replaced by a later version",
  appended: "Addenda, appended to their reports",
};

/** Such as "7 records: 5 reports, 1 replaced, 1 not read". */
export function tallyWords({ records, tally, partlyRead, restored }: IntakeSummary): string {
  const others: [number, string][] = [
    [tally.joined, "joined as further lines"],
    [tally.repeated, "seen twice"],
    [tally.rivals, "shown beside another version"],
    [tally.replaced, "replaced"],
    [tally.appended, "appended"],
    [tally.withdrawn, "withdrawn"],
    [tally.notReports, "with no result"],
    [tally.notImaging, "not imaging"],
    [tally.rejected, "not read"],
  ];
  const rest = others.filter(([count]) => count > 0).map(([count, what]) => `${figure(count)} ${what}`);
  const parts = [
    restored > 0 && `${figure(restored)} from the saved list`,
    partlyRead > 0 && `${figure(partlyRead)} read only in part`,
  ].filter(Boolean);
  const part = parts.length > 0 ? ` (${parts.join(", ")})` : "";
  const reports = `${counted(tally.reports, "report")}${part}`;
  return rest.length > 0 ? `${counted(records, "record")}: ${[reports, ...rest].join(", ")}` : reports;
}

export function noticeLists({ notices }: IntakeSummary): HTMLElement[] {
  return notices.map(({ kind, count, lines }: NoticeGroup) =>
    el(
      "details",
      { class: "records", open: kind === "rejected" || kind === "unread" || kind === "withdrawn" },
      el("summary", {}, `${NOTICE_WORDS[kind]} (${figure(count)})`),
      el(
        "ul",
        { tabindex: 0, "aria-label": NOTICE_WORDS[kind] },
        ...lines.map((line) => el("li", {}, line)),
        count > lines.length && el("li", {}, `And ${figure(count - lines.length)} more.`),
      ),
    ),
  );
}

interface FormLook {
  /** Which files to show. */
  shows?(note: FileNote): boolean;
  submit: string;
  /** A second button, and what it does. */
  other: [string, () => void];
}

/** The files' readings as a form, those with trouble first. `read` gets all the files, with the user's changes. */
export function filesForm(opened: Opened, look: FormLook, read: (sources: Source[]) => void): HTMLElement {
  const draft = opened.sources.map((source) => ({ ...source }));
  const byId = new Map(draft.map((source) => [source.id, source]));
  const isNotable = (note: FileNote): boolean =>
    draft.length <= FEW_FILES || note.tables.length > 0 || Boolean(note.error);
  const sections = opened.summary.files
    .map((note) => ({ note, source: byId.get(note.id) }))
    .sort((a, b) => Number(!a.note.error) - Number(!b.note.error))
    .flatMap(({ note, source }) => {
      const remove = (): void => read(draft.filter((other) => other !== source));
      return source && (look.shows ?? isNotable)(note) ? [fileSection(note, source, remove)] : [];
    });
  const others = look.shows ? 0 : draft.length - sections.length;
  const submit = (event: Event): void => {
    event.preventDefault();
    read(draft);
  };
  return el(
    "form",
    { class: "stack files", onsubmit: submit },
    el("ul", {}, ...sections),
    others > 0 && el("p", { class: "muted" }, `${counted(others, "file")} had no table, and no trouble.`),
    el(
      "div",
      { class: "row form-end" },
      el("button", { type: "submit", class: "button", "data-kind": "primary" }, look.submit),
      button(...look.other),
    ),
  );
}
