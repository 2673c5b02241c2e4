// Some releases of Safari 16 compute wasm SIMD wrongly, and raise no error. So each new worker first
// screens a report whose answer the build recorded.

import type { Assessment, Condition, Screening } from "#core";

export type KnownAnswer = { text: string } & Pick<Screening, "assessments" | "steps">;

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Throws unless `found` has the known steps, and the known assessment for each built-in model in use. */
export function checkAnswer(known: KnownAnswer, found: Screening, conditions: readonly Condition[]): void {
  const isRight = (assessment: Assessment, at: number): boolean =>
    !conditions[at]?.built_in || known.assessments.some((other) => same(other, assessment));
  if (!found.assessments.every(isRight) || !same(found.steps, known.steps))
    throw new Error("this browser screened a test report wrongly; update it, or use another");
}
