// The worker's entry point: answers each call with its handler.

import type { RadsiftError } from "#core";
import { handlers } from "./handlers";
import { type Call, CRASH, type Failure, handOver, type Reply } from "./protocol";

function isRefusal(error: unknown): error is RadsiftError {
  return error instanceof Error && error.name === "RadsiftError";
}

/** Anything but the core's own refusal may have left its memory in disorder, and counts as a crash. */
function failureOf(error: unknown): Failure {
  if (isRefusal(error)) return { kind: error.kind, message: error.message };
  // The message may quote a report, so only the place is logged.
  if (error instanceof Error) console.error(error.name, error.stack?.replace(error.message, ""));
  return CRASH;
}

self.onmessage = async ({ data: { id, method, args } }: MessageEvent<Call>): Promise<void> => {
  const handler = handlers[method] as (...args: unknown[]) => unknown;
  try {
    const answer = await handler(...args);
    self.postMessage({ id, answer } satisfies Reply, handOver(answer));
  } catch (error) {
    self.postMessage({ id, failure: failureOf(error) } satisfies Reply);
  }
};
