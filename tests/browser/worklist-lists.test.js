import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  assertAccessible,
  assertFitsWidth,
  CORPUS,
  openPage,
  parseLines,
  radsift,
  SINGLE_FILE,
} from "./harness/index.js";
import { SUSPICIOUS, WARD } from "./harness/samples.js";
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
} from "./harness/worklist.js";

const SECTIONS = ["Reports", "Patients", "Follow-up", "Monthly report", "Surveillance", "Check for misses"];

async function openWard(t) {
  const page = await openPage(t, { view: "worklist" });
  await page.clock.setFixedTime(new Date(2024, 7, 1, 12));
  await openReports(page, scratchFile("ward.csv", exportOf(WARD)));
  return page;
}

test("reports and patients come most urgent first, and can be filtered and searched", async (t) => {
  const page = await openWard(t);
  const ids = async () => (await rows(page)).map((row) => row.split(" ")[1]);
  assert.deepEqual(await ids(), ["ACC101", "ACC103", "ACC102", "ACC105", "ACC104"]);
  await page.getByRole("combobox", { name: "Condition" }).selectOption("Liver lesion");
  await page.getByRole("combobox", { name: "Show" }).selectOption("Flagged");
  assert.deepEqual(await ids(), ["ACC101", "ACC102"]);
  await page.getByRole("searchbox").pressSequentially("known carcinoma");
  assert.deepEqual(await ids(), ["ACC102"]);

  await showSection(page, "Patients");
  assert.match(
    (await rows(page)).join("|"),
    /^00417 20 Jun 2024 2 reports Liver lesion Repeat · 31 mm 2 to review Follow-up due$/,
  );
  const timeline = await page.locator(".timeline button").allInnerTexts();
  assert.match(timeline.join("|"), /14 Mar 2024.*First alert\s+24 mm\s*\|20 Jun 2024.*Repeat\s+31 mm/s);
  await page.getByRole("searchbox").fill("no such words");
  await page.getByText("Nothing here matches the search").waitFor();
});

test("follow-up stays due after a next-day X-ray, and a growing mass needs one plan", async (t) => {
  const page = await openWard(t);
  await showSection(page, "Follow-up");
  assert.match(
    (await rows(page)).join("|"),
    /^00417 No advice given Liver, 31 mm Needs a plan.*\|00982 CT \(chest\) in 6 months Lung, 9 mm 22 days overdue Due 10 Jul 2024$/,
  );
});

test("a cancer elsewhere shows its site, each step is listed once, and set-aside text is dimmed", async (t) => {
  const stock = "There is a suspicious liver mass on our teaching poster.";
  const text = `Findings: A 32 mm left renal mass, suspicious for carcinoma. Urgent biopsy is advised.
There is a 45 mm aortic aneurysm. Ultrasound in 6 months is advised.\n${stock}`;
  const file = scratchFile("ours.html", "");
  radsift("bundle", "--page", SINGLE_FILE, "--stock", scratchFile("stock.txt", stock), "--out", file);
  const page = await openPage(t, { file, view: "worklist" });
  await openReports(
    page,
    scratchFile("kidney.csv", exportOf([["A1", "7", "2024-01-10", "CT abdomen", text]])),
  );
  const [row] = await rows(page);
  assert.match(row, /elsewhere First alert · Kidney · 32 mm/);
  assert.doesNotMatch(row, /Liver/);
  assert.deepEqual(await page.locator('.sentences [data-label="set_aside"]').allInnerTexts(), [stock]);
  assert.equal(await page.locator(".sentences").textContent(), text);
  await assertAccessible(page);

  await showSection(page, "Follow-up");
  const [biopsy, scan, ...others] = await rows(page);
  assert.match(scan, /Ultrasound.* in 6 months .* overdue/);
  assert.match(biopsy, /Biopsy, urgent Kidney, 32 mm To arrange/);
  assert.deepEqual(others, []);
});

test("the chart and the estimate of misses follow the review", async (t) => {
  const page = await openWard(t);
  await press(page, "r");
  await showSection(page, "Surveillance");
  const months = await page
    .locator(".charts tbody tr")
    .evaluateAll((all) => all.map((row) => row.cells[1].textContent));
  assert.deepEqual(months, ["0 of 0", "0 of 0", "0 of 1", "0 of 0", "0 of 1", "1 of 1"]);

  await showSection(page, "Check for misses");
  assert.equal((await rows(page)).length, 3);
  await press(page, "c", "r");
  assert.match(
    await page.locator(".estimate").innerText(),
    /2\s+1 missed.*50%\s+95% interval 9.5% to 90.5%/s,
  );
});

test("the exported results are those of the command", async (t) => {
  const page = await openPage(t, { view: "worklist" });
  await openReports(page, CORPUS);
  const exported = readFileSync(await download(page, /^Results of 780/), "utf8").split("\r\n");
  const byId = new Map(exported.map((line) => [line.split(",")[0], line]));
  const native = radsift("classify", CORPUS, "--format", "csv").split("\r\n").slice(1, -1);
  assert.equal(native.length, parseLines(readFileSync(CORPUS, "utf8")).length);
  for (const line of native) assert.ok(byId.get(line.split(",")[0]).startsWith(`${line},`), line);
});

test("markup and formulas in a file stay text", async (t) => {
  const page = await openPage(t, { view: "worklist" });
  const tag = "<img src=x onerror=alert(1)>";
  await openReports(
    page,
    scratchFile("odd.csv", exportOf([["=1+1", tag, "2024-01-01", "@SUM(A1)", `${SUSPICIOUS} ${tag}`]])),
  );
  assert.ok((await rows(page))[0].startsWith(tag));
  assert.equal(await page.locator("main img").count(), 0);
  assert.match(readFileSync(await download(page, "Only the present list"), "utf8"), /\n'=1\+1,.*,'@SUM/);
});

for (const [width, height] of [
  [360, 740],
  [1024, 700],
  [2560, 1440],
]) {
  test(`every part is accessible and fits at ${width} pixels`, async (t) => {
    const page = await openPage(t, { view: "worklist", viewport: { width, height } });
    const check = async () => {
      await assertFitsWidth(page);
      await assertAccessible(page);
    };
    await check();
    await click(page, "Try a fictional export");
    for (const section of SECTIONS) {
      await showSection(page, section);
      await check();
    }
    for (const [section, ...keys] of [["Reports", "s", "ArrowDown", "a"], ["Follow-up"]]) {
      await showSection(page, section);
      await page.locator(".list tbody tr").first().click();
      await idle(page);
      await press(page, ...keys);
      await check();
      await press(page, "Escape");
    }
    for (const name of [
      "Keys",
      "Export",
      "Import details",
      "Forget everything",
      /^Save$/,
      "Add an entry",
      "Add an outside report",
      "Edit the letter",
    ]) {
      await click(page, name);
      await check();
      await page.keyboard.press("Escape");
    }
  });
}
