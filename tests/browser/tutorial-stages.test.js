// The first part of the lesson: one report, stage by stage.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CORPUS, parseLines, radsift } from "./harness/index.js";
import { FLAGGED_REPORT } from "./harness/samples.js";
import { openPart, press, stage, study } from "./harness/tutorial.js";

const conditionTitle = (page) => page.locator(".tutorial-head option:checked").textContent();

test("a report is followed through every stage, and one word changes the outcome", async (t) => {
  const page = await openPart(t, "Stages");
  await study(page, "History: 🙂 <b>Pain</b>.\nFindings: Multiple liver metastases, up to 2.5 cm.");
  assert.match(await stage(page, "Sections"), /history.*🙂 <b>Pain<\/b>.*findings/is);
  assert.match(await stage(page, "Tokens"), /2\.5 \(number\)/);
  assert.match(await stage(page, "Features"), /rules: flag \+\d/);
  assert.match(await stage(page, "Scores"), /above the threshold/);
  assert.match(await stage(page, "Verdict"), /Flagged/);

  await study(page, "History: 🙂 Pain.\nFindings: No liver metastases.");
  assert.match(await stage(page, "Concepts"), /“No” marks “liver metastases” as negated/);
  assert.doesNotMatch(await stage(page, "Scores"), /above the threshold/);
  assert.equal(
    await page.locator("#announcer").textContent(),
    `${await conditionTitle(page)}: Nothing flagged`,
  );
});

test("the edit that the first question asks for has the effect that its answer gives", async (t) => {
  const page = await openPart(t, "Stages");
  assert.match(await stage(page, "Verdict"), /Flagged/);
  const text = await page.getByRole("textbox", { name: "Report to study" }).inputValue();
  await study(page, text.replace("is suspicious for metastasis", "is a simple cyst"));
  assert.match(await stage(page, "Verdict"), /Nothing flagged/);
  await press(page, "radio", "Features");
  await press(page, "checkbox", "Show every feature");
  assert.match(await page.locator(".entries > li", { hasText: "18 mm" }).innerText(), /said later/);
});

test("a full report shows what is set aside, its findings and steps, and each score's sum", async (t) => {
  const page = await openPart(t, "Stages");
  await page.getByText("This follows radsift’s built-in model").waitFor();
  await press(page, "button", "Full report");
  assert.match(await stage(page, "Set aside"), /HOSPITAL.*Fleischner/s);
  assert.doesNotMatch(await stage(page, "Sentences"), /Fleischner/);
  const findings = await stage(page, "Findings");
  const [, number] = findings.match(/Finding (\d+)\s+Lung, 8 mm\s+.*8 mm solid nodule.*\s+.*Indeterminate/);
  assert.match(
    await stage(page, "Steps"),
    new RegExp(`CT \\(chest\\) in 3 months, for finding ${number}\\b`),
  );

  await stage(page, "Scores");
  const scored = await page.locator(".entries > li").allTextContents();
  assert.ok(scored.length > 3);
  for (const entry of scored) {
    const [, weights, offset, total] = entry
      .replaceAll("−", "-")
      .match(/Weights (\S+), offset (\S+): total (\S+)/)
      .map(Number);
    assert.ok(Math.abs(weights + offset - total) < 0.001);
    if (total !== 0) assert.equal(entry.includes("above the threshold"), total > 0);
  }
});

test("examples do not destroy a pasted report", async (t) => {
  const page = await openPart(t, "Stages");
  const [box, back] = [page.getByRole("textbox"), page.getByRole("button", { name: "Back to your text" })];
  await press(page, "button", "Lung");
  assert.equal(await back.count(), 0);
  await study(page, FLAGGED_REPORT);
  await press(page, "button", "Liver");
  await press(page, "button", "Fungal");
  await back.click();
  assert.deepEqual([await box.inputValue(), await back.count()], [FLAGGED_REPORT, 0]);
});

test("an empty text and an overlong one get a message, and no stale result", async (t) => {
  const page = await openPart(t, "Stages");
  await study(page, " ");
  assert.match(await page.locator(".awaited").innerText(), /^Type or paste a report/);
  await study(page, "No mass. ".repeat(4000));
  assert.match(
    await page.locator(".awaited").innerText(),
    /36000 characters, and a lesson follows up to 30000\.$/,
  );
  assert.equal(await page.locator(".report-editor mark").count(), 0);
});

test("each condition of the page has an example that its model flags, and can be taught", async (t) => {
  const page = await openPart(t, "Stages");
  const { conditions } = parseLines(radsift("classify", CORPUS, "--format", "jsonl"))[0];
  const taught = await page.$$eval(".tutorial-head option", (all) => all.map(({ value }) => value));
  assert.deepEqual(taught, Object.keys(conditions));
  for (const name of taught) {
    await press(page, "button", new RegExp(`^${name}$`, "i"));
    assert.equal(await page.getByRole("combobox", { name: "Condition" }).inputValue(), name);
    assert.match(await stage(page, "Verdict"), /Flagged/, name);
  }
});
