import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertAccessible, crashWorker, openPage, parseLines, ready, screenText } from "./harness/index.js";
import { WARD } from "./harness/samples.js";
import {
  click,
  download,
  exportOf,
  idle,
  openReports,
  press,
  rows,
  scratchFile,
  showSection,
  stored,
  warnsOnClose,
} from "./harness/worklist.js";

const ward = scratchFile("ward.csv", exportOf(WARD));
const rowOf = async (page, id) => (await rows(page)).find((row) => row.includes(id));
const reviewed = (page, count) => page.getByText(`· ${count} reviewed`).waitFor();
const openId = async (page) =>
  (await page.locator(".review-pane .review-heading").innerText()).match(/ACC\d+/)[0];

async function openWard(t) {
  const page = await openPage(t, { view: "worklist" });
  await openReports(page, ward);
  return page;
}

async function secondTab(page) {
  const other = await page.context().newPage();
  await other.goto(page.url());
  await ready(other);
  await openReports(other, ward);
  return other;
}

test("the keyboard alone confirms, rejects, corrects a sentence and undoes", async (t) => {
  const page = await openWard(t);
  await press(page, "c", "r");
  assert.match(await rowOf(page, "ACC101"), /Confirmed/);
  // The nodule is rejected, and its advice is still to review.
  assert.match(
    await rowOf(page, "ACC103"),
    /Advice to act on CT \(chest\) in 6 months To review Follow-up due$/,
  );
  await press(page, "r");
  assert.match(await rowOf(page, "ACC103"), /Nothing flagged.*Flag rejected$/);
  assert.equal(await openId(page), "ACC102");
  assert.match(
    await page.locator("#announcer").textContent(),
    /3 of 5. 00417.*Flagged, Repeat, Not reviewed/,
  );

  await press(page, "u", "u");
  assert.equal(await openId(page), "ACC103");
  assert.match(await rowOf(page, "ACC103"), /To review Follow-up due/);

  await press(page, "ArrowDown", "j", "1", "s", "ArrowDown", "f");
  assert.deepEqual(await page.locator('.sentences mark[data-label="positive"]').allInnerTexts(), [
    "No focal liver lesion.",
  ]);
  assert.match(await rowOf(page, "ACC105"), /Liver lesion First alert Flag added/);
  await press(page, "c");
  assert.equal(await openId(page), "ACC104");
  assert.match(await rowOf(page, "ACC105"), /Flag added/);
  await press(page, "Control+z", "Control+z", "u");
  await reviewed(page, 0);
  assert.equal((await stored(page)).length, 1);

  await press(page, "]");
  assert.equal(await openId(page), "ACC102");
  await press(page, "/", "c", "c", "1", "0", "4", "Enter", "c");
  assert.deepEqual(
    (await rows(page)).map((row) => /ACC104.*Confirmed/.test(row)),
    [true],
  );
});

test("keys that come faster than the page draws are all carried out, in order", async (t) => {
  const page = await openWard(t);
  await page.evaluate(() => {
    for (const key of "cjr")
      document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  });
  const states = (await rows(page))
    .slice(0, 3)
    .map((row) => row.match(/Confirmed|To review|Flag rejected/)[0]);
  assert.deepEqual(states, ["Confirmed", "To review", "Flag rejected"]);
});

test("reviews outlast a reload and a crash, and storage holds nothing of a report", async (t) => {
  const page = await openWard(t);
  await press(page, "c", "r");
  const pairs = await stored(page);
  assert.equal(await warnsOnClose(page), false);
  assert.equal(pairs.length, 3);
  for (const [name, value] of pairs) {
    assert.match(
      `${name} ${value}`,
      /^salt [0-9a-f]{32}$|^(liver|lung)\/[0-9a-f]{32} \{"version":1,"flagged":\w+,"marks":\[(\{"start":\d+,"end":\d+,"label":"\w+"\},?)*\]\}$/,
    );
  }
  assert.deepEqual(await page.evaluate(() => [localStorage.length, sessionStorage.length, document.cookie]), [
    0,
    0,
    "",
  ]);

  await page.reload();
  await ready(page);
  assert.doesNotMatch(await page.locator("main").innerText(), /00417/);
  await openReports(page, scratchFile("renamed.csv", exportOf(WARD.toReversed())));
  assert.doesNotMatch(await rowOf(page, "ACC103"), /Lung nodule/);

  await crashWorker(page);
  await showSection(page, "Reports");
  await press(page, "c");
  await reviewed(page, 2);
  assert.equal((await stored(page)).length, 4);
});

test("two tabs see each other's reviews, and both forget", async (t) => {
  const page = await openWard(t);
  const other = await secondTab(page);
  await Promise.all([press(page, "c"), press(other, "j", "r")]);
  await Promise.all([reviewed(page, 2), reviewed(other, 2)]);
  assert.deepEqual(await rows(other), await rows(page));

  await click(page, "Forget everything");
  await click(page, "Keep them");
  assert.equal((await stored(page)).length, 3);
  await click(page, "Forget everything");
  await click(page, "Delete all reviews");
  await other.getByText("Drop files of reports").waitFor();
  assert.deepEqual(await stored(page), []);
  await openReports(other, ward);
  await reviewed(other, 0);
});

