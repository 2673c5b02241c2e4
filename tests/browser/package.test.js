// Installs the packed npm package outside the checkout, and runs the manual's examples against it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { launchChromium } from "./harness/chromium.js";
import { manualExample, ROOT, scratchFolder, serve } from "./harness/index.js";
import { CONDITIONS, STOCK } from "./harness/samples.js";

const project = scratchFolder();
const run = (program, args, cwd = project) =>
  execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });

const saveExample = (language, name) =>
  writeFileSync(join(project, name), manualExample("javascript.md", language));

before(() => {
  const tarball = run("npm", ["pack", "--ignore-scripts", "--pack-destination", project], ROOT).trim();
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  run("npm", ["install", "--offline", `./${tarball}`]);
});

test("the package screens a report in Node", () => {
  saveExample("js", "example.js");
  assert.match(run("node", ["example.js"]), /^liver flagged .*24 mm/m);
});

test("the package screens a report in a ten-line page", async (t) => {
  saveExample("html", "index.html");
  const server = await serve(t, project);
  const browser = await launchChromium();
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(server.url);
  assert.match(await page.getByText("liver: ").textContent(), /liver: flagged/);
});

test("the package's types describe its results", () => {
  const source = `import { Screener, type Verdict } from "radsift";
    const [first] = new Screener().screen("").assessments;
    export const verdict: Verdict = first.verdict;
    export const sizes: number[] = first.facts.flatMap((fact) => (fact.kind === "size" ? [fact.mm] : []));
    export const days = new Screener([], "").screen("").steps.map((step) => step.days);
    export const sites: string[] = first.findings.flatMap((finding) => finding.sites);
    // @ts-expect-error
    export const wrong: number = first.verdict;`;
  writeFileSync(join(project, "types.ts"), source);
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "esnext"];
  assert.equal(run(join(ROOT, "node_modules/.bin/tsc"), [...flags, "types.ts"]), "");
});

test("the package throws typed errors, and works after them", async () => {
  const { Screener } = await import(join(project, "node_modules/radsift/crates/wasm/node.js"));
  const screener = new Screener();
  const refusal = (kind) => (error) =>
    error instanceof Error && error.name === "RadsiftError" && error.kind === kind;
  assert.throws(() => new Screener([Buffer.from("not a model")]), refusal("model"));
  assert.throws(() => new Screener(["liver.model"]), refusal("value"));
  assert.throws(() => new Screener([], "Too short."), refusal("stock"));
  assert.throws(() => new Screener([], [STOCK]), refusal("value"));
  assert.throws(() => screener.screen("liver ".repeat(3e6)), refusal("report"));
  assert.throws(() => screener.screen(undefined), refusal("value"));
  assert.equal(screener.screen("A lone surrogate \ud800 is harmless.").assessments.length, CONDITIONS.length);
});

test("the package sets a site's stock paragraphs aside, in UTF-16 units", async () => {
  const { Screener } = await import(join(project, "node_modules/radsift/crates/wasm/node.js"));
  const text = `CT abdomen 🩻\nFindings: The liver is normal.\n${STOCK}`;
  assert.equal(new Screener().screen(text).assessments[0].verdict, "flagged");
  const screener = new Screener(undefined, STOCK);
  const { assessments, set_aside } = screener.screen(text);
  assert.equal(screener.stockParagraphs(), 1);
  assert.equal(assessments[0].verdict, "not_flagged");
  assert.deepEqual(
    set_aside.map(({ start, end }) => text.slice(start, end)),
    [STOCK],
  );
});
