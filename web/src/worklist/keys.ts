// The keys of the worklist, and the dialog that lists them.

import { el } from "../ui/dom";
import type { Commands } from "./commands";
import { showDialog } from "./controls";
import type { EntryForms } from "./follow-up/entry-forms";
import { ENTRY_KEYS, type EntryPane } from "./follow-up/entry-pane";
import type { Filters, Section } from "./lists/filters";
import type { ReviewPane } from "./review/review-pane";
import { PAGE_ROWS } from "./session";

interface Targets {
  commands: Commands;
  review: ReviewPane;
  entry: EntryPane;
  forms: EntryForms;
  filters: Filters;
}

interface Shortcut {
  keys: string[];
  words: string;
  /** It changes something, so it needs that in sight, and holding it down does not repeat it. */
  decides?: boolean;
  /** `nth` is the position of the pressed key among `keys`. */
  run(targets: Targets, nth: number): void;
}

const way = (nth: number): number => (nth === 0 ? 1 : -1);

const MOVES: Shortcut = {
  keys: ["J", "K"],
  words: "Next or previous row; in the list, also ↓ and ↑",
  run: ({ commands }, nth) => commands.move(way(nth)),
};

const COMMON: Shortcut[] = [
  { keys: ["U"], words: "Undo; also Ctrl+Z", decides: true, run: ({ commands }) => commands.undo() },
  { keys: ["Escape"], words: "Back to the list", run: ({ commands }) => commands.backToList() },
  { keys: ["/"], words: "Search; Enter goes to the results", run: ({ commands }) => commands.search() },
  {
    keys: ["?"],
    words: "Show these keys. Ctrl+S saves the list",
    run: ({ filters }) => showKeys(filters.section),
  },
];

const FOR_ENTRIES: Shortcut[] = [
  MOVES,
  ...ENTRY_KEYS.map(
    ({ key, words }): Shortcut => ({
      keys: [key],
      words,
      decides: true,
      run: ({ entry }) => entry.press(key),
    }),
  ),
  { keys: ["A"], words: "Add an entry by hand", run: ({ forms }) => forms.addEntry() },
  ...COMMON,
];

const marking = (key: string, words: string, label: "positive" | "negative" | null): Shortcut => ({
  keys: [key],
  words: `Mark the sentence as ${words}`,
  decides: true,
  run: ({ review }) => review.mark(label),
});

const FOR_REPORTS: Shortcut[] = [
  MOVES,
  {
    keys: ["C"],
    words: "Confirm the verdict, and go on",
    decides: true,
    run: ({ commands }) => commands.confirm(),
  },
  {
    keys: ["R"],
    words: "Reject the flag and go on, or add one that was missed",
    decides: true,
    run: ({ commands }) => commands.reject(),
  },
  {
    keys: [..."123456789"],
    words: "Look at another condition",
    run: ({ review }, nth) => review.openCondition(nth),
  },
  {
    keys: ["[", "]"],
    words: "The patient's earlier or later report",
    run: ({ review }, nth) => review.stepInTime(-way(nth)),
  },
  {
    keys: ["S"],
    words: "Go to the sentences; then ↓ and ↑ move among them",
    run: ({ review }) => review.sentences.focus(),
  },
  marking("F", "a reason to flag", "positive"),
  marking("A", "speaking against", "negative"),
  marking("N", "neither", null),
  ...COMMON,
];

const LIST_MOVES: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: PAGE_ROWS,
  PageUp: -PAGE_ROWS,
  End: Number.POSITIVE_INFINITY,
  Home: Number.NEGATIVE_INFINITY,
};

function shortcutsOf(section: Section): Shortcut[] {
  return section === "follow_ups" ? FOR_ENTRIES : FOR_REPORTS;
}

export function showKeys(section: Section): void {
  const entry = ({ keys, words }: Shortcut): HTMLElement => {
    const shown = keys.length > 2 ? [`${keys[0]}–${keys.at(-1)}`] : keys;
    return el("div", {}, el("dt", {}, ...shown.map((key) => el("kbd", {}, key))), el("dd", {}, words));
  };
  showDialog("Keys", el("dl", { class: "keys" }, ...shortcutsOf(section).map(entry)));
}

function actionFor(event: KeyboardEvent, targets: Targets): (() => void) | undefined {
  const { commands, review, entry, filters } = targets;
  const target = event.target as HTMLElement;
  // Many keyboards type brackets with AltGr, which reports as Ctrl and Alt together.
  const isCommand = event.metaKey || event.ctrlKey !== event.altKey;
  const command = isCommand && !event.altKey && !event.shiftKey && event.key;
  if (command === "s") return commands.save;
  if (target.matches("input")) return event.key === "Enter" ? commands.backToList : undefined;
  if (target.matches("select") || (isCommand && command !== "z")) return undefined;
  const rows = LIST_MOVES[event.key];
  if (rows && target.dataset.key === "row") return () => commands.move(rows);

  const key = command ? "U" : event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const shortcut = shortcutsOf(filters.section).find(({ keys }) => keys.includes(key));
  // Undo brings what it changes into sight.
  const isInSight = key === "U" || review.element.offsetParent || entry.element.offsetParent;
  if (!shortcut || (shortcut.decides && (event.repeat || !isInSight))) return undefined;
  return () => shortcut.run(targets, shortcut.keys.indexOf(key));
}

/** The keys work wherever the focus is, for as long as `root` is in sight with no dialog over it. */
export function listenForKeys(root: HTMLElement, targets: Targets, signal: AbortSignal): void {
  const listener = (event: KeyboardEvent): void => {
    const action = root.offsetParent && !document.querySelector("dialog[open]") && actionFor(event, targets);
    if (!action) return;
    event.preventDefault();
    action();
  };
  document.addEventListener("keydown", listener, { signal });
}