test("where storage is refused the page says so, warns before closing, and still exports", async (t) => {
  const page = await openPage(t, { view: "worklist" });
  await page.evaluate(() => {
    indexedDB.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  });
  await openReports(page, ward);
  assert.match(await page.getByRole("alert").innerText(), /refuses storage/);
  assert.equal(await warnsOnClose(page), false);
  await press(page, "r");
  await crashWorker(page);
  await reviewed(page, 1);
  assert.equal(await warnsOnClose(page), true);
  await assertAccessible(page);
  const [row] = parseLines(readFileSync(await download(page, /^Labels of 1 /), "utf8"));
  assert.deepEqual([row.id, row.labels], ["ACC101", { liver: false }]);
});

test("a review that could not be saved is saved with the next one", async (t) => {
  const page = await openWard(t);
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = () => {
      IDBObjectStore.prototype.put = put;
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await press(page, "c");
  await page.getByRole("alert").waitFor();
  await press(page, "c");
  await page.getByRole("alert").waitFor({ state: "detached" });
  assert.equal((await stored(page)).length, 3);
  assert.equal(await warnsOnClose(page), false);
});

test("keys work after marking a sentence, and after a visit to another view", async (t) => {
  const page = await openWard(t);
  await page.locator(".sentences mark").first().click();
  await press(page, "a", "c", "c");
  await reviewed(page, 2);
  await page.getByRole("link", { name: "Report", exact: true }).click();
  await page.getByRole("link", { name: "Worklist" }).click();
  await press(page, "u");
  await reviewed(page, 1);
  await press(page, "u");
  await reviewed(page, 0);
});

test("a key straight after a click on a tab goes to the view that was chosen", async (t) => {
  const page = await openWard(t);
  const confirmAfter = (name) =>
    page.getByRole("link", { name, exact: true }).evaluate((link) => {
      link.click();
      // True unless the worklist took the key.
      return link.dispatchEvent(new KeyboardEvent("keydown", { key: "c", bubbles: true, cancelable: true }));
    });
  assert.equal(await confirmAfter("Report"), true);
  assert.equal(await confirmAfter("Worklist"), false);
  await reviewed(page, 1);
  await page.goBack();
  await page.locator(".worklist-view").waitFor({ state: "hidden" });
});

test("undo outlasts a further file, and marks no other row when a filter hides its own", async (t) => {
  const page = await openWard(t);
  await press(page, "r");
  await openReports(
    page,
    scratchFile("more.csv", exportOf([["ACC900", "9", "2024-05-03", "CT", "Normal liver."]])),
  );
  await page.getByRole("searchbox").fill("00982");
  await press(page, "Enter", "u");
  assert.equal(await openId(page), "ACC101");
  assert.equal(await page.locator(".list [aria-current]").count(), 0);
  await reviewed(page, 0);
});

test("reviews come back after a reload when a column was chosen by hand", async (t) => {
  const odd = scratchFile("odd.csv", `Accession,Who,Report\nA1,P77,"${WARD[0][4]}"\n`);
  const page = await openPage(t, { view: "worklist" });
  await openReports(page, odd);
  await click(page, "Import details");
  await page.getByRole("combobox", { name: "Read Who as" }).selectOption("Patient id");
  await click(page, "Read again");
  await idle(page);
  await press(page, "c");
  await reviewed(page, 1);
  await page.reload();
  await openReports(page, odd);
  assert.match((await rows(page))[0], /^P77.*Confirmed/);
});

test("forgetting leaves no patient in any tab", async (t) => {
  const page = await openWard(t);
  const other = await secondTab(page);
  await other.getByRole("link", { name: "Report", exact: true }).click();
  await screenText(other, WARD[0][4]);
  await click(page, "Forget everything");
  await Promise.all([
    page.waitForEvent("load"),
    other.waitForEvent("load"),
    click(page, "Delete all reviews"),
  ]);
  await Promise.all([ready(page), ready(other)]);
  assert.equal(await other.getByRole("textbox", { name: "Report text" }).inputValue(), "");
  assert.doesNotMatch((await page.locator("main, #announcer").allTextContents()).join(), /00417|ACC10\d/);
});

test("on a phone, Confirm is in view only with the report's evidence", async (t) => {
  const page = await openPage(t, { view: "worklist", viewport: { width: 360, height: 640 } });
  await openReports(page, ward);
  assert.equal(await page.getByRole("button", { name: "Confirm" }).isVisible(), false);
  await page.locator(".list tbody tr").first().click();
  await idle(page);
  const [mark, confirm] = await Promise.all(
    [page.locator(".sentences mark").first(), page.getByRole("button", { name: "Confirm" })].map((own) =>
      own.boundingBox(),
    ),
  );
  assert.ok(mark.y > 0 && mark.y + mark.height <= confirm.y, JSON.stringify([mark, confirm]));
});
