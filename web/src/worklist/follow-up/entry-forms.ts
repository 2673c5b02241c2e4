// The forms by which a coordinator changes the list.

import type {
  ClosingReason,
  EntryChange,
  EntryDetail,
  EntryRequest,
  FollowUp,
  Region,
  StepAction,
} from "#core";
import { fileButton } from "../../ui/controls";
import { type Child, el, fill } from "../../ui/dom";
import { errorNotice } from "../../ui/notice";
import { dotted } from "../../ui/words";
import type { Commands } from "../commands";
import { select } from "../controls";
import { isoDate, today } from "../days";
import { dayInput, field, input, showForm, submitButton, textArea } from "../forms";
import type { Parts } from "../session";
import { DEFAULT_TEMPLATE, PLACEHOLDERS, printLetter } from "./letter";
import { ACTION_CHOICES, REASON_WORDS, REGION_CHOICES, stepWords } from "./words";

const ignore = (): void => {};

/** The fields of a plan, and the plan that they hold. */
function planFields(): [Child[], () => EntryChange] {
  const action = select(ACTION_CHOICES, undefined, ignore);
  const region = select({ "": "Not stated", ...REGION_CHOICES }, "", ignore);
  const [due, text] = [dayInput({ required: false }), input({ maxlength: 500 })];
  const fields = [
    el("div", { class: "form-pair" }, field("Step", action), field("Region", region)),
    field("Due", due, "With no date, it is to be arranged now."),
    field("What for, and who decided", text),
  ];
  return [
    fields,
    () => ({
      kind: "plan",
      action: action.value as StepAction,
      region: (region.value || null) as Region | null,
      due: due.value || null,
      from: isoDate(today()),
      text: text.value.trim(),
    }),
  ];
}

export class EntryForms {
  readonly #parts: Parts;
  readonly #commands: Commands;
  readonly #fail: (error: unknown) => void;
  /** Set while the form for an outside report is open. */
  #takeFile?: (file: File) => void;
  #owners: string[] = [];

  constructor(parts: Parts, commands: Commands, fail: (error: unknown) => void) {
    this.#parts = parts;
    this.#commands = commands;
    this.#fail = fail;
  }

  /** The names to offer as an owner. */
  set owners(owners: string[]) {
    this.#owners = owners;
  }

