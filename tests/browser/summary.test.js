// What the Report view says: on the screen, when copied and on paper.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CLIPBOARD, copiedSummary, openPage, screenText, settled } from "./harness/index.js";
import { CLEAR_REPORT, FLAGGED_REPORT, SUSPICIOUS } from "./harness/samples.js";

const NODULE =
  "CT chest. New 0.8 cm right upper lobe nodule, Lung-RADS 4A. Follow-up CT in 3-6 months is advised for it.";
const SCOPE = /not an all-clear\. Screened only for: liver lesion, lung nodule, .* and advice to act on\./;
const card = (page, condition) => page.locator(`[data-condition="${condition}"]`);
const lines = (page, condition) => card(page, condition).locator(".line").allTextContents();

async function choose(page, name) {
  await page.getByRole("button", { name, exact: true }).click();
  await settled(page);
}

/** Opens a card's "Why?", and returns its plain sentences. */
async function plainWhy(page, condition) {
  const why = card(page, condition).locator(".why");
  if ((await why.getAttribute("open")) === null) await why.getByText("Why?").click();
  const sentences = why.locator("> .stack > p");
  await sentences.first().waitFor();
  return sentences.allTextContents();
}

test("findings lead, steps follow, and the rest folds into one line", async (t) => {
  const page = await openPage(t);
  await screenText(page, NODULE);
  assert.deepEqual(await page.locator(".results h3:visible").allTextContents(), [
    "Lung nodule",
    "The report asks for",
  ]);
  assert.deepEqual(await lines(page, "lung"), ["Lung · 8 mm · New · Lung-RADS 4A"]);
  assert.deepEqual(await lines(page, "advice"), ["CT (chest) in 3–6 months for: lung, 8 mm"]);
  assert.match(
    await page.locator(".quiet").innerText(),
    /^Nothing flagged: invasive fungal disease.*Not assessed: liver/,
  );
  assert.match(await page.locator(".scope").innerText(), SCOPE);
  assert.doesNotMatch(await card(page, "fungal").textContent(), /Lung-RADS|8 mm|months/);
});

test("what speaks against a flag is drawn only while the reader asks why", async (t) => {
  const page = await openPage(t);
  await screenText(page, CLEAR_REPORT);
  const against = page.locator('mark[data-label="negative"]').first();
  const line = () => against.evaluate((mark) => getComputedStyle(mark).borderBottomStyle);
  assert.equal(await line(), "none");
  await page.locator(".quiet > summary").click();
  assert.equal(await line(), "dashed");
});

test("each step has its own interval, date, condition and urgency", async (t) => {
  const page = await openPage(t);
  for (const [advice, expected] of [
    ["Recommend MRI now and follow-up CT in 6 months.", [/^MRI(?!.*months)/, /^CT.* in 6 months/]],
    ["Recommend CT in March 2028.", [/^CT.* in March 2028/]],
    ["Consider MRI if symptoms persist.", [/^MRI.* if symptoms persist/]],
    ["Urgent referral is recommended.", [/^Referral Urgent/]],
  ]) {
    await screenText(page, `CT abdomen. Findings: The bowel wall is thickened.\nImpression: ${advice}`);
    const shown = await lines(page, "advice");
    assert.equal(shown.length, expected.length, advice);
    for (const [at, pattern] of expected.entries()) assert.match(shown[at], pattern);
  }
});

test("a cancer elsewhere names its site, and a critical result with no step comes first", async (t) => {
  const page = await openPage(t, CLIPBOARD);
  await choose(page, "Kidney mass");
  assert.deepEqual(await lines(page, "elsewhere"), ["Kidney · 32 mm · New"]);
  assert.equal(await page.locator(".critical").count(), 0);

  await choose(page, "Critical result");
  assert.match(
    await page.locator(".summary").innerText(),
    /^The report marks a result as critical.*\n+.*ruptured/,
  );
  assert.match(await card(page, "advice").innerText(), /No next step/);
  assert.match(await page.locator("#announcer").textContent(), /^The report marks a result as critical/);
  assert.match(await copiedSummary(page), /marks a result as critical.*\n.*ruptured/);
});

