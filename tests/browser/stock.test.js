// Text that is set aside: what the core knows by its shape, and a site's own paragraphs.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  crashWorker,
  dropFiles,
  openPage,
  SINGLE_FILE,
  scratchFolder,
  screenText,
  settled,
  verdicts,
} from "./harness/index.js";
import { CLEAR_REPORT, STOCK } from "./harness/samples.js";
import { reportRows } from "./harness/worklist.js";

const REPORT = `${CLEAR_REPORT}\n\n${STOCK}`;
const dimmed = (page) => page.locator('.report-text [data-label="set_aside"]');
const openDialog = (page) => page.getByRole("button", { name: "Stock text" }).click();

async function useStock(page, list) {
  await page.getByLabel("Stock paragraphs").fill(list);
  await page.getByRole("button", { name: "Use these paragraphs" }).click();
}

async function liverVerdict(page) {
  await settled(page);
  return (await verdicts(page)).liver;
}

test("a guideline table is dimmed, listed, and gives no step", async (t) => {
  const page = await openPage(t);
  await page.getByRole("button", { name: "Incidental nodule" }).click();
  await settled(page);
  assert.match((await dimmed(page).allTextContents()).join(" "), /consider CT at 3 months/);
  const colour = (part) => part.first().evaluate((one) => getComputedStyle(one).color);
  assert.notEqual(await colour(dimmed(page)), await colour(page.locator(".report-text")));
  assert.equal(await page.locator('[data-condition="advice"] .line').count(), 1);
  assert.match(await page.locator(".legend").innerText(), /set aside/);

  await page.getByText("set aside as not about this patient").click();
  await page
    .locator(".set-aside")
    .getByRole("button", { name: /Fleischner/ })
    .click();
  assert.match(await page.locator(".chosen").first().textContent(), /Fleischner/);
});

test("a page header inside a sentence is left out of its highlight and its quotation", async (t) => {
  const page = await openPage(t);
  await screenText(
    page,
    "CT abdomen\nFindings: There is a 24 mm liver mass which is\nPage 1 of 2\nsuspicious for metastasis.",
  );
  assert.deepEqual(await dimmed(page).allTextContents(), ["Page 1 of 2"]);
  assert.doesNotMatch((await page.locator("mark, .verdict-card q").allTextContents()).join(), /Page/);
});

test("listed paragraphs are set aside, outlive a crash, and can be taken away", async (t) => {
  const page = await openPage(t, { expectedErrors: /planted crash/ });
  await screenText(page, REPORT);
  assert.equal(await liverVerdict(page), "Flagged");
  await openDialog(page);
  await useStock(page, `${STOCK.toUpperCase()}\n\nPlease bring this letter to your next appointment.`);
  await page.getByText("2 stock paragraphs are set aside").waitFor();
  assert.equal(await liverVerdict(page), "Nothing flagged");
  assert.deepEqual(await dimmed(page).allTextContents(), [STOCK]);

  await page.keyboard.press("Escape");
  await crashWorker(page);
  await screenText(page, `${REPORT}\n`);
  assert.equal(await liverVerdict(page), "Nothing flagged");

  await openDialog(page);
  await useStock(page, "");
  await page.getByText("No stock paragraphs").waitFor();
  assert.equal(await liverVerdict(page), "Flagged");
});

test("a list can come from a file, and a bad list or file changes nothing", async (t) => {
  const page = await openPage(t);
  await screenText(page, REPORT);
  await openDialog(page);
  const file = join(scratchFolder(), "stock.txt");
  writeFileSync(file, `\ufeff${STOCK}\r\n`, "utf16le");
  await dropFiles(page, file);
  await page.getByText("1 stock paragraph is set aside").waitFor();

  await useStock(page, `${STOCK}\n\nLiver mass.`);
  assert.match(await page.getByRole("alert").innerText(), /not changed\. Paragraph 2 .* under 6 words/);
  for (const [content, error] of [
    ["PK\x03\x04\0\0", /not plain text/],
    ["word ".repeat(3e5), /limit is 1 MB/],
    ["\n", /is empty/],
  ]) {
    const chosen = { name: "list.docx", mimeType: "", buffer: Buffer.from(content) };
    await page.locator('dialog[open] input[type="file"]').setInputFiles(chosen);
    await page.getByRole("alert").getByText(error).waitFor();
  }
  assert.equal(await liverVerdict(page), "Nothing flagged");
});

test("a worklist that is opened afterwards sets the paragraphs aside too", async (t) => {
  const page = await openPage(t);
  await openDialog(page);
  await useStock(page, STOCK);
  await page.getByText("1 stock paragraph is set aside").waitFor();
  await page.keyboard.press("Escape");
  // Only the second has a finding of its own.
  const texts = [REPORT, `CT abdomen\nFindings: A 30 mm liver metastasis.\n\n${STOCK}`];
  const file = join(scratchFolder(), "export.jsonl");
  writeFileSync(file, texts.map((text, at) => `${JSON.stringify({ id: `ACC${at}`, text })}\n`).join(""));
  await dropFiles(page, file);
  const listed = await reportRows(page);
  const row = (id) => listed.find((words) => words.includes(id)) ?? "";
  assert.match(row("ACC1"), /Liver lesion/);
  assert.match(row("ACC0"), /Nothing flagged/);
});

test("a copy of the page starts with the list that is bundled in it", async (t) => {
  const file = join(scratchFolder(), "bundled.html");
  const tag = '<script type="application/json" id="radsift-stock">';
  writeFileSync(file, readFileSync(SINGLE_FILE, "utf8").replace(`${tag}""`, tag + JSON.stringify(STOCK)));
  const page = await openPage(t, { file });
  await screenText(page, REPORT);
  assert.equal(await liverVerdict(page), "Nothing flagged");
  await openDialog(page);
  await page.getByText("1 stock paragraph is set aside").waitFor();
  assert.equal(await page.getByLabel("Stock paragraphs").inputValue(), STOCK);
});
