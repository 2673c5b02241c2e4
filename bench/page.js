// Times the wasm core beside the native binary, and each action of the page, in Chromium.
//
//   node bench/page.js [--reports FILE.jsonl] [--json]
//
// Needs `make dist` and `cargo build --release`.

import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { dropFiles, launchChromium, ready } from "../tests/browser/harness/chromium.js";
import {
  CORPUS,
  parseLines,
  ROOT,
  radsift,
  SINGLE_FILE,
  scratchFolder,
} from "../tests/browser/harness/programs.js";
import { hugeTexts } from "../tests/browser/harness/samples.js";
import { serve } from "../tests/browser/harness/server.js";
import { timeTutorial } from "./tutorial.js";
import { timeWorklist } from "./worklist.js";

const RUNS = 5;
const CORE_REPORTS = 5000;
const FULL_LENGTH = 1000;

const { values: options } = parseArgs({
  options: { reports: { type: "string", default: CORPUS }, json: { type: "boolean" } },
});
process.env.RADSIFT ??= join(ROOT, "target/release/radsift");
const texts = parseLines(readFileSync(options.reports, "utf8"))
  .map(({ text }) => text)
  .filter((text) => text.length > FULL_LENGTH);
const browser = await launchChromium();
const rows = [];

const record = (work, value, unit, target = "") =>
  rows.push({ work, value: Number(value.toPrecision(3)), unit, target });
const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];

async function medianOf(measure) {
  const times = [];
  for (let run = 0; run < RUNS; run++) times.push(await measure());
  return quantile(times, 0.5);
}

async function openPage() {
  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"] });
  const page = await context.newPage();
  // A new window keeps the browser busy with its own interface for a moment.
  await page.waitForTimeout(1000);
  await page.goto(pathToFileURL(SINGLE_FILE).href);
  await ready(page);
  return page;
}

/** The native time leaves out starting up, by subtracting a run on one report. */
async function timeCore() {
  const batch = Array.from({ length: CORE_REPORTS }, (_, index) => texts[index % texts.length]);
  const timeNative = (texts) => {
    const file = join(scratchFolder(), "reports.jsonl");
    writeFileSync(file, texts.map((text, id) => `${JSON.stringify({ id: `r${id}`, text })}\n`).join(""));
    return medianOf(() => {
      const start = performance.now();
      radsift("classify", file, "--format", "jsonl", "--threads", "1");
      return performance.now() - start;
    });
  };
  const native = (await timeNative(batch)) - (await timeNative(batch.slice(0, 1)));

  let stop;
  const server = await serve({ after: (cleanUp) => (stop = cleanUp) }, join(ROOT, "dist"));
  const page = await browser.newPage();
  await page.goto(`${server.url}core/radsift-wasm.js`);
  const run = await page.evaluateHandle(async (batch) => {
    const core = await import(location.href);
    await core.default();
    const screener = new core.Screener();
    return () => {
      const start = performance.now();
      for (const text of batch) screener.screen(text);
      return performance.now() - start;
    };
  }, batch);
  const wasm = await medianOf(() => run.evaluate((run) => run()));
  await page.close();
  stop();

  record("Native classify, one thread", (1000 * CORE_REPORTS) / native, "reports/s");
  record("Wasm core in Chromium, results included", (1000 * CORE_REPORTS) / wasm, "reports/s");
  record("Wasm time over native time", wasm / native, "x", "at most 2");
}

async function timeOpening() {
  const time = await medianOf(async () => {
    const page = await openPage();
    const readyAt = await page.evaluate(() => performance.getEntriesByName("ready")[0].startTime);
    await page.context().close();
    return readyAt;
  });
  record("Single file", statSync(SINGLE_FILE).size / 1e6, "MB", "at most 4");
  record("Open until ready, new profile", time, "ms", "at most 300");
}

/** Milliseconds from the key or button going down until the page has laid out what `selector` names. */
async function timeAction(page, act, selector = '.results[aria-busy="false"]') {
  await page.evaluate((selector) => {
    let start;
    for (const type of ["keydown", "pointerdown"]) {
      addEventListener(type, (event) => (start = event.timeStamp), { capture: true });
    }
    window.timed = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!start || !document.querySelector(selector)?.getBoundingClientRect()) return;
        resolve(performance.now() - start);
        observer.disconnect();
      });
      observer.observe(document.body, {
        subtree: true,
        childList: true,
        attributes: true,
        characterData: true,
      });
    });
  }, selector);
  await act();
  return page.evaluate(() => window.timed);
}

async function timePaste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.locator("textarea").press("ControlOrMeta+A");
  return timeAction(page, () => page.keyboard.press("ControlOrMeta+V"));
}

async function timeActions(name, text) {
  const page = await openPage();
  await page.evaluate(() => {
    window.longest = 0;
    new PerformanceObserver((tasks) => {
      window.longest = Math.max(window.longest, ...tasks.getEntries().map((task) => task.duration));
    }).observe({ type: "longtask" });
  });
  record(`Paste, ${name}`, await timePaste(page, text), "ms");
  if (await page.locator(".sentence").count()) {
    const click = (selector) => () => page.locator(selector).first().click();
    record(`Choose evidence, ${name}`, await timeAction(page, click(".sentence"), ".chosen"), "ms");
    record(`Open "Why?", ${name}`, await timeAction(page, click(".why summary"), ".why p"), "ms");
    record(`Copy summary, ${name}`, await timeAction(page, click("text=Copy summary")), "ms");
  }
  record(`Longest stall over 50 ms, ${name}`, await page.evaluate(() => window.longest), "ms");
  await page.context().close();
}

async function timeKeystrokes() {
  const page = await openPage();
  const [pastes, times] = [[], []];
  for (const text of texts.slice(0, 20)) {
    pastes.push(await timePaste(page, text));
    for (const key of " No mass.") times.push(await timeAction(page, () => page.keyboard.type(key)));
  }
  record("Paste a full report to result, median", quantile(pastes, 0.5), "ms", "at most 16.7");
  record("Keystroke to result, median", quantile(times, 0.5), "ms", "at most 16.7");
  record("Keystroke to result, 95th percentile", quantile(times, 0.95), "ms", "at most 16.7");
  await page.context().close();
}

async function timeDocuments() {
  const page = await openPage();
  for (const [work, name] of [
    ["first PDF", "libreoffice.pdf"],
    ["Word file", "pandoc.docx"],
    ["PDF", "chromium.pdf"],
  ]) {
    await page.getByRole("button", { name: "Clear" }).click();
    const start = performance.now();
    await dropFiles(page, join(ROOT, "crates/documents/tests/data", name));
    await page.waitForFunction(() => document.querySelector(".verdict-card[data-verdict]"));
    record(`Drop a ${work}`, performance.now() - start, "ms");
  }
  await page.context().close();
}

try {
  await timeCore();
  await timeOpening();
  await timeKeystrokes();
  await timeActions("one report", texts[1]);
  await timeDocuments();
  for (const [shape, text] of Object.entries(hugeTexts())) await timeActions(`1 MB (${shape})`, text);
  // Saving a small list is all passphrase.
  const passphrase = await timeWorklist(await openPage(), texts, 500, { record, timeAction });
  await timeWorklist(await openPage(), texts, 100_000, { record, timeAction }, passphrase);
  await timeTutorial(await openPage(), texts[1], { record, timeAction, quantile });
} finally {
  await browser.close();
}

if (options.json) console.log(JSON.stringify(rows));
else {
  console.log("| Work | Measured | Target |\n|---|---|---|");
  for (const { work, value, unit, target } of rows) console.log(`| ${work} | ${value} ${unit} | ${target} |`);
}