test("the copied summary has the findings, the steps and the limits", async (t) => {
  const page = await openPage(t, CLIPBOARD);
  await screenText(page, NODULE);
  const summary = await copiedSummary(page);
  for (const line of [
    /^Lung nodule: Flagged\n {2}- Lung, 8 mm, New, Lung-RADS 4A\n {4}"New 0.8 cm/m,
    /- CT \(chest\) in 3–6 months/,
    /^Not assessed: liver lesion/m,
    SCOPE,
    /not been clinically validated/,
  ]) {
    assert.match(summary, line);
  }
  await screenText(page, CLEAR_REPORT);
  assert.match(await copiedSummary(page), /lung nodule \(partly covered\)[\s\S]*not an all-clear/);
});

test('"Why?" is plain, keeps rules and weights one level down, and follows the text while open', async (t) => {
  const page = await openPage(t);
  const why = card(page, "liver").locator(".why");
  await screenText(page, FLAGGED_REPORT);
  assert.match(
    (await plainWhy(page, "liver"))[0],
    /^Liver, 24 mm\. The report says .*hepatocellular.*counts for the flag/,
  );
  assert.doesNotMatch(await why.innerText(), /Score|Concepts|\d\.\d\d/);
  await why.getByText("Rules and weights").click();
  await why.locator(".working").first().waitFor();
  assert.deepEqual(await why.locator("dt").allTextContents(), ["Concepts", "Rules", "Weights"]);

  await screenText(page, CLEAR_REPORT);
  await page.locator(".quiet > summary").click();
  await why.getByText("negated by “No”").first().waitFor();
});

test('"Why?" tells an unexplained finding from an explained one', async (t) => {
  const page = await openPage(t);
  const lesion = "CT abdomen\nFindings: There is a 25 mm lesion in segment VII of the liver.";
  await screenText(page, lesion);
  assert.match((await plainWhy(page, "liver"))[0], /Nothing else in the report accounts for it/);

  await screenText(page, `${lesion}\nImpression: The liver lesion is a haemangioma.`);
  await page.locator(".quiet > summary").click();
  const [opening, reason] = await plainWhy(page, "liver");
  assert.match(opening, /^No sentence/);
  assert.match(reason, /accounts for .*25 mm lesion.* with .*haemangioma/);
});

test('a sentence that counts for the flag never shows "Overruled"', async (t) => {
  const page = await openPage(t);
  await screenText(
    page,
    `CT abdomen\nFindings: There is a 12 mm liver lesion in segment II and a 30 mm liver mass in segment VII.
Impression: The segment II lesion is a simple cyst.`,
  );
  await plainWhy(page, "liver");
  await card(page, "liver").getByText("Rules and weights").click();
  assert.doesNotMatch(await page.locator('.working[data-side="positive"]').first().innerText(), /overruled/i);
});

test("paper has the summary with nothing folded, the whole report, and no controls", async (t) => {
  const page = await openPage(t, CLIPBOARD);
  const segments = ["II", "III", "IV", "V", "VI", "VIII"];
  const masses = segments.map(
    (segment, at) => `A ${11 + at} mm liver metastasis lies in segment ${segment}.`,
  );
  const report = [
    FLAGGED_REPORT,
    ...masses,
    "The bones are normal.\n".repeat(100),
    "Impression: Liver metastases.",
  ];
  await screenText(page, report.join("\n"));
  await copiedSummary(page);
  assert.ok(await page.getByRole("button", { name: /^Show \d more/ }).isVisible());

  await page.emulateMedia({ media: "print" });
  const printed = await page.locator(".results").innerText();
  for (const sentence of [SUSPICIOUS, ...masses, "Liver metastases."])
    assert.ok(printed.includes(sentence), sentence);
  assert.match(printed, SCOPE);
  assert.match(printed, /CT, abdomen and pelvis/);
  assert.doesNotMatch(printed, /Summary copied/);
  assert.equal(await page.locator(".button:visible, textarea:visible").count(), 0);
  assert.ok(await page.locator(".report-box").evaluate((frame) => frame.scrollHeight === frame.clientHeight));
});

test('on paper an open "Why?" may break across pages, so the first is not left blank', async (t) => {
  const page = await openPage(t);
  await choose(page, "Liver MRI");
  await plainWhy(page, "liver");
  await card(page, "liver").getByText("Rules and weights").click();
  await page.locator(".working").first().waitFor();
  await page.emulateMedia({ media: "print" });
  const tallest = await page.$$eval(".results *", (all) =>
    Math.max(
      ...all.filter((one) => getComputedStyle(one).breakInside === "avoid").map((one) => one.offsetHeight),
    ),
  );
  assert.ok(tallest < 200, `${tallest} px are kept whole`);
});
