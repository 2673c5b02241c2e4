// The package's entry point in Node, which cannot fetch the wasm as a browser does. It is ready at once.

import { readFileSync } from "node:fs";
import { initSync } from "#core";

initSync({ module: readFileSync(new URL("../../dist/core/radsift-wasm_bg.wasm", import.meta.url)) });

export * from "#core";
export { default } from "#core";
