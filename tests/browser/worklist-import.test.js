import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertAccessible, crashWorker, dropFiles, openPage, ROOT, radsift, ready } from "./harness/index.js";
import { CLEAR_REPORT, FLAGGED_REPORT, manyRows, SUSPICIOUS, WARD } from "./harness/samples.js";
import {
  chooseFiles,
  click,
  download,
  exportOf,
  idle,
  openReports,
  press,
  reportRows,
  scratchFile,
} from "./harness/worklist.js";

const open = (t) => openPage(t, { view: "worklist" });
const account = (page) => page.locator(".account").innerText();
const ward = scratchFile("ward.csv", exportOf(WARD));

test("every sample format gives the same patients", async (t) => {
  const page = await open(t);
  const samples = join(ROOT, "crates/formats/tests/data");
  const lists = [];
  for (const name of readdirSync(samples).filter((name) => !name.startsWith("."))) {
    await openReports(page, join(samples, name));
    lists.push(await page.locator(".list th button").allInnerTexts());
    await click(page, "Import details");
    await click(page, "Close all files");
  }
  assert.ok(lists.length >= 9 && lists[0].includes("00417"));
  for (const list of lists) assert.deepEqual(list.toSorted(), lists[0].toSorted());
});

test("many files at once: every record and file is accounted for", async (t) => {
  const page = await open(t);
  const updates = [
    "Accession,MRN,Exam date,Status,Report",
    "B1,7,2024-02-01,preliminary,No focal liver lesion.",
    `B1,7,2024-02-01,corrected,"${SUSPICIOUS}"`,
    "B2,8,2024-02-01,entered in error,Wrong patient.",
    "B3,9,2024-02-31,final,No focal liver lesion.",
  ];
  await dropFiles(
    page,
    ward,
    scratchFile("overlap.csv", exportOf(WARD.slice(0, 2))),
    scratchFile("updates.csv", updates.join("\n")),
    scratchFile("letter.txt", FLAGGED_REPORT),
    scratchFile("scan.pdf", "%PDF-1.7\n"),
  );
  assert.equal((await reportRows(page)).length, 7);
  const line = await account(page);
  assert.match(line, /1 file not read/);
  assert.match(line, /12 records: 7 reports, 2 seen twice, 1 replaced, 1 withdrawn, 1 not read/);
  assert.match(line, /1 with no patient id · 1 with no date/);

  await click(page, "Import details");
  const details = await page.getByRole("dialog").textContent();
  for (const words of [
    /row 5: not read.*2024-02-31/,
    /\(B2\): left out/,
    /\(B1\): replaced/,
    /paste the text/,
  ]) {
    assert.match(details, words);
  }
  await assertAccessible(page);
});

test("files that are added later join the list", async (t) => {
  const page = await open(t);
  await openReports(page, ward);
  assert.equal(await page.getByRole("button", { name: "Follow-up 2" }).count(), 1);
  const later = [["ACC200", "00982", "2024-07-15", "CT chest", "Findings: The lungs are clear."]];
  await openReports(page, scratchFile("july.csv", exportOf(later)));
  assert.equal(await page.getByRole("button", { name: "Follow-up 1" }).count(), 1);
  assert.equal((await reportRows(page)).length, 6);
});

test("ambiguous dates are asked about, and the answer can be changed", async (t) => {
  const page = await open(t);
  await chooseFiles(
    page,
    scratchFile("dates.csv", exportOf([["A1", "1", "03/04/2025", "CT", CLEAR_REPORT]])),
  );
  await click(page, "Continue");
  assert.equal(await page.locator(".workspace").count(), 0);
  await assertAccessible(page);
  await page.getByRole("radio", { name: "3 Apr 2025" }).check();
  await click(page, "Continue");
  assert.match((await reportRows(page))[0], /3 Apr 2025/);

  await click(page, "Import details");
  await page.getByRole("combobox", { name: "Order of dates" }).selectOption("Month first");
  await click(page, "Read again");
  assert.match((await reportRows(page))[0], /4 Mar 2025/);
});

test("unknown columns are asked about, and any column's reading can be changed", async (t) => {
  const page = await open(t);
  await chooseFiles(page, scratchFile("odd.csv", `Accession,Who,Words\nA1,P77,"${SUSPICIOUS}"\n`));
  await page.getByRole("combobox", { name: "Read Words as" }).selectOption("Report text");
  await click(page, "Continue");
  assert.match((await reportRows(page))[0], /^No patient id A1.*Liver lesion/);

  await click(page, "Import details");
  await page.getByRole("combobox", { name: "Read Who as" }).selectOption("Patient id");
  await click(page, "Read again");
  assert.match((await reportRows(page))[0], /^P77 A1/);
});

test("files with no report say why, and leave the way open", async (t) => {
  const page = await open(t);
  await chooseFiles(page, scratchFile("scan.pdf", "%PDF-1.7\n"), scratchFile("empty.csv", ""));
  await page.getByRole("heading", { name: "No report could be read" }).waitFor();
  assert.match((await page.getByRole("alert").allInnerTexts()).join(), /paste the text.*is empty/s);
  await assertAccessible(page);
  await dropFiles(page, ward);
  assert.equal((await reportRows(page)).length, 5);
});

test("a long import shows progress, can be cancelled, and can be tried again after a crash", async (t) => {
  const page = await open(t);
  const long = scratchFile("long.csv", exportOf(manyRows(40_000)));
  const underWay = () => page.getByText(/^[\d,]+ of 40,000 reports$/).waitFor();
  await openReports(page, ward);
  await chooseFiles(page, long);
  await underWay();
  await page.locator(".stage .list tbody tr").first().waitFor();
  await click(page, "Cancel");
  assert.equal((await reportRows(page)).length, 5);

  await chooseFiles(page, long);
  await underWay();
  await crashWorker(page);
  await click(page, "Try again");
  await page.locator(".workspace").waitFor({ timeout: 180_000 });
  await reportRows(page);
  await press(page, "Escape", "End");
  assert.match(await page.locator(".pane-foot").innerText(), /40,001–40,005 of 40,005/);
});

test("a file that several workers share gives the command's results, even if one of them dies", async (t) => {
  const page = await open(t);
  const long = scratchFile("shared.csv", exportOf(manyRows(15_000)));
  const printed = radsift("track", long, "--format", "csv");
  for (const dies of [false, true]) {
    const [assistant] = await Promise.all([page.waitForEvent("worker"), chooseFiles(page, long)]);
    await page.getByText(/^[\d,]+ of 15,000 reports$/).waitFor();
    if (dies) await assistant.evaluate(() => void setTimeout(() => reportError(new Error("planted"))));
    await idle(page);
    assert.ok(readFileSync(await download(page, "Every entry"), "utf8") === `\ufeff${printed}`);
    await page.reload();
    await ready(page);
  }
});
