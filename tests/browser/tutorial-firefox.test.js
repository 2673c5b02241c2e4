import assert from "node:assert/strict";
import { test } from "node:test";
import { openInFirefox } from "./harness/firefox.js";

test("in Firefox the lesson opens, its methods judge the report, and a slider moves the boundary", async (t) => {
  const page = await openInFirefox(t, "learn");
  const textOf = (selector) => page.$eval(selector, (element) => element.textContent);
  await page.waitForSelector('.awaited[aria-busy="false"]');
  assert.match(await textOf(".stages .choice"), /Verdict Flagged/);

  await page.click(".tutorial-parts button:nth-child(2)");
  await page.waitForSelector('.method[data-approach="lap_svm"][data-verdict="flagged"]');

  await page.click(".tutorial-parts button:nth-child(3)");
  await page.focus(".plot-and-controls .slider input");
  await page.keyboard.press("End");
  assert.match(await textOf('.plot-and-controls [role="status"]'), /The graph helps/);
});
