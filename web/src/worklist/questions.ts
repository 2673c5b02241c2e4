// What the user is asked when files do not lead straight to a worklist.

import { filesForm, noticeLists } from "./import/details";
import { hasQuestion, type Opened, type Source } from "./import/importer";
import { stage } from "./import/stages";

/** The reader's `questions`, or the readings of files that were `empty` of reports. */
export function questionStage(
  kind: "questions" | "empty",
  opened: Opened,
  read: (sources: Source[]) => void,
  cancel: () => void,
): HTMLElement {
  const other: [string, () => void] = ["Cancel", cancel];
  if (kind === "questions")
    return stage(
      "A question before screening",
      filesForm(opened, { shows: hasQuestion, submit: "Continue", other }, read),
    );
  return stage(
    "No report could be read",
    ...noticeLists(opened.summary),
    filesForm(opened, { submit: "Read again", other }, read),
  );
}
