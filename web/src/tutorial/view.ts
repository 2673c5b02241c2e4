// The Learn view: a half-hour lesson in five parts. Nothing of it is decoded until it is opened.

import type { Syllabus } from "#core";
import type { Engine } from "../engine/engine";
import type { MountedView, View } from "../shell/view";
import { button, fileButton } from "../ui/controls";
import { el, fill } from "../ui/dom";
import { announce, errorNotice, notice } from "../ui/notice";
import { keep, kept } from "./bookmark";
import type { MountedPart } from "./content";
import { CourseClient } from "./course-client";
import { exercisePart } from "./exercise";
import { methodsPart } from "./methods";
import type { Part, PartContext, Topic } from "./part";
import { ReportEditor } from "./report-editor";
import { stagesPart } from "./stages";
import { thresholdPart } from "./threshold";
import { unlabelledPart } from "./unlabelled";

const PARTS: [Part, ...Part[]] = [stagesPart, methodsPart, unlabelledPart, thresholdPart, exercisePart];

function questions(part: Part): HTMLElement {
  const item = ([question, answer]: [string, string]): HTMLElement =>
    el(
      "li",
      {},
      el("p", {}, question),
      el("details", { class: "disclosure" }, el("summary", {}, "Answer"), el("p", {}, answer)),
    );
  return el(
    "section",
    { class: "questions" },
    el("h3", {}, "Ask the class"),
    el("ol", {}, ...part.questions.map(item)),
  );
}

class TutorialView implements MountedView {
  readonly element: HTMLElement;
  readonly #engine: Engine;
  readonly #course: CourseClient;
  readonly #links = PARTS.map((part, at) => this.#link(part, at));
  readonly #topics = el("select", { class: "field", onchange: () => this.#current?.refresh() });
  readonly #topicField = el("label", { class: "row", hidden: true }, "Condition", this.#topics);
  readonly #title = el("h2", { tabindex: -1 });
  readonly #lead = el("p");
  readonly #notices = el("div", { class: "stack" });
  readonly #body = el(
    "div",
    { class: "tutorial-part" },
    el("p", { class: "tutorial-empty" }, "Opening the course…"),
  );
  readonly #next = el("div");
  readonly #mounted = new Map<Part, MountedPart>();
  readonly #editor: ReportEditor;
  #context: PartContext | undefined;
  #part = PARTS[kept("part")[0] ?? 0] ?? PARTS[0];
  #current: MountedPart | undefined;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#course = new CourseClient(engine);
    this.#editor = new ReportEditor(
      () => this.#current?.refresh(),
      (condition) => {
        for (const option of this.#topics.options) option.selected ||= option.value === condition;
      },
    );
    const open = fileButton("Open a course", (files) => this.openFiles(files), { kind: "quiet" });
    this.element = el(
      "div",
      { class: "tutorial-view" },
      el("nav", { class: "tutorial-parts", "aria-label": "Parts of the lesson" }, ...this.#links),
      this.#notices,
      el("div", { class: "tutorial-head" }, this.#title, this.#topicField, this.#lead),
      this.#body,
      el("div", { class: "row tutorial-foot" }, open, this.#next),
    );
    this.#show(this.#part);
    engine.on("models", () => this.#current?.refresh());
    this.#course.syllabus().then(
      (syllabus) => this.#teach(syllabus),
      (error: unknown) => fill(this.#body, errorNotice("The course could not be opened.", error)),
    );
  }

  openReport(text: string): void {
    this.#editor.box.text = text;
    if (this.#part !== methodsPart) this.#show(stagesPart);
  }

  openFiles([file]: File[]): void {
    if (!file) return;
    const tell = (message: HTMLElement): void => {
      fill(this.#notices, message);
      message.scrollIntoView({ block: "nearest" });
    };
    this.#course.open(file).then(
      (syllabus) => {
        this.#teach(syllabus);
        const words = `Teaching from ${file.name} until the page is closed.`;
        tell(notice("info", words));
        announce(words);
      },
      (error: unknown) => tell(errorNotice(`${file.name} could not be opened.`, error)),
    );
  }

  #link(part: Part, at: number): HTMLElement {
    return el(
      "button",
      { type: "button", onclick: () => this.#show(part) },
      el("span", { class: "number" }, String(at + 1)),
      " ",
      el("span", { class: "name" }, part.name),
      " ",
      el("span", { class: "minutes" }, `${part.minutes} min`),
    );
  }

  #teach(syllabus: Syllabus): void {
    const topics = syllabus.topics.map(([condition, figures]): Topic => ({ condition, figures }));
    fill(
      this.#topics,
      ...topics.map(({ condition }) => el("option", { value: condition.name }, condition.title)),
    );
    const topic = (): Topic => topics[this.#topics.selectedIndex] as Topic;
    this.#context = { engine: this.#engine, course: this.#course, syllabus, editor: this.#editor, topic };
    this.#mounted.clear();
    this.#show(this.#part);
  }

  #show(part: Part): void {
    this.#part = part;
    const at = PARTS.indexOf(part);
    keep("part", at);
    for (const [index, link] of this.#links.entries()) link.ariaCurrent = index === at ? "step" : null;
    this.#title.textContent = part.title;
    this.#lead.textContent = part.lead;
    const next = PARTS[at + 1];
    fill(this.#next, next && button(`Next: ${next.name}`, () => this.#advance(next), { kind: "primary" }));
    if (!this.#context) return;

    this.#topicField.hidden = part.ownTopics === true;
    this.#current = this.#mounted.get(part) ?? part.mount(this.#context);
    this.#mounted.set(part, this.#current);
    fill(this.#body, this.#current.element, questions(part));
    this.#current.refresh();
  }

  #advance(part: Part): void {
    this.#show(part);
    this.#title.focus({ preventScroll: true });
    this.element.scrollIntoView();
  }
}

export const tutorialView: View = {
  id: "learn",
  title: "Learn",
  mount: (engine) => new TutorialView(engine),
};
