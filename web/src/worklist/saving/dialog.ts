import { el } from "../../ui/dom";
import { field, input, showForm, submitButton } from "../forms";
import { SharedFile } from "./shared-file";

const LEAST_LENGTH = 12;

/** How a list is saved: in a folder, or with none as a download. */
export interface Destination {
  name: string;
  passphrase: string;
  shared?: SharedFile;
}

/** Asks where to save, and for a passphrase unless one is `known`. */
export function askDestination(
  name: string,
  known: string | undefined,
  save: (to: Destination) => Promise<void>,
): void {
  const fileName = input({
    required: true,
    value: name.replace(/\.age$/i, ""),
    pattern: '[^\\/\\\\:*?"<>\\|]+',
  });
  const secret = { type: "password", required: true, autocomplete: "new-password" };
  const [passphrase, again] = [input({ ...secret, minlength: LEAST_LENGTH }), input(secret)];
  const inFolder = window.showDirectoryPicker && submitButton("Save in a folder…");
  const asDownload = submitButton("Download");
  if (inFolder) delete asDownload.dataset.kind;
  const hint = `At least ${LEAST_LENGTH} characters; a few random words are best. Without it nobody can open the list, you included.`;
  const ways = inFolder
    ? "In a folder, a colleague's newer copy of the file is merged in before each save. A download is a new copy each time."
    : "This browser saves a new copy each time. To merge a colleague's copy, add it to the open list.";
  showForm(
    "Save the list",
    [
      el("p", {}, "One encrypted file, with the reports that the list needs and all the work on it."),
      known === undefined && field("Passphrase", passphrase, hint),
      known === undefined && field("Passphrase again", again),
      field("File name", fileName),
      el("p", { class: "muted" }, ways),
    ],
    inFolder ? [inFolder, asDownload] : [asDownload],
    async (pressed) => {
      if (passphrase.value !== again.value) throw new Error("the two passphrases differ");
      const name = `${fileName.value.trim()}.age`;
      const folder =
        pressed !== asDownload && (await window.showDirectoryPicker?.({ id: "radsift", mode: "readwrite" }));
      await save({
        name,
        passphrase: known ?? passphrase.value,
        shared: folder ? new SharedFile(folder, name) : undefined,
      });
    },
  );
}
