import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertAccessible, openPage, ROOT } from "./harness/index.js";
import { radsift } from "./harness/programs.js";
import { download, openReports, rows, scratchFile } from "./harness/worklist.js";

const EXPORTS = join(ROOT, "crates/formats/tests/exports");
const open = (t) => openPage(t, { view: "worklist" });

test("the page and the command make the same reports of the same exports", async (t) => {
  const page = await open(t);
  const names = readdirSync(EXPORTS).filter((name) => !/^(\.|expected)/.test(name));
  const files = names.map((name) => join(EXPORTS, name));
  await openReports(page, ...files.toReversed());
  const lines = (csv) => csv.replace("\ufeff", "").replaceAll(`${EXPORTS}/`, "").trim().split("\r\n").sort();
  const shown = lines(readFileSync(await download(page, /^Results of /), "utf8"));
  const printed = lines(radsift("classify", "--format", "csv", ...files));
  assert.ok(printed.length > 10);
  assert.equal(shown.length, printed.length);
  // The page adds its reviews at the end of each row.
  for (const line of printed)
    assert.ok(
      shown.some((own) => own.startsWith(`${line},`)),
      line,
    );
});

test("an unread part, a removed flag and versions in doubt are each put up for review", async (t) => {
  const page = await open(t);
  const [nodule, clear] = ["Spiculated 14 mm nodule in the right upper lobe.", "The lungs are clear."];
  const row = (id, status, text) => `${id},P${id},2025-03-14,CT chest,${status},${text}`;
  const table = (...lines) => ["Accession,MRN,Exam date,Exam,Status,Report", ...lines].join("\n");
  const linked = `MSH|^~\\&\rPID|1||P3\rOBR|1||3|^CT chest|||20250314\rOBX|1|TX|||${clear}\rOBX|2|RP|||3.pdf\r`;
  await openReports(
    page,
    scratchFile("monday.csv", table(row(1, "Final", nodule), row(2, "Final", nodule))),
    scratchFile("friday.csv", table(row(1, "Corrected", clear), row(2, "Final", clear))),
    scratchFile("feed.hl7", linked),
  );
  assert.match(
    await page.locator(".account").innerText(),
    /3 reports \(1 read only in part\), 1 shown beside/,
  );
  const expected = [
    ["P1", /Flag removed by a later version/, /A later one removed the flag.*Earlier version.*Spiculated/s],
    ["P2", /Lung nodule/, /nothing tells which is later.*lungs are clear.*ANOTHER VERSION.*Spiculated/s],
    ["P3", /Not assessed Part was not read/, /A linked document was not read/],
  ];
  for (const [patient, listed, opened] of expected) {
    const line = (await rows(page)).find((text) => text.startsWith(patient));
    assert.match(line, listed);
    assert.match(line, /To review/);
    await page.locator(".list th button", { hasText: patient }).click();
    await rows(page);
    assert.match(await page.locator(".review-pane").textContent(), opened);
    await assertAccessible(page);
  }
});
