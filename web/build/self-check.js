// Records what the core makes of one report here, for web/src/engine/self-check.ts to compare with.

import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

/** It reaches every condition, with sizes, negation, a step, and text beyond ASCII. */
const text = `CT chest and abdomen
History: Neutropenic fever. Query metastases.
Findings: New 2.4 × 1.9 cm lesion in segment VII of the liver, with washout. No other liver mass. A 9 mm lung nodule has a ground-glass halo. There is a 32 mm solid mass in the left kidney.
Impression: LR-5. Aspergillosis cannot be excluded. CT in 3–6 months is recommended.`;

/** `folder` holds the built core. */
export async function expectedAnswer(folder) {
  const core = await import(pathToFileURL(resolve(folder, "radsift-wasm.js")));
  core.initSync({ module: readFileSync(join(folder, "radsift-wasm_bg.wasm")) });
  const { assessments, steps } = new core.Screener().screen(text);
  return { text, assessments, steps };
}
