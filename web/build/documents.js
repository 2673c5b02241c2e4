// Builds the document readers. They are a wasm module apart from the core, and need no bindings.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

const [TARGET, PROFILE] = ["wasm32-unknown-unknown", "wasm-small"];

/** The module's bytes. */
export function buildDocumentReaders() {
  const options = [
    "--offline",
    "--package",
    "radsift-documents-wasm",
    "--target",
    TARGET,
    "--profile",
    PROFILE,
  ];
  execFileSync("cargo", ["build", ...options], { stdio: "inherit" });
  const folder = process.env.CARGO_TARGET_DIR ?? "target";
  return readFileSync(join(folder, TARGET, PROFILE, "radsift_documents_wasm.wasm"));
}
