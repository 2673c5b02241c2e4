import type { EntryDetail, EntryRequest, FollowUp } from "#core";
import { el, fill } from "../../ui/dom";
import { dotted } from "../../ui/words";
import type { Commands } from "../commands";
import { keyButton } from "../controls";
import { PaneHead } from "../pane-head";
import type { State } from "../session";
import type { EntryForms } from "./entry-forms";
import { conflictNotice, doubtNotice, headline, historyList, reports, restOfPatient } from "./entry-parts";

interface EntryKey {
  key: string;
  label: string;
  /** For the list of keys. */
  words: string;
  applies(detail: EntryDetail): boolean;
  run(forms: EntryForms, detail: EntryDetail): void;
}

const CLOSED: FollowUp["status"][] = ["done", "closed", "withdrawn", "rejected"];
const isOpen = ({ followUp }: EntryDetail): boolean => !CLOSED.includes(followUp.status);
/** Nothing is arranged for an entry that may be done until that is settled. */
const isToDo = (detail: EntryDetail): boolean => isOpen(detail) && detail.followUp.status !== "possibly_done";
const hasPlan = ({ history }: EntryDetail): boolean =>
  history.some(({ change, undone }) => change.kind === "plan" && !undone);
const settling =
  (done: boolean): EntryKey["run"] =>
  (forms, { followUp }) =>
    forms.act({ kind: "settle", entry: followUp.entry, done });

/** What can be done to an entry. The first that applies is the main button. */
export const ENTRY_KEYS: EntryKey[] = [
  {
    key: "Y",
    label: "Yes, done",
    words: "The later report settles it; go on",
    applies: ({ followUp }) => followUp.status === "possibly_done",
    run: settling(true),
  },
  {
    key: "N",
    label: "No, still to do",
    words: "The later report does not settle it",
    applies: ({ later, followUp }) => Boolean(later) && !followUp.reason && followUp.status !== "rejected",
    run: settling(false),
  },
  {
    key: "P",
    label: "Plan",
    words: "Say what is to be done, where no report does",
    applies: (detail) => isToDo(detail) && (detail.followUp.actions.length === 0 || hasPlan(detail)),
    run: (forms, { followUp }) => forms.plan(followUp),
  },
  {
    key: "B",
    label: "Book",
    words: "Record an appointment",
    applies: isToDo,
    run: (forms, { followUp }) => forms.book(followUp),
  },
  {
    key: "X",
    label: "Close",
    words: "Close it: done elsewhere, declined, not needed or died; go on",
    applies: (detail) => isOpen(detail) || detail.followUp.to_do,
    run: (forms, { followUp }) => forms.close(followUp),
  },
  {
    key: "D",
    label: "Due date",
    words: "Change the due date",
    applies: isToDo,
    run: (forms, { followUp }) => forms.reschedule(followUp),
  },
  {
    key: "O",
    label: "Owner",
    words: "Set the owner",
    applies: isOpen,
    run: (forms, { followUp }) => forms.assign(followUp),
  },
  {
    key: "M",
    label: "Note",
    words: "Add a note",
    applies: () => true,
    run: (forms, { followUp }) => forms.note(followUp),
  },
  {
    key: "L",
    label: "Letter",
    words: "Print a reminder letter",
    applies: isToDo,
    run: (forms, detail) => forms.printLetter(detail),
  },
];

/** The open entry, with the controls that change it. */
export class EntryPane {
  readonly element: HTMLElement;
  readonly #commands: Commands;
  readonly #forms: EntryForms;
  readonly #head: PaneHead;
  readonly #body = el("div", { class: "stack entry-body", translate: "no" });
  readonly #buttons: Map<EntryKey, HTMLButtonElement>;
  readonly #undo: HTMLButtonElement;
  #detail?: EntryDetail;

  constructor(commands: Commands, forms: EntryForms) {
    this.#commands = commands;
    this.#forms = forms;
    this.#head = new PaneHead(commands);
    this.#buttons = new Map(
      ENTRY_KEYS.map((own) => [own, keyButton(own.label, own.key, () => this.press(own.key))]),
    );
    this.#undo = keyButton("Undo", "U", commands.undo, { kind: "quiet" });
    this.element = el(
      "section",
      { class: "panel open-pane entry-pane", "aria-label": "Open entry", tabindex: -1, hidden: true },
      this.#head.element,
      el("div", { class: "review-body" }, this.#body),
      el(
        "div",
        { class: "review-foot" },
        el("div", { class: "row" }, ...this.#buttons.values(), el("div", { class: "actions" }, this.#undo)),
      ),
    );
  }

  /** Does what a key stands for, if that applies to the entry as it is shown. */
  press(key: string): void {
    const [detail, own] = [this.#detail, ENTRY_KEYS.find((other) => other.key === key)];
    // After a quick J, what is drawn is no longer what the user means.
    if (detail && own?.applies(detail) && !this.element.closest('[aria-busy="true"]'))
      own.run(this.#forms, detail);
  }

  show(state: State): void {
    const { entry: detail, overview, canUndo } = state;
    const isNew = detail?.followUp.entry !== this.#detail?.followUp.entry;
    this.#detail = detail;
    this.#forms.owners = overview.owners;
    this.element.hidden = !detail;
    if (!detail) {
      fill(this.#body);
      return;
    }
    const { name, patient, report } = detail.followUp;
    this.#head.show(
      state,
      name ?? patient ?? "No patient id",
      dotted(name && patient, report ?? "Added by hand"),
    );
    const act = (request: EntryRequest): void => this.#forms.act(request);
    fill(
      this.#body,
      conflictNotice(detail, act),
      ...headline(detail),
      historyList(detail, act),
      doubtNotice(detail),
      reports(detail),
      ...restOfPatient(detail, this.#commands.openEntry),
    );
    const main = isOpen(detail) && ENTRY_KEYS.find((own) => own.applies(detail));
    for (const [own, element] of this.#buttons) {
      element.hidden = !own.applies(detail);
      element.dataset.kind = own === main ? "primary" : "";
    }
    this.#undo.disabled = !canUndo;
    this.scroll();
    if (!isNew) return;
    this.#body.parentElement?.scrollTo(0, 0);
    if (this.element.getBoundingClientRect().top < 0) this.element.scrollIntoView();
  }

  /** Brings each report's first marked sentence to the top of its box. */
  scroll(): void {
    for (const box of this.#body.querySelectorAll<HTMLElement>(".report-text")) {
      box.scrollTop = (box.querySelector("mark")?.offsetTop ?? 0) - box.clientHeight / 4;
    }
  }
}
