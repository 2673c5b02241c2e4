// The dialogs about the worklist as a whole.

import { button } from "../ui/controls";
import { el } from "../ui/dom";
import { showDialog } from "./controls";
import { filesForm, noticeLists, tallyWords } from "./import/details";
import type { Opened, Source } from "./import/importer";

export function showImportDetails(
  opened: Opened,
  read: (sources: Source[]) => void,
  closeAll: () => void,
): void {
  const closeAnd =
    <T extends unknown[]>(next: (...args: T) => void) =>
    (...args: T): void => {
      dialog.close();
      next(...args);
    };
  const dialog = showDialog(
    "Import details",
    el("p", {}, el("strong", {}, `${tallyWords(opened.summary)}.`)),
    ...noticeLists(opened.summary),
    filesForm(
      opened,
      { submit: "Read again", other: ["Close all files", closeAnd(closeAll)] },
      closeAnd(read),
    ),
  );
}

function confirm(
  title: string,
  [words, advice]: [string, string],
  [yes, no]: [string, string],
  go: () => void,
): void {
  const confirmed = (): void => {
    dialog.close();
    go();
  };
  const dialog = showDialog(
    title,
    el("p", {}, words),
    el("p", { class: "muted" }, advice),
    el(
      "div",
      { class: "row" },
      button(yes, confirmed, { kind: "primary" }),
      button(no, () => dialog.close()),
    ),
  );
}

export function confirmForgetting(forget: () => void): void {
  confirm(
    "Forget everything?",
    [
      "This deletes every review kept in this browser, for all files, and empties the page in every tab, with any work that is not saved. It cannot be undone.",
      "To keep your work, save the list first. Your own files are not touched.",
    ],
    ["Delete all reviews", "Keep them"],
    forget,
  );
}

export function confirmClosing(close: () => void): void {
  confirm(
    "Close without saving?",
    [
      "The list has changes that are not saved, and closing loses them.",
      "To keep them, save the list first.",
    ],
    ["Close without saving", "Keep it open"],
    close,
  );
}
