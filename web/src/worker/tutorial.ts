import { type Comparison, Course, type Cut, readModelFile, type Syllabus, type Trace } from "#core";
import { screener } from "./core";
import { unpack } from "./unpack";

let current: Course | undefined;

function course(): Course {
  if (!current) throw new Error("no course is open");
  return current;
}

export const tutorialHandlers = {
  readCourse: (file: File): Promise<Uint8Array> => readModelFile(file),

  /** Takes a course file, or the page's own, packed. One that is refused changes nothing. */
  async openCourse(source: Uint8Array | string): Promise<Syllabus> {
    const bytes =
      typeof source === "string" ? new Uint8Array(await new Response(unpack(source)).arrayBuffer()) : source;
    const next = new Course(bytes);
    current?.free();
    current = next;
    return next.syllabus();
  },

  trace: (condition: string, text: string): Trace => course().trace(screener(), condition, text),
  compare: (condition: string, text: string, threshold: number): Comparison =>
    course().compare(condition, text, threshold),
  forecast: (condition: string, prevalence: number): Cut[] => course().forecast(condition, prevalence),
};
