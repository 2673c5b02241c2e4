import assert from "node:assert/strict";
import { test } from "node:test";
import { openInFirefox } from "./harness/firefox.js";
import { WARD } from "./harness/samples.js";
import { exportOf, scratchFile, stored } from "./harness/worklist.js";

test("in Firefox a file is opened and reviewed, and the review outlasts a reload", async (t) => {
  const page = await openInFirefox(t, "worklist");
  const ward = scratchFile("ward.csv", exportOf(WARD));
  const openWard = async () => {
    await (await page.waitForSelector('.worklist-view input[type="file"]')).uploadFile(ward);
    await page.waitForSelector('.workspace[aria-busy="false"]');
  };
  const progress = () => page.$eval(".review-progress", (line) => line.textContent);

  await openWard();
  assert.equal(await progress(), "3 to review · 0 reviewed");
  await page.click(".sections button:nth-child(2)");
  await page.waitForSelector('.workspace[aria-busy="false"]');
  await page.keyboard.press("r");
  await page.waitForSelector('.workspace[aria-busy="false"]');
  assert.equal((await stored(page)).length, 2);
  await page.reload();
  await openWard();
  assert.equal(await progress(), "2 to review · 1 reviewed");
});
