import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  CLIPBOARD,
  CORPUS,
  crashWorker,
  dropFiles,
  openPage,
  pasteText,
  scratchFolder,
  screenText,
  settled,
  verdicts,
} from "./harness/index.js";
import { CLEAR_REPORT, CONDITIONS, FLAGGED_REPORT, hugeTexts, SUSPICIOUS } from "./harness/samples.js";

const box = (page) => page.getByRole("textbox", { name: "Report text" });
const card = (page, condition) => page.locator(`[data-condition="${condition}"]`);
const marks = (page, label) => page.locator(`mark[data-label="${label}"]`).allTextContents();

test("each example gets the verdicts that it is there to show", async (t) => {
  const page = await openPage(t);
  const expected = {
    "Liver MRI": ["liver", "advice"],
    "Incidental nodule": ["lung", "advice"],
    "Neutropenic fever": ["fungal"],
    "Kidney mass": ["elsewhere", "advice"],
    "Critical result": ["advice"],
    "Benign findings": [],
  };
  for (const [name, flagged] of Object.entries(expected)) {
    await page.getByRole("button", { name }).click();
    await settled(page);
    const shown = Object.entries(await verdicts(page));
    assert.equal(shown.length, CONDITIONS.length);
    assert.deepEqual(
      shown.flatMap(([condition, words]) => (words === "Flagged" ? [condition] : [])),
      flagged,
      name,
    );
  }
});

test("the verdict follows typing, and goes when the text does", async (t) => {
  const page = await openPage(t);
  await screenText(page, CLEAR_REPORT);
  assert.equal((await verdicts(page)).liver, "Nothing flagged");
  await box(page).pressSequentially(`\nImpression: ${SUSPICIOUS}`);
  await settled(page);
  assert.equal((await verdicts(page)).liver, "Flagged");

  await page.getByRole("button", { name: "Clear", exact: true }).click();
  await settled(page);
  assert.deepEqual(await verdicts(page), {});
  assert.equal(await page.locator("mark").count(), 0);
  assert.ok(await page.getByRole("button", { name: "Copy summary" }).isDisabled());
});

test("a dropped report opens in the box, and a dropped export in the worklist", async (t) => {
  const page = await openPage(t);
  const file = join(scratchFolder(), "report.txt");
  writeFileSync(file, `\ufeff${FLAGGED_REPORT.replaceAll("\n", "\r\n")}`, "utf16le");
  await dropFiles(page, file);
  await card(page, "liver").getByText("Flagged", { exact: true }).waitFor();
  assert.deepEqual(await marks(page, "positive"), [SUSPICIOUS]);

  await dropFiles(page, CORPUS);
  await page.getByText("780 reports").first().waitFor();
  await page.getByRole("link", { name: "Report", exact: true }).click();
  assert.equal(await box(page).inputValue(), FLAGGED_REPORT);
});

test("silence is never an all-clear", async (t) => {
  const page = await openPage(t);
  await screenText(page, CLEAR_REPORT);
  await page.locator(".quiet > summary").click();
  assert.match(await card(page, "lung").innerText(), /Nothing flagged[\s\S]*bases/);
  await screenText(page, "X-ray left wrist. No fracture is seen, and the joint spaces are normal.");
  assert.match(await card(page, "liver").innerText(), /Not assessed[\s\S]*does not cover/);
  await screenText(
    page,
    "El hígado es de tamaño normal y no se observan lesiones focales en el estudio realizado.",
  );
  assert.match(await card(page, "liver").innerText(), /Not assessed[\s\S]*English/);
  assert.match(await page.locator(".no-flag").innerText(), /^Not assessed[\s\S]*English/);
});

test("highlights stay on their words after CRLF, emoji and µ", async (t) => {
  const page = await openPage(t, CLIPBOARD);
  await pasteText(
    page,
    `CT abdomen 🩻👩‍⚕️\r\nHistory: AFP 90 µg/L.\r\n\r\nFindings:\r\n${SUSPICIOUS}\r\nNo lung nodule.\r\n`,
  );
  assert.deepEqual(await marks(page, "positive"), [SUSPICIOUS]);
  assert.deepEqual(await marks(page, "negative"), ["No lung nodule."]);
});

