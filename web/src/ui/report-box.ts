import type { Span } from "#core";
import { PRIVATE_FIELD } from "./controls";
import { el } from "./dom";
import { EditHistory, historyKey, type Move } from "./edit-history";
import { type Highlight, HighlightedReport, LONG_TEXT } from "./highlighted-report";

/** The part of `before` that an edit replaced to give `after`. */
function editedSpan(before: string, after: string): Span {
  const shared = Math.min(before.length, after.length);
  let start = 0;
  while (start < shared && before[start] === after[start]) start++;
  let tail = 0;
  while (tail < shared - start && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { start, end: before.length - tail };
}

function isKeystroke(before: string, after: string): boolean {
  const { start, end } = editedSpan(before, after);
  return end - start <= 2 && Math.abs(after.length - before.length) <= 2;
}

/** Keeps a highlight on its words across an edit that changed the text's length by `growth`. */
function carried(highlight: Highlight, edit: Span, growth: number): Highlight[] {
  const { start, end, label } = highlight;
  if (end <= edit.start) return [highlight];
  if (edit.end <= start) return [{ start: start + growth, end: end + growth, label }];
  return start <= edit.start && edit.end <= end ? [{ start, end: end + growth, label }] : [];
}

const TOO_LONG = "This text is too long to edit here. Paste another to replace it.";
const HISTORY_INPUTS: Record<string, Move> = { historyUndo: "undo", historyRedo: "redo" };

/** Whether an input brings a whole text, and is no stray key. */
function bringsText({ inputType, data }: InputEvent): boolean {
  return inputType.startsWith("insertFrom") || (data?.trim().length ?? 0) > 2;
}

/**
 * A box to type or paste a report into, with highlights. What is seen is a copy of the text that lies
 * under the field and wraps exactly as it does. A field takes a second to lay out a
 * megabyte, so a long text is kept out of it, and only the copy is shown.
 */
export class ReportBox {
  readonly element: HTMLElement;
  readonly field: HTMLTextAreaElement;
  readonly #copy = new HighlightedReport();
  readonly #history = new EditHistory();
  readonly #placeholder: string;
  readonly #onChange: (typed: boolean) => void;
  #text = "";

  /** `onChange` is told whether the change was a keystroke, rather than a paste or a new text. */
  constructor(label: string, placeholder: string, onChange: (typed: boolean) => void) {
    this.#placeholder = placeholder;
    this.#onChange = onChange;
    this.field = el("textarea", {
      ...PRIVATE_FIELD,
      "aria-label": label,
      placeholder,
      oninput: (event) => this.#input(event as InputEvent),
      onbeforeinput: (event) => this.#beforeInput(event),
      onpaste: (event) => this.#divertLongText(event, event.clipboardData?.getData("text/plain")),
    });
    this.#copy.element.ariaHidden = "true";
    const layers = el("div", { class: "report-layers" }, this.field, this.#copy.element);
    this.element = el("div", { class: "report-box" }, layers);
    // On the window, because the focus is on a button after an example was chosen.
    addEventListener("keydown", (event) => this.#key(event));
  }

  /** The report. Its line ends are always "\n", as in any text field. */
  get text(): string {
    return this.#text;
  }

  set text(given: string) {
    const text = given.replace(/\r\n?/g, "\n");
    this.#history.record(this.#text, text);
    this.#put(text);
    this.element.scrollTop = 0;
  }

  /** Draws the highlights of the present text. */
  highlight(highlights: readonly Highlight[]): void {
    this.#copy.show(this.#text, highlights);
  }

  reveal(span: Span): void {
    this.#copy.reveal(span);
  }

  #put(text: string): void {
    if (text.length <= LONG_TEXT) this.field.value = text;
    this.#changed(text);
  }

  #key(event: KeyboardEvent): void {
    const move = historyKey(event);
    const owner = document.activeElement?.closest("input, textarea, dialog") ?? this.field;
    if (!move || owner !== this.field || this.element.offsetParent === null) return;
    event.preventDefault();
    this.#travel(move);
  }

  #travel(move: Move): void {
    const text = this.#history[move](this.#text);
    if (text === undefined) return;
    const { end } = editedSpan(text, this.#text);
    this.#put(text);
    this.field.setSelectionRange(end, end);
  }

  #beforeInput(event: InputEvent): void {
    const move = HISTORY_INPUTS[event.inputType];
    // The field of a long text is empty, so any key would replace the whole text.
    if (move || (this.#text.length > LONG_TEXT && !bringsText(event))) event.preventDefault();
    else this.#divertLongText(event, event.data);
    if (move && document.activeElement === this.field) this.#travel(move);
  }

  #input(event: InputEvent): void {
    // An input method's keys cannot be refused beforehand.
    if (this.#text.length > LONG_TEXT && event.isComposing) this.field.value = "";
    else this.#edited(this.field.value, event.inputType);
  }

  #edited(text: string, inputType: string): void {
    const isKey = isKeystroke(this.#text, text) || inputType === "insertCompositionText";
    this.#history.record(this.#text, text, isKey ? inputType : undefined);
    this.#changed(text);
  }

  #divertLongText(event: Event, inserted: string | null | undefined): void {
    if (!inserted || inserted.length <= LONG_TEXT) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = this.field;
    this.text = value.slice(0, selectionStart) + inserted + value.slice(selectionEnd);
  }

  #changed(text: string): void {
    const edit = editedSpan(this.#text, text);
    const growth = text.length - this.#text.length;
    const typed = isKeystroke(this.#text, text);
    this.#text = text;

    const isLong = text.length > LONG_TEXT;
    if (isLong) this.field.value = "";
    this.field.placeholder = isLong ? TOO_LONG : this.#placeholder;
    this.#copy.element.ariaHidden = String(!isLong);
    this.element.classList.toggle("is-long", isLong);

    // Until the new result comes, the old highlights stay on their words, so that typing does not flicker.
    this.highlight(typed ? this.#copy.highlights.flatMap((old) => carried(old, edit, growth)) : []);
    this.#onChange(typed);
  }
}
