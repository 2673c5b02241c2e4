// Runs the manual's Python and R examples against the binary.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { binaryPath, manualExample, scratchFolder } from "./harness/programs.js";
import { CLEAR_REPORT, FLAGGED_REPORT } from "./harness/samples.js";

const cwd = scratchFolder();
const env = { ...process.env, PATH: dirname(binaryPath()) + delimiter + process.env.PATH };

function run(program, language, edit = (code) => code) {
  writeFileSync(join(cwd, "example"), edit(manualExample("scripting.md", language)));
  return spawnSync(program, ["example"], { cwd, env, encoding: "utf8" });
}

test("the Python example screens reports, and fails if one is not read", () => {
  assert.equal(run("python3", "python").stdout, "A1 flagged 24.0 [['mri']]\nA2 not_flagged None []\n");
  const broken = run("python3", "python", (code) =>
    code.replace('"CT abdomen. No focal liver lesion."', '""'),
  );
  assert.match(broken.stderr, /exit status 3/);
});

const skip = spawnSync("Rscript", ["--version"]).error && "R is not installed";

test("the R example screens an export, and fails if a row is not read", { skip }, () => {
  const rows = `id,patient,text\n007,00417,"${FLAGGED_REPORT}"\n008,00932,"${CLEAR_REPORT}"\n`;
  writeFileSync(join(cwd, "export.csv"), rows);
  assert.match(run("Rscript", "r").stdout, /^ +id patient mm\n1 007 +00417 24\n$/);
  writeFileSync(join(cwd, "export.csv"), `${rows}009,01150,\n`);
  assert.match(run("Rscript", "r").stderr, /could not read all of export.csv/);
});
