// Starts the wasm core and keeps the screener that every view shares.

import init, { type Condition, modelCondition, readModelFile, Screener, useDocumentReaders } from "#core";
import { fromBase64, fromBase91, unpack } from "./unpack";

/** What a worker starts with. */
export interface Payload {
  /** The core, packed. */
  core: string;
  /** The document readers, packed. They stay so until a document arrives. */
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

/** Replaces the screener. If the core refuses the models or the stock text, nothing changes. */
function rebuild(opened: Uint8Array[], stock: string): Screener {
  const next = new Screener([...bundledModels, ...opened], stock);
  current?.free();
  [current, openedModels, stockText] = [next, opened, stock];
  return next;
}

export const coreHandlers = {
  async start({ core, documents, models, stock }: Payload): Promise<void> {
    const wasm = unpack(core);
    await init({ module_or_path: new Response(wasm, { headers: { "Content-Type": "application/wasm" } }) });
    useDocumentReaders(() => fromBase91(documents));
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
