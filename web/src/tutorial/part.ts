// What the five parts of the Learn view have in common.

import type { Condition, Syllabus, TopicFigures } from "#core";
import type { Engine } from "../engine/engine";
import type { MountedPart } from "./content";
import type { CourseClient } from "./course-client";
import type { ReportEditor } from "./report-editor";

/** The condition being taught, and what was measured for it. */
export interface Topic {
  condition: Condition;
  figures: TopicFigures;
}

/** What a part works with. */
export interface PartContext {
  engine: Engine;
  course: CourseClient;
  syllabus: Syllabus;
  editor: ReportEditor;
  topic(): Topic;
}

export interface Part {
  /** Its name in the list of parts. */
  name: string;
  minutes: number;
  title: string;
  lead: string;
  /** Questions for the class, each with its answer. */
  questions: [question: string, answer: string][];
  /** Whether it chooses its own conditions, and so ignores the topic. */
  ownTopics?: true;
  mount(context: PartContext): MountedPart;
}
