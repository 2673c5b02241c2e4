// What the view says of the browser's store, and the way to empty it.

import { forgetInEveryTab, takeForgotten } from "../../shell/leaving";
import { type Child, el, fill } from "../../ui/dom";
import { errorNotice, notice } from "../../ui/notice";
import { confirmForgetting } from "../dialogs";
import * as database from "./database";

const REFUSED =
  "Your reviews will be lost when this page closes. Save the list before you leave, or allow this page to store data.";

/** Leaves a notice that is there already alone, so that it is read out only once. */
export function showRefusal(place: HTMLElement, isRefused: boolean): void {
  if (isRefused === place.hasChildNodes()) return;
  fill(place, isRefused && errorNotice("This browser refuses storage.", REFUSED));
}

export function forgottenNotice(): Child {
  const forgotten = takeForgotten();
  if (forgotten !== "refused")
    return (
      forgotten &&
      el("div", { role: "status" }, notice("info", "Every review has been deleted from this browser."))
    );
  const cause = "the browser refuses storage; clear this page's data in its settings";
  return errorNotice("Stored reviews could not be deleted.", cause);
}

export function forget(): void {
  confirmForgetting(() =>
    database.clear().then(
      () => forgetInEveryTab("deleted"),
      () => forgetInEveryTab("refused"),
    ),
  );
}
