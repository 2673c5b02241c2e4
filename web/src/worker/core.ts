// Starts the wasm core and keeps the screener that every view shares.

import init, { type Condition, modelCondition, readModelFile, Screener } from "#core";

/** What the page was built with, in base64: the gzipped core, and the models that were bundled in. */
export interface Payload {
  core: string;
  models: string[];
}

let bundledModels: Uint8Array[] = [];
let current: Screener | undefined;

/** The screener with the models in use. Ask each time: it is freed when they change. */
export function screener(): Screener {
  if (!current) throw new Error("no models are loaded");
  return current;
}

/** The bytes that a base64 text stands for. */
export function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/** The content of a gzipped file that is given in base64. */
export function gunzip(base64: string): ReadableStream<Uint8Array> | undefined {
  return new Response(fromBase64(base64)).body?.pipeThrough(new DecompressionStream("gzip"));
}

export const coreHandlers = {
  async start({ core, models }: Payload): Promise<void> {
    const wasm = gunzip(core);
    await init({ module_or_path: new Response(wasm, { headers: { "Content-Type": "application/wasm" } }) });
    bundledModels = models.map(fromBase64);
  },

  useModels(opened: Uint8Array[]): Condition[] {
    const next = new Screener([...bundledModels, ...opened]);
    current?.free();
    current = next;
    return next.conditions();
  },

  async readModel(file: File): Promise<{ condition: string; bytes: Uint8Array }> {
    const bytes = await readModelFile(file);
    return { condition: modelCondition(bytes).name, bytes };
  },
};
