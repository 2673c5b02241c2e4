// The dialog of exports.

import type { Overview } from "#core";
import type { Engine } from "../engine/engine";
import { button } from "../ui/controls";
import { type Child, el, fill } from "../ui/dom";
import { download } from "../ui/download";
import { errorNotice } from "../ui/notice";
import { counted } from "../ui/words";
import { showDialog } from "./controls";
import { isoDate, today } from "./days";

function fileName(ending: string): string {
  return `radsift-${isoDate(today())}-${ending}`;
}

export function downloadExport(ending: string, bytes: Uint8Array): void {
  const type = ending.endsWith(".csv") ? "text/csv" : "application/jsonl";
  download(fileName(ending), new Blob([bytes as Uint8Array<ArrayBuffer>], { type }));
}

/** `listed` says which kind of list is in sight, to export by itself. */
export function showExport(
  engine: Engine,
  { counts, reviewed }: Overview,
  listed?: "reports" | "entries",
): void {
  const problem = el("div", { class: "stack" });
  const saver = (label: string, ending: string, make: () => Promise<Uint8Array>): HTMLButtonElement => {
    const save = (): Promise<void> =>
      make().then(
        (bytes) => downloadExport(ending, bytes),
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
  const labels = saver(`Labels of ${counted(reviewed, "report")}`, "labels.jsonl", () =>
    engine.call("labelsJsonl"),
  );
  labels.disabled = reviewed === 0;
  const command = `radsift train --from liver --labelled ${fileName("labels.jsonl")} --out liver.radsift`;
  showDialog(
    "Export",
    problem,
    part(
      "Follow-up, for a spreadsheet",
      ["A CSV file with a row for each entry: its step, due date, status, owner, notes and closing date."],
      saver("Every entry", "follow-up.csv", () => engine.call("followUpCsv", false)),
      listed === "entries" &&
        saver("Only the present list", "list.csv", () => engine.call("followUpCsv", true)),
    ),
    part(
      "Results, for a spreadsheet",
      ["A CSV file with a row for each report: verdicts, sizes, flagged sentences, reviews and follow-up."],
      saver(`Results of ${counted(counts.reports, "report")}`, "results.csv", () =>
        engine.call("resultsCsv", false),
      ),
      listed === "reports" &&
        saver("Only the present list", "list.csv", () => engine.call("resultsCsv", true)),
    ),
    part(
      "Reviewed labels, for training",
      [
        "The reports that you have reviewed, in full. To teach a model your corrections, as for the liver: ",
        el("code", {}, command),
      ],
      labels,
    ),
    el(
      "p",
      {},
      "These files are not encrypted, and hold patient ids and report text. Keep them where you keep the reports.",
    ),
  );
}