  /** Asks for nothing, unless it is not yet known who is working. */
  act(request: EntryRequest): void {
    if (this.#parts.author.name) this.#commands.act(request).catch(this.#fail);
    else this.#show("Who are you?", [], "Go on", () => request);
  }

  book(entry: FollowUp): void {
    const on = dayInput({ value: entry.booked_on ?? "" });
    const hint = "It returns to today's list if no report has come a week after.";
    this.#change(entry, "Book", [field("Day of the appointment", on, hint)], () => ({
      kind: "book",
      on: on.value,
    }));
  }

  close(entry: FollowUp): void {
    const reason = select(REASON_WORDS, undefined, ignore);
    const on = dayInput({ value: isoDate(today()), max: isoDate(today()) });
    const fields = [
      field(
        "Reason",
        reason,
        "“Died” closes all of the patient's entries. If the flag itself is wrong, reject it under Reports.",
      ),
      field("On", on),
    ];
    this.#change(entry, "Close the entry", fields, () => ({
      kind: "close",
      reason: reason.value as ClosingReason,
      on: on.value,
    }));
  }

  reschedule(entry: FollowUp): void {
    const due = dayInput({ value: entry.due ?? "" });
    this.#change(entry, "Change the due date", [field("Due", due)], () => ({
      kind: "reschedule",
      due: due.value,
    }));
  }

  assign(entry: FollowUp): void {
    const owner = input({ value: entry.owner ?? this.#parts.author.name, list: "owners", maxlength: 100 });
    const known = el("datalist", { id: "owners" }, ...this.#owners.map((value) => el("option", { value })));
    const fields = [field("Owner", owner, "Leave it empty for nobody."), known];
    this.#change(entry, "Set the owner", fields, () => ({ kind: "assign", owner: owner.value.trim() }));
    owner.select();
  }

  note(entry: FollowUp): void {
    const text = textArea(3);
    this.#change(entry, "Add the note", [field("Note", text)], () => ({
      kind: "note",
      text: text.value.trim(),
    }));
  }

  plan(entry: FollowUp): void {
    this.#change(entry, "Set the plan", ...planFields());
  }

  addEntry(): void {
    const patient = input({ required: true });
    const [fields, plan] = planFields();
    const hint = "As your exports have it, so that a later study can close the entry.";
    const request = (): EntryRequest => ({ kind: "add", patient: patient.value, change: plan() });
    this.#show("Add an entry", [field("Patient id", patient, hint), ...fields], "Add the entry", request);
  }

  addReport(): void {
    const [patient, date, exam, text] = [
      input({ required: true }),
      dayInput({ max: isoDate(today()) }),
      input(),
      textArea(9),
    ];
    const problem = el("div", { class: "stack" });
    const take = async (file: File): Promise<void> => {
      const report = await this.#parts.engine.call("readLoneReport", file).catch(() => undefined);
      const cause =
        "it is not one report that can be read in full; paste its text, or use Add files to see why";
      fill(problem, !report && errorNotice(`${file.name} was not read.`, cause));
      if (!report) return;
      // Another hospital's number for the patient may be someone else's here, so it is never filled in.
      [date.value, exam.value, text.value] = [report.date ?? "", report.exam ?? "", report.text];
    };
    const fields = [
      el(
        "p",
        { class: "muted" },
        "Its steps become entries, and it closes any of the patient's that it does.",
      ),
      field("Patient id", patient, "Yours for this patient, not the other hospital's."),
      field("Report", text, "Paste it, or drop its file here."),
      el(
        "div",
        { class: "row" },
        fileButton("Choose a file", (files) => this.takeFiles(files)),
      ),
      problem,
      el(
        "div",
        { class: "form-pair" },
        field("Date of the study", date),
        field("Study, such as CT chest", exam),
      ),
    ];
    const dialog = this.#show("Add an outside report", fields, "Add the report", () => ({
      kind: "add",
      patient: patient.value,
      change: { kind: "report", date: date.value, exam: exam.value.trim(), text: text.value },
    }));
    this.#takeFile = (file) => void take(file);
    dialog.addEventListener("close", () => {
      this.#takeFile = undefined;
    });
  }

  /** Whether the form for an outside report has taken dropped files. */
  takeFiles([file]: File[]): boolean {
    if (file) this.#takeFile?.(file);
    return Boolean(this.#takeFile);
  }

  printLetter(detail: EntryDetail): void {
    this.#template().then((template) => printLetter(template, detail, this.#parts.author.name), this.#fail);
  }

  editTemplate(): void {
    this.#template().then((template) => {
      const text = textArea(16, template);
      const hint = `Filled in: ${PLACEHOLDERS.map((name) => `{${name}}`).join(" ")}, and any column of your files by its name. A line with nothing to fill in is left out.`;
      this.#show("The reminder letter", [field("Template", text, hint)], "Keep the template", () => ({
        kind: "template",
        text: text.value,
      }));
    }, this.#fail);
  }

  async #template(): Promise<string> {
    return (await this.#parts.engine.call("letterTemplate")) ?? DEFAULT_TEMPLATE;
  }

  #change(entry: FollowUp, action: string, fields: Child[], change: () => EntryChange): void {
    const about = el("p", { class: "muted", translate: "no" }, dotted(stepWords(entry), entry.finding));
    const title = dotted(entry.name, entry.patient) || "No patient id";
    this.#show(title, [about, ...fields], action, () => ({
      kind: "change",
      entry: entry.entry,
      change: change(),
    }));
  }

  #show(title: string, fields: Child[], action: string, request: () => EntryRequest): HTMLDialogElement {
    const { author } = this.#parts;
    const name = input({ required: true, pattern: ".*\\S.*", maxlength: 100 });
    const asked = !author.name && field("Your name", name, "It is recorded with each change that you make.");
    return showForm(title, [...fields, asked], [submitButton(action)], () => {
      author.name ||= name.value.trim();
      return this.#commands.act(request());
    });
  }
}
