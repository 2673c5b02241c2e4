import assert from "node:assert/strict";
import { test } from "node:test";
import { openInFirefox } from "./harness/firefox.js";
import { verdicts } from "./harness/index.js";
import { CLEAR_REPORT, SUSPICIOUS } from "./harness/samples.js";

test("in Firefox the single file screens what is typed, and highlights the evidence", async (t) => {
  const page = await openInFirefox(t, "report");
  const type = async (text) => {
    await page.type("textarea", text);
    await page.waitForSelector('.results[aria-busy="false"] .verdict');
  };

  await type(CLEAR_REPORT);
  assert.equal((await verdicts(page)).liver, "Nothing flagged");
  await type(`\nAFP 90 µg/L.\nImpression:\n${SUSPICIOUS}`);
  assert.equal((await verdicts(page)).liver, "Flagged");

  await page.click('[data-condition="liver"] .sentence');
  assert.equal(await page.$eval("mark .chosen", (chosen) => chosen.textContent), SUSPICIOUS);

  const text = () => page.$eval("textarea", (field) => field.value);
  const typed = await text();
  await page.click(".examples button");
  await page.keyboard.down("Control");
  await page.keyboard.press("z");
  assert.equal(await text(), typed);
});
