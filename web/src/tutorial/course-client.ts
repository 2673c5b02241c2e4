import type { Syllabus } from "#core";
import { despiteCrash } from "../engine/connection";
import type { Engine } from "../engine/engine";
import { byId } from "../ui/dom";
import type { Answer, Arguments } from "../worker/protocol";

type Question = "trace" | "compare" | "forecast";

/** Keeps a course open in the worker, also across a crash. It starts with the page's own. */
export class CourseClient {
  readonly #engine: Engine;
  #source: Uint8Array | string = byId("radsift-course").textContent;
  #opened: Promise<Syllabus> | undefined;

  constructor(engine: Engine) {
    this.#engine = engine;
    engine.on("restart", () => {
      this.#opened = undefined;
    });
  }

  syllabus(): Promise<Syllabus> {
    this.#opened ??= this.#engine.call("openCourse", this.#source);
    return this.#opened;
  }

  /** Teaches from this file from now on. A file that is refused changes nothing. */
  async open(file: File): Promise<Syllabus> {
    const bytes = await this.#engine.call("readCourse", file);
    const syllabus = await this.#engine.call("openCourse", bytes);
    this.#source = bytes;
    this.#opened = Promise.resolve(syllabus);
    return syllabus;
  }

  ask<Q extends Question>(question: Q, ...args: Arguments<Q>): Promise<Answer<Q>> {
    return despiteCrash(() => this.syllabus().then(() => this.#engine.call(question, ...args)));
  }
}
