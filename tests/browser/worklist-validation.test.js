import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, assertFitsWidth, CORPUS, openPage, parseLines, radsift } from "./harness/index.js";
import { CLEAR_REPORT, FLAGGED_REPORT } from "./harness/samples.js";
import { click, idle, openFiles, press, scratchFile, showSection } from "./harness/worklist.js";

const PERCENT = new Intl.NumberFormat("en-GB", { style: "percent", maximumFractionDigits: 1 });

const figures = async (page) =>
  (await page.locator(".agreement tbody tr").allInnerTexts()).map((row) => row.replace(/\s+/g, " "));

function audit(header, ...labels) {
  const texts = [FLAGGED_REPORT, FLAGGED_REPORT, CLEAR_REPORT, CLEAR_REPORT, CLEAR_REPORT];
  const rows = labels.map((label, at) => `A${at};P${at};"${texts[at]}";${label}`);
  return scratchFile(`${header}.csv`, [`Accession;MRN;Report;${header}`, ...rows].join("\n"));
}

test("a labelled file gives the figures of `evaluate`, and a record of one page", async (t) => {
  const page = await openPage(t, { view: "worklist" });
  await openFiles(page, CORPUS);
  const shown = await figures(page);
  const printed = parseLines(radsift("evaluate", CORPUS, "--format", "json"));
  assert.equal(shown.length, printed.length);
  for (const [at, { labelled, systems }] of printed.entries()) {
    const { counts, sensitivity, ppv } = systems[0].report;
    const share = ({ value, low, high }, wrong) =>
      `${PERCENT.format(value)} (${PERCENT.format(low)} to ${PERCENT.format(high)}) ${counts.true_positives} of ${counts.true_positives + wrong}`;
    const expected = `${labelled} ${share(sensitivity, counts.false_negatives)} ${share(ppv, counts.false_positives)}`;
    assert.ok(shown[at].endsWith(expected), `${shown[at]} against ${expected}`);
  }
  await assertAccessible(page);
  await page.evaluate(() => {
    window.print = () => {};
  });
  await click(page, "Print");
  assert.match(await page.locator(".printout").textContent(), /radsift \d.*liver [0-9a-f]{16}/);
  assert.equal((await page.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g).length, 1);
  await page.setViewportSize({ width: 360, height: 700 });
  await assertFitsWidth(page);
});

test("disagreements open, reviews change no figure, and a bad label costs no report", async (t) => {
  const page = await openPage(t, { view: "worklist" });
  await openFiles(page, audit("Liver_Label", "YES", "no", "y", "0", "unsure"));
  const before = await figures(page);
  assert.match(before.join(), /^Liver lesion 4 1 more left out.* 1 of 2 .* 1 of 2$/);
  await page.getByText("Liver lesion, missed: A2").waitFor();
  await click(page, "A1");
  await idle(page);
  assert.match(await page.locator(".review-pane .review-heading").innerText(), /A1/);
  await press(page, "r");
  await showSection(page, "Validation");
  assert.deepEqual(await figures(page), before);
  await page.getByRole("button", { name: "Reports 5" }).waitFor();
});

test("a column that names no condition is asked about, and one of other words is no label", async (t) => {
  const page = await openPage(t, { view: "worklist" });
  await openFiles(page, audit("Advice", "Ring", "Write", "No"));
  assert.equal(await page.getByRole("button", { name: "Validation" }).count(), 0);
  await openFiles(page, audit("Label", "1", "1", "0"));
  await page.getByRole("combobox", { name: "The labels are for" }).selectOption("Liver lesion");
  await idle(page);
  assert.match((await figures(page)).join(), /^Liver lesion 3 100% .* 2 of 2$/);
});
