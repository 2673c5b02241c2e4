// A page that cannot screen rightly must say so, and give no verdict.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BROWSERS } from "../../web/build/browsers.js";
import { openPage, ROOT, SINGLE_FILE, scratchFolder, verdicts } from "./harness/index.js";
import { FLAGGED_REPORT } from "./harness/samples.js";

const PAGE = readFileSync(SINGLE_FILE, "utf8");

function openCopy(t, html, options) {
  const file = join(scratchFolder(), "copy.html");
  writeFileSync(file, html);
  return openPage(t, { file, starts: false, ...options });
}

const unstarted = (page) => page.getByText("This page has not started");

for (const [where, length] of [
  ["in its data", PAGE.length / 2],
  ["in its script", PAGE.length - 1000],
]) {
  test(`a copy that is cut off ${where} says so`, async (t) => {
    const page = await openCopy(t, PAGE.slice(0, length));
    await unstarted(page).waitFor();
    assert.ok((await page.locator("main").innerText()).includes(BROWSERS));
  });
}

test("without JavaScript the page says what it needs, and with it says nothing", async (t) => {
  await unstarted(await openCopy(t, PAGE, { javaScriptEnabled: false })).waitFor();
  assert.equal(await (await openPage(t)).locator("#unstarted").evaluate(({ hidden }) => hidden), true);
});

test("a browser whose answer to the test report differs screens nothing", async (t) => {
  const other = PAGE.replace(/(id="radsift-check">.*?"score":0\.)\d/, (_, before) => `${before}00`);
  const page = await openCopy(t, other);
  await page.getByText("screened a test report wrongly").waitFor();
  await page.getByRole("textbox", { name: "Report text" }).fill(FLAGGED_REPORT);
  await page.getByRole("alert").nth(1).waitFor();
  assert.deepEqual(await verdicts(page), {});
});

test("the manual names the browsers that the page is built for", () => {
  assert.ok(readFileSync(join(ROOT, "docs/page.md"), "utf8").replace(/\s+/g, " ").includes(BROWSERS));
});
