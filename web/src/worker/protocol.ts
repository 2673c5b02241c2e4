// The messages between the page and its worker. Their types follow from the worker's handlers.

import type { ErrorKind } from "#core";
import type { handlers } from "./handlers";

type Handlers = typeof handlers;

/** The name of something that the worker can do. */
export type Method = keyof Handlers;
/** What a method takes. */
export type Arguments<M extends Method> = Parameters<Handlers[M]>;
/** What a method gives. */
export type Answer<M extends Method> = Awaited<ReturnType<Handlers[M]>>;

/** Why a call failed. After `crashed` the worker's state is gone; after any other kind it is intact. */
export interface Failure {
  kind: ErrorKind | "crashed";
  message: string;
}

export interface Call {
  id: number;
  method: Method;
  args: unknown[];
}

export type Reply = { id: number; answer: unknown } | { id: number; failure: Failure };

export const CRASH: Failure = { kind: "crashed", message: "the screening engine stopped unexpectedly" };

/** A bare buffer among a call's arguments, or as its answer, is handed over and not copied. */
export function handOver(...values: unknown[]): StructuredSerializeOptions {
  return { transfer: values.filter((value) => value instanceof ArrayBuffer) };
}
