// The whole loop: import, correct, reload, export, retrain, bundle, and see the correction learnt.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { dropFiles, openPage, radsift, ready, SINGLE_FILE, scratchFolder } from "./harness/index.js";
import { download, exportOf, openFiles, press, rows, scratchFile, stored } from "./harness/worklist.js";

/** A made-up house phrase for a lesion that needs follow-up, which no shipped model can know. */
const HOUSE_PHRASE = "The liver meets amber pathway criteria.";
const OTHER_ORGANS = ["spleen", "pancreas", "gallbladder", "aorta"];
const REASONS = ["Pain", "Weight loss", "Nausea"];

const report = (reason, organ, liver) => `History: ${reason}.\nFindings: The ${organ} is normal. ${liver}`;
const row = (at, text) => [`A${at}`, `P${at}`, "2025-03-14", "CT abdomen", text];

test("a correction made in the page is learnt, and comes back in a bundled page", async (t) => {
  const texts = REASONS.flatMap((reason) => OTHER_ORGANS.map((organ) => report(reason, organ, HOUSE_PHRASE)));
  const march = scratchFile("march.csv", exportOf(texts.map((text, at) => row(at, text))));
  const unseen = [HOUSE_PHRASE, "The liver is normal."].map((liver, at) =>
    row(100 + at, report("Anaemia", "bladder", liver)),
  );
  const april = scratchFile("april.csv", exportOf(unseen));
  const flaggedIds = async (page) =>
    (await rows(page)).filter((line) => line.includes("Liver lesion")).map((line) => line.split(" ")[1]);

  const page = await openPage(t, { view: "worklist" });
  await openFiles(page, march, april);
  assert.deepEqual(await flaggedIds(page), []);
  await page.getByRole("searchbox").fill("amber");
  await press(page, "Enter");
  for (const line of await rows(page)) {
    if (!line.includes("A100")) await press(page, "1", "s", "ArrowDown", "ArrowDown", "f");
    await press(page, "j");
  }
  assert.equal((await stored(page)).length, 1 + texts.length);

  await page.reload();
  await ready(page);
  await openFiles(page, march, april);
  assert.equal((await flaggedIds(page)).length, texts.length);
  const labels = await download(page, /^Labels of 12 /);

  const folder = scratchFolder();
  const [model, ownPage] = ["liver.radsift", "ours.html"].map((name) => join(folder, name));
  radsift("train", "--from", "liver", "--labelled", labels, "--out", model);
  assert.match(radsift("evaluate", "--model", model, "--labelled", labels), /liver/i);
  radsift("bundle", "--page", SINGLE_FILE, "--model", model, "--out", ownPage);

  const colleague = await openPage(t, { file: ownPage, view: "worklist" });
  await openFiles(colleague, april);
  assert.deepEqual(await flaggedIds(colleague), ["A100"]);
  assert.deepEqual(await colleague.locator('.sentences mark[data-label="positive"]').allInnerTexts(), [
    HOUSE_PHRASE,
  ]);

  // The page that is still open screens again with the new model, and keeps its reviews.
  await dropFiles(page, model);
  await page.getByText("1 to review · 12 reviewed").waitFor();
});
