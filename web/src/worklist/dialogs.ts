// The worklist's dialogs, apart from the list of keys.

import type { Overview } from "#core";
import type { Engine } from "../engine/engine";
import { button } from "../ui/controls";
import { type Child, el, fill } from "../ui/dom";
import { announce, errorNotice } from "../ui/notice";
import { showDialog } from "./controls";
import { filesForm, noticeLists, tallyWords } from "./import/details";
import type { Opened, Source } from "./import/importer";
import { counted, isoDate, today } from "./words";

export function showImportDetails(opened: Opened, read: (sources: Source[]) => void): void {
  const closeAndRead = (sources: Source[]): void => {
    dialog.close();
    read(sources);
  };
  const dialog = showDialog(
    "Import details",
    el("p", {}, el("strong", {}, `${tallyWords(opened.summary)}.`)),
    ...noticeLists(opened.summary),
    filesForm(
      opened,
      { submit: "Read again", other: ["Close all files", () => closeAndRead([])] },
      closeAndRead,
    ),
  );
}

export function confirmForgetting(forget: () => void): void {
  const confirm = (): void => {
    dialog.close();
    forget();
  };
  const dialog = showDialog(
    "Forget everything?",
    el(
      "p",
      {},
      "This deletes every review kept in this browser, for all files, and closes the reports in every tab. It cannot be undone.",
    ),
    el(
      "p",
      { class: "muted" },
      "To keep your reviews for training, export the labels first. Your own files are not touched.",
    ),
    el(
      "div",
      { class: "row" },
      button("Delete all reviews", confirm, { kind: "primary" }),
      button("Keep them", () => dialog.close()),
    ),
  );
}

function download(name: string, type: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>], { type }));
  el("a", { href, download: name }).click();
  // The browser has taken the file long before this.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  announce(`Saved as ${name}`);
}

/** `hasList` says whether a list is in sight, to export by itself. */
export function showExport(engine: Engine, { counts, reviewed }: Overview, hasList: boolean): void {
  const problem = el("div", { class: "stack" });
  const saver = (
    label: string,
    name: string,
    type: string,
    make: () => Promise<Uint8Array>,
  ): HTMLButtonElement => {
    const save = (): Promise<void> =>
      make().then(
        (bytes) => download(`radsift-${isoDate(today())}-${name}`, type, bytes),
        (error: unknown) => fill(problem, errorNotice("Nothing was exported.", error)),
      );
    return button(label, save, { icon: "download" });
  };
  const part = (title: string, words: Child[], ...buttons: Child[]): HTMLElement =>
    el(
      "div",
      { class: "stack" },
      el("h3", {}, title),
      el("p", { class: "muted" }, ...words),
      el("div", { class: "row" }, ...buttons),
    );
  const labels = saver(`Labels of ${counted(reviewed, "report")}`, "labels.jsonl", "application/jsonl", () =>
    engine.call("labelsJsonl"),
  );
  labels.disabled = reviewed === 0;
  showDialog(
    "Export",
    problem,
    part(
      "Results, for a spreadsheet",
      ["A CSV file with a row for each report: verdicts, sizes, flagged sentences, reviews and follow-up."],
      saver(`Results of ${counted(counts.reports, "report")}`, "results.csv", "text/csv", () =>
        engine.call("resultsCsv", false),
      ),
      hasList &&
        saver("Only the present list", "list.csv", "text/csv", () => engine.call("resultsCsv", true)),
    ),
    part(
      "Reviewed labels, for training",
      [
        "The reports that you have reviewed, in full, as ",
        el("code", {}, "radsift train"),
        " and ",
        el("code", {}, "radsift evaluate"),
        " read them.",
      ],
      labels,
    ),
    el("p", {}, "Both files hold patient ids and report text. Keep them where you keep the reports."),
  );
}
