// The report box never loses a text to a stray key, and never mixes two.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  CLIPBOARD,
  dropFiles,
  openPage,
  pasteText,
  scratchFolder,
  settled,
  verdicts,
} from "./harness/index.js";
import { CLEAR_REPORT, FLAGGED_REPORT } from "./harness/samples.js";

const LONG = `${FLAGGED_REPORT}${"\nThe bones are normal.".repeat(2500)}`;
const box = (page) => page.getByRole("textbox", { name: "Report text" });
const shown = (page) => page.locator(".report-text").textContent();

async function press(page, keys) {
  await page.keyboard.press(keys);
  await settled(page);
  return shown(page);
}

test("undo restores exactly the text before Clear, an example or a dropped file", async (t) => {
  const page = await openPage(t, CLIPBOARD);
  const file = join(scratchFolder(), "report.txt");
  writeFileSync(file, "Ultrasound abdomen. The gallbladder holds stones.");
  await pasteText(page, CLEAR_REPORT);
  await pasteText(page, FLAGGED_REPORT);
  for (const replace of [
    () => page.getByRole("button", { name: "Clear", exact: true }).click(),
    () => page.getByRole("button", { name: "Benign findings" }).click(),
    () => dropFiles(page, file).then(() => page.locator(".report-text", { hasText: "stones" }).waitFor()),
  ]) {
    await replace();
    const replacement = await shown(page);
    assert.equal(await press(page, "ControlOrMeta+Z"), FLAGGED_REPORT);
    assert.equal(await box(page).inputValue(), FLAGGED_REPORT);
    assert.equal((await verdicts(page)).liver, "Flagged");
    assert.equal(await press(page, "ControlOrMeta+Shift+Z"), replacement);
    assert.equal(await press(page, "ControlOrMeta+Z"), FLAGGED_REPORT);
  }
  assert.equal(await press(page, "ControlOrMeta+Z"), CLEAR_REPORT);
});

test("typing is undone apart from the paste before it, also from the browser's menu", async (t) => {
  const page = await openPage(t, CLIPBOARD);
  await pasteText(page, CLEAR_REPORT);
  await page.keyboard.type("!");
  await box(page).evaluate((field) =>
    field.dispatchEvent(new InputEvent("beforeinput", { inputType: "historyUndo", cancelable: true })),
  );
  assert.equal(await box(page).inputValue(), CLEAR_REPORT);
  assert.equal(await press(page, "ControlOrMeta+Z"), "");
  assert.equal(await press(page, "ControlOrMeta+Z"), "");
});

test("undo in a dialog or another view leaves the report alone", async (t) => {
  const page = await openPage(t, CLIPBOARD);
  await pasteText(page, FLAGGED_REPORT);
  await page.getByRole("button", { name: "Stock text" }).click();
  await page.getByLabel("Stock paragraphs").focus();
  assert.equal(await press(page, "ControlOrMeta+Z"), FLAGGED_REPORT);
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "Worklist" }).click();
  await box(page).waitFor({ state: "hidden" });
  await page.keyboard.press("ControlOrMeta+Z");
  await page.getByRole("link", { name: "Report", exact: true }).click();
  assert.equal(await box(page).inputValue(), FLAGGED_REPORT);
});

test("no key wipes a text that is too long to edit, and undo brings one back", async (t) => {
  const page = await openPage(t, CLIPBOARD);
  await pasteText(page, LONG);
  for (const key of ["Space", "a", "Enter", "Backspace"]) assert.ok((await press(page, key)) === LONG, key);
  await pasteText(page, CLEAR_REPORT);
  assert.equal(await shown(page), CLEAR_REPORT);
  assert.ok((await press(page, "ControlOrMeta+Z")) === LONG);
});
