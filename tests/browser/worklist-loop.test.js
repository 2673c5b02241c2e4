// The whole loop: import, correct, reload, export, retrain, bundle, and see the correction learnt.

import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { test } from "node:test";
import {
  corpus,
  dropFiles,
  openPage,
  parseLines,
  radsift,
  ready,
  SINGLE_FILE,
  scratchFolder,
} from "./harness/index.js";
import {
  click,
  download,
  exportOf,
  openReports,
  press,
  rows,
  scratchFile,
  stored,
} from "./harness/worklist.js";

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
  await openReports(page, march, april);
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
  await openReports(page, march, april);
  assert.equal((await flaggedIds(page)).length, texts.length);
  const labels = await download(page, /^Labels of 12 /);

  const folder = scratchFolder();
  const [model, ownPage] = ["liver.radsift", "ours.html"].map((name) => join(folder, name));
  radsift("train", "--from", "liver", "--labelled", labels, "--out", model);
  assert.match(radsift("evaluate", "--model", model, "--labelled", labels), /liver/i);
  radsift("bundle", "--page", SINGLE_FILE, "--model", model, "--out", ownPage);

  const colleague = await openPage(t, { file: ownPage, view: "worklist" });
  await openReports(colleague, april);
  assert.deepEqual(await flaggedIds(colleague), ["A100"]);
  assert.deepEqual(await colleague.locator('.sentences mark[data-label="positive"]').allInnerTexts(), [
    HOUSE_PHRASE,
  ]);

  // The page that is still open screens again with the new model, and keeps its reviews.
  await dropFiles(page, model);
  await page.getByText("1 to review · 12 reviewed").waitFor();
});

const MISSED = [
  "The liver has a patch that was not there last year and ought to be watched.",
  "Segment VI of the liver looks different and is worrying.",
  "The liver contour bulges over segment IV, which is odd.",
  "Something of uncertain nature sits in the dome of the liver.",
];
const NOT_WANTED = [
  "A 22 mm liver lesion is the ablation cavity that the surgeons expected.",
  "The 14 mm hypodense liver lesion is the track of the old drain.",
  "A 30 mm liver mass is packing material left at the operation.",
  "The 9 mm enhancing liver focus is a marker placed for radiotherapy.",
];

test("the command that the export shows follows 8 corrections among 200 reviews", async (t) => {
  const isFlagged = (line) => line.conditions.liver.verdict === "flagged";
  const flags = (...args) => parseLines(radsift("classify", "--format", "jsonl", ...args)).map(isFlagged);
  const own = [...MISSED, ...NOT_WANTED].map((liver) => report("Pain", "spleen", liver));
  const texts = [...new Set(corpus().map(({ text }) => text))].slice(0, 192);
  for (const [at, text] of own.entries()) texts.splice(at * 23, 0, text);
  const file = scratchFile("reviewed.csv", exportOf(texts.map((text, at) => row(at, text))));
  const before = flags(file);
  const wanted = before.map((flag, at) => flag !== own.includes(texts[at]));

  const page = await openPage(t, { view: "worklist" });
  await openReports(page, file);
  await page.getByRole("combobox", { name: "Condition" }).selectOption("Liver lesion");
  await page.getByRole("searchbox").focus();
  await press(page, "Enter");
  for (const _ of texts) {
    const at = Number((await page.locator(".review-pane .review-heading").innerText()).match(/\bA(\d+)/)[1]);
    await press(page, ...(wanted[at] === before[at] ? "c" : wanted[at] ? "rc" : "r"));
  }
  await click(page, /^Export$/);
  const command = (await page.locator("dialog[open] code").innerText()).split(" ").slice(1);
  await page.keyboard.press("Escape");
  const labels = await download(page, /^Labels of 200 /);
  const inFolder = (word) => (/\.(jsonl|radsift)$/.test(word) ? join(dirname(labels), word) : word);
  radsift(...command.map(inFolder));
  assert.deepEqual(flags(file, "--model", inFolder(command.at(-1))), wanted);

  const colleague = await openPage(t, { view: "worklist" });
  await dropFiles(colleague, inFolder(command.at(-1)));
  await colleague.getByRole("dialog").waitFor();
  await colleague.keyboard.press("Escape");
  await openReports(colleague, scratchFile("eight.csv", exportOf(own.map((text, at) => row(at, text)))));
  const shown = (await rows(colleague)).toSorted().map((line) => line.includes("Liver lesion"));
  assert.deepEqual(
    shown,
    own.map((text) => wanted[texts.indexOf(text)]),
  );
});
