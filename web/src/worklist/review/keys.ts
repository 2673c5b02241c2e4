// The keys of the review, and the dialog that lists them.

import { el } from "../../ui/dom";
import type { Commands } from "../commands";
import { showDialog } from "../controls";
import { PAGE_ROWS } from "../session";
import type { ReviewPane } from "./review-pane";

interface Shortcut {
  keys: string[];
  words: string;
  /** It changes a decision, so it needs the report in sight, and holding it down does not repeat it. */
  decides?: boolean;
  /** `nth` is the position of the pressed key among `keys`. */
  run(commands: Commands, pane: ReviewPane, nth: number): void;
}

const way = (nth: number): number => (nth === 0 ? 1 : -1);

const SHORTCUTS: Shortcut[] = [
  {
    keys: ["J", "K"],
    words: "Next or previous row; in the list, also ↓ and ↑",
    run: (c, _, nth) => c.move(way(nth)),
  },
  { keys: ["C"], words: "Confirm the verdict, and go on", decides: true, run: (c) => c.confirm() },
  {
    keys: ["R"],
    words: "Reject the flag and go on, or add one that was missed",
    decides: true,
    run: (c) => c.reject(),
  },
  { keys: ["U"], words: "Undo; also Ctrl+Z", decides: true, run: (c) => c.undo() },
  {
    keys: [..."123456789"],
    words: "Look at another condition",
    run: (_, pane, nth) => pane.openCondition(nth),
  },
  {
    keys: ["[", "]"],
    words: "The patient's earlier or later report",
    run: (_, pane, nth) => pane.stepInTime(-way(nth)),
  },
  {
    keys: ["S"],
    words: "Go to the sentences; then ↓ and ↑ move among them",
    run: (_, pane) => pane.sentences.focus(),
  },
  {
    keys: ["F"],
    words: "Mark the sentence as a reason to flag",
    decides: true,
    run: (_, pane) => pane.mark("positive"),
  },
  {
    keys: ["A"],
    words: "Mark the sentence as speaking against",
    decides: true,
    run: (_, pane) => pane.mark("negative"),
  },
  { keys: ["N"], words: "Mark the sentence as neither", decides: true, run: (_, pane) => pane.mark(null) },
  { keys: ["Escape"], words: "Back to the list", run: (c) => c.backToList() },
  { keys: ["/"], words: "Search; Enter goes to the results", run: (c) => c.search() },
  { keys: ["?"], words: "Show these keys", run: () => showKeys() },
];

const LIST_MOVES: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: PAGE_ROWS,
  PageUp: -PAGE_ROWS,
  End: Number.POSITIVE_INFINITY,
  Home: Number.NEGATIVE_INFINITY,
};

export function showKeys(): void {
  const entry = ({ keys, words }: Shortcut): HTMLElement => {
    const shown = keys.length > 2 ? [`${keys[0]}–${keys.at(-1)}`] : keys;
    return el("div", {}, el("dt", {}, ...shown.map((key) => el("kbd", {}, key))), el("dd", {}, words));
  };
  showDialog("Keys", el("dl", { class: "keys" }, ...SHORTCUTS.map(entry)));
}

function actionFor(event: KeyboardEvent, commands: Commands, pane: ReviewPane): (() => void) | undefined {
  const target = event.target as HTMLElement;
  if (target.matches("input")) return event.key === "Enter" ? commands.backToList : undefined;
  if (target.matches("select")) return undefined;
  const rows = LIST_MOVES[event.key];
  if (rows && target.dataset.key === "row") return () => commands.move(rows);

  // Many keyboards type brackets with AltGr, which reports as Ctrl and Alt together.
  const isCommand = event.metaKey || event.ctrlKey !== event.altKey;
  const isUndo = isCommand && !event.altKey && !event.shiftKey && event.key === "z";
  if (isCommand && !isUndo) return undefined;
  const key = isUndo ? "U" : event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(key));
  if (!shortcut || (shortcut.decides && (event.repeat || !pane.element.offsetParent))) return undefined;
  return () => shortcut.run(commands, pane, shortcut.keys.indexOf(key));
}

/** The keys work only while the focus is within `root`, and not in a field. */
export function listenForKeys(root: HTMLElement, commands: Commands, pane: ReviewPane): void {
  root.addEventListener("keydown", (event) => {
    const action = actionFor(event, commands, pane);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