test("the highlighted copy wraps exactly as the field does", async (t) => {
  const page = await openPage(t, { viewport: { width: 380, height: 600 } });
  await screenText(page, `${`${SUSPICIOUS}\tµ 🩻   ${"x".repeat(70)} `.repeat(30)}\n\n`);
  const [typed, copy] = await box(page).evaluate((field) => {
    field.style.height = "0";
    return [field.scrollHeight, field.nextElementSibling.offsetHeight];
  });
  assert.ok(Math.abs(typed - copy) <= 1, `the field is ${typed} px high and its copy ${copy} px`);
});

test("choosing evidence by keyboard scrolls to it", async (t) => {
  const page = await openPage(t);
  await screenText(page, `${FLAGGED_REPORT}${"\nThe bones are normal.".repeat(200)}`);
  await page.locator(".report-box").evaluate((scroller) => scroller.scrollTo(0, scroller.scrollHeight));
  await card(page, "liver").getByRole("button", { name: SUSPICIOUS }).press("Enter");
  const [chosen, frame] = await Promise.all(
    [".chosen", ".report-box"].map((part) => page.locator(part).boundingBox()),
  );
  assert.equal(await page.locator(".chosen").textContent(), SUSPICIOUS);
  assert.ok(frame.y <= chosen.y && chosen.y + chosen.height <= frame.y + frame.height);
});

test("a new text takes the old verdicts away before its own arrive", async (t) => {
  const page = await openPage(t);
  await screenText(page, CLEAR_REPORT);
  const left = await box(page).evaluate((field, text) => {
    field.value = text;
    field.dispatchEvent(new Event("input"));
    return document.querySelectorAll(".verdict, mark").length;
  }, FLAGGED_REPORT);
  assert.equal(left, 0);
  await settled(page);
  assert.equal((await verdicts(page)).liver, "Flagged");
});

test("a megabyte is screened whole, and the page goes on working", async (t) => {
  const page = await openPage(t, CLIPBOARD);
  for (const [shape, text] of Object.entries(hugeTexts())) {
    await pasteText(page, `${text}\n\nImpression:\n${SUSPICIOUS}`);
    assert.equal((await verdicts(page)).liver, "Flagged", shape);
    assert.ok(await page.getByPlaceholder("too long to edit").isVisible());
    assert.ok((await page.locator(".report-text").textContent()).endsWith(SUSPICIOUS));
  }
  await pasteText(page, CLEAR_REPORT);
  assert.equal((await verdicts(page)).liver, "Nothing flagged");
});

test("a text past the limit gets an error in place of any verdict", async (t) => {
  const page = await openPage(t);
  await screenText(page, CLEAR_REPORT);
  await screenText(page, "liver ".repeat(3e6));
  assert.match(await page.getByRole("alert").innerText(), /not screened.*limit/);
  assert.deepEqual(await verdicts(page), {});
});

test("a crashed worker is replaced, and the text is kept", async (t) => {
  const page = await openPage(t, { expectedErrors: /planted crash/ });
  await screenText(page, CLEAR_REPORT);
  await crashWorker(page);
  assert.equal(await box(page).inputValue(), CLEAR_REPORT);
  await screenText(page, FLAGGED_REPORT);
  assert.equal((await verdicts(page)).liver, "Flagged");
});

test("a text that was being screened when the core failed is screened again", async (t) => {
  const page = await openPage(t, { expectedErrors: /^Error(?![\s\S]*liver mass)/ });
  await page.workers()[0].evaluate((quoted) => {
    JSON.parse = () => {
      throw new WebAssembly.RuntimeError(quoted);
    };
  }, SUSPICIOUS);
  const replaced = page.waitForEvent("worker");
  await screenText(page, FLAGGED_REPORT);
  await replaced;
  assert.equal((await verdicts(page)).liver, "Flagged");
});
