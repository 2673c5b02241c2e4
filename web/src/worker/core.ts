// Starts the wasm core and keeps the screener that every view shares.

import init, { type Condition, modelCondition, readModelFile, Screener, useDocumentReaders } from "#core";

/** What a worker starts with. */
export interface Payload {
  /** The gzipped core, in base64. */
  core: string;
  /** The gzipped document readers, in base64. They stay so until a document arrives. */
  documents: string;
  /** The models that were bundled into the page, in base64. */
  models: string[];
  /** The site's stock paragraphs. */
  stock: string;
}

let bundledModels: Uint8Array[] = [];
let openedModels: Uint8Array[] = [];
let stockText = "";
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

/** Replaces the screener. If the core refuses the models or the stock text, nothing changes. */
function rebuild(opened: Uint8Array[], stock: string): Screener {
  const next = new Screener([...bundledModels, ...opened], stock);
  current?.free();
  [current, openedModels, stockText] = [next, opened, stock];
  return next;
}

export const coreHandlers = {
  async start({ core, documents, models, stock }: Payload): Promise<void> {
    const wasm = gunzip(core);
    await init({ module_or_path: new Response(wasm, { headers: { "Content-Type": "application/wasm" } }) });
    useDocumentReaders(() => fromBase64(documents));
    bundledModels = models.map(fromBase64);
    stockText = stock;
  },

  useModels: (opened: Uint8Array[]): Condition[] => rebuild(opened, stockText).conditions(),
  useStock: (stock: string): number => rebuild(openedModels, stock).stockParagraphs(),
  stockParagraphs: (): number => screener().stockParagraphs(),

  async readModel(file: File): Promise<{ condition: string; bytes: Uint8Array }> {
    const bytes = await readModelFile(file);
    return { condition: modelCondition(bytes).name, bytes };
  },
};
