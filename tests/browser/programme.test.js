// Three weeks of a follow-up programme, run by two colleagues. Every patient here is fictional.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Decrypter } from "age-encryption";
import { BROWSERS, Coordinator } from "./harness/coordinator.js";
import { parseLines, radsift } from "./harness/programs.js";
import { scratchFile, stored, warnsOnClose } from "./harness/worklist.js";

const PASSPHRASE = "copper heron Tuesday lantern";
const NAMES = {
  101: "Abara, Jo",
  102: "Brandt, Li",
  103: "Costa, Mo",
  104: "Dunne, Al",
  105: "Eze, Pat",
  106: "Frey, Sam",
};

const report = (history, findings, impression) => `CLINICAL HISTORY: ${history}
COMPARISON: None available.

FINDINGS:
${findings}
No destructive bone lesion.

IMPRESSION:
${impression}

Electronically signed. If you are a patient, please discuss this report with the doctor who asked for it.`;

/** An export as a spreadsheet saves it, with a title above the header. */
function weekly(name, rows) {
  const line = ([id, patient, date, exam, text]) =>
    [id, patient, NAMES[patient], `01632 960${patient}`, date, exam, `"${text}"`].join(";");
  const header = "Accession;MRN;Patient name;Phone;Exam date;Exam;Report";
  return scratchFile(
    name,
    ["Weekly radiology export;;;;;;", header, ...rows.map(line), ";;;;;;"].join("\r\n"),
  );
}

const WEEKS = [
  weekly("week-1.csv", [
    [
      "A1",
      101,
      "20 Nov 2024",
      "CT chest",
      report(
        "Cough.",
        "There is an 8 mm solid nodule in the right upper lobe.",
        "8 mm right upper lobe nodule. Follow-up CT chest in 3 months is recommended.",
      ),
    ],
    [
      "A2",
      102,
      "24 Feb 2025",
      "CT chest abdomen",
      report(
        "Cirrhosis.",
        "A 28 mm segment VII liver mass shows washout.\nA 7 mm nodule lies in the left lower lobe of the lung.",
        "1. 28 mm liver mass, LR-5. Refer to the tumour board.\n2. 7 mm lung nodule. CT chest in 6 months is advised.",
      ),
    ],
    [
      "A3",
      103,
      "25 Feb 2025",
      "CT chest",
      report("Trauma.", "A 12 mm spiculated nodule lies in the left upper lobe.", "No acute injury."),
    ],
    [
      "A4",
      104,
      "25 Feb 2025",
      "US abdomen",
      report(
        "Pain.",
        "There is an indeterminate 19 mm hypoechoic lesion in the liver.",
        "Indeterminate liver lesion. MRI of the liver is recommended.",
      ),
    ],
    ["A5", 105, "26 Feb 2025", "CT chest", report("Wheeze.", "The lungs are clear.", "Normal study.")],
    [
      "A6",
      106,
      "27 Feb 2025",
      "CT abdomen",
      report(
        "Haematuria.",
        "There is a 34 mm enhancing mass in the left kidney.",
        "Left renal mass, suspicious for carcinoma. Biopsy is advised.",
      ),
    ],
  ]),
  weekly("week-2.csv", [
    [
      "B1",
      101,
      "6 Mar 2025",
      "CT chest",
      report("Nodule.", "The right upper lobe nodule has resolved. The lungs are clear.", "No lung nodule."),
    ],
    [
      "B2",
      104,
      "4 Mar 2025",
      "US kidneys",
      report("Raised creatinine.", "Both kidneys are normal. No hydronephrosis.", "Normal kidneys."),
    ],
    ["B3", 104, "7 Mar 2025", "MRI liver", "The patient did not attend."],
  ]),
  weekly("week-3.csv", [
    [
      "C1",
      104,
      "13 Mar 2025",
      "CT abdomen with contrast",
      report("Pain.", "The liver, spleen and pancreas are unremarkable.", "No cause for the pain."),
    ],
  ]),
];

function assertRows(rows, patterns) {
  assert.equal(rows.length, patterns.length, rows.join("\n"));
  for (const pattern of patterns)
    assert.ok(
      rows.some((row) => pattern.test(row)),
      `${pattern} in:\n${rows.join("\n")}`,
    );
}

async function firstWeek(ana) {
  await ana.arrive("2025-03-03");
  await ana.add(WEEKS[0]);
  assertRows(await ana.rows(), [
    /^Abara, Jo 101 CT \(chest\) in 3 months Lung, 8 mm 1\d days overdue/,
    /^Brandt, Li 102 Referral Liver, 28 mm, LR-5 To arrange/,
    /^Costa, Mo 103 No advice given Lung, 12 mm Needs a plan/,
    /^Dunne, Al 104 MRI \(abdomen\) Liver, 19 mm To arrange/,
    /^Frey, Sam 106 Biopsy Kidney, 34 mm To arrange/,
  ]);
  await ana.work(/Abara/, "b", { "Day of the appointment": "2025-03-06" });
  await ana.work(/Costa/, "p", { Step: "PET", Region: "Chest", Due: "2025-03-12" });
  await ana.work(/Dunne/, "m", { Note: "Left a message with the referrer." });
  await ana.work(/Dunne/, "o", { Owner: "Ben" });
  assert.equal(await ana.text(".saving"), "Unsaved changes");
  assert.equal(await warnsOnClose(ana.page), true);
  const list = await ana.save(PASSPHRASE);
  assert.equal(await warnsOnClose(ana.page), false);
  return list;
}

/** Each goes on from the first week's list, unaware of the other. */
async function secondWeek(ana, ben, list) {
  await ben.arrive("2025-03-10");
  await ben.choose(list);
  await ben.unlock("not the passphrase");
  assert.match(await ben.text('.stage [role="alert"]'), /passphrase is wrong/);
  await ben.unlock(PASSPHRASE);
  await ben.idle();
  await ben.add(WEEKS[1]);
  assertRows(await ben.rows("Done or closed"), [/Abara.*Done 6 Mar 2025/]);
  assertRows(await ben.rows("To do today"), [
    /Brandt.*Referral/,
    /Costa.*PET.*Due in 2 days/,
    /Dunne.*Ben · 1 note To arrange/,
    /Frey/,
  ]);
  await ben.work(/Frey/, "x", { Reason: "Declined" });
  await ben.work(/Brandt/, "x", { Reason: "Done elsewhere", On: "2025-03-05" });

  await ana.arrive("2025-03-11");
  await ana.choose(list);
  await ana.unlock(PASSPHRASE);
  await ana.work(/Frey/, "b", { "Day of the appointment": "2025-03-20" });
  await ana.click("Add an outside report");
  const text = "IMPRESSION: The left upper lobe nodule is not avid. CT chest in 12 months is advised.";
  await ana.submit({
    "Patient id": "103",
    Report: text,
    "Date of the study": "2025-03-10",
    "Study, such as CT chest": "PET-CT",
  });
  return [await ana.save(), await ben.save()];
}

async function thirdWeek(ana, copies) {
  await ana.arrive("2025-03-17");
  await ana.choose(WEEKS[2], ...copies);
  await ana.unlock(PASSPHRASE);
  assertRows(await ana.rows(), [/Frey.*Conflict/, /Dunne.*Possibly done/]);

  await ana.openRow(/Frey/);
  assert.match(
    await ana.text(".rivals"),
    /declined.*Ben, 10 Mar 2025.*Booked for 20 Mar 2025Ana, 11 Mar 2025/,
  );
  await ana.click("Keep this: Booked");
  await ana.submit({});
  await ana.openRow(/Dunne/);
  assert.match(
    await ana.text(".entry-reports"),
    /MRI of the liver is recommended.*pancreas are unremarkable/s,
  );
  await ana.work(/Dunne/, "y");
  await ana.page.keyboard.press("u");
  await ana.work(/Dunne.*Possibly done/, "n");
  await ana.work(/Dunne.*To arrange/, "l");
  assert.match(await ana.text(".printout"), /Dunne, Al.*“MRI of the liver is recommended.”.*Ana$/s);
  assertRows(await ana.rows("All open"), [
    /Dunne.*To arrange/,
    /Frey.*Booked/,
    /Brandt.*CT \(chest\) in 6 months/,
    /Costa.*CT \(chest\) in 12 months/,
  ]);

  await ana.click("Monthly report");
  await ana.idle();
  await ana.fill({ Month: "Mar 2025" });
  await ana.idle();
  const monthly = readFileSync(await ana.downloaded(() => ana.click("CSV")), "utf8");
  for (const figure of [/Screened,5\b/, /Done elsewhere,1\b/, /by a later report",2\b/, /liver:[0-9a-f]{16}/])
    assert.match(monthly, figure);
  return ana.save();
}

for (const browser of BROWSERS) {
  test(`in ${browser}, two colleagues keep one list for three weeks`, async (t) => {
    const [ana, ben] = [
      await Coordinator.start(t, browser, "Ana"),
      await Coordinator.start(t, browser, "Ben"),
    ];
    const last = readFileSync(await thirdWeek(ana, await secondWeek(ana, ben, await firstWeek(ana))));
    for (const { page } of [ana, ben])
      assert.doesNotMatch(JSON.stringify(await stored(page)), /Dunne|Ana|Ben|nodule|01632/);

    // The list opens without radsift, and has nothing of a patient who needs no follow-up.
    assert.doesNotMatch(last.toString("latin1"), /Dunne|nodule/);
    const decrypter = new Decrypter();
    decrypter.addPassphrase(PASSPHRASE);
    const json = await decrypter.decrypt(last, "text");
    assert.deepEqual(
      [JSON.parse(json).version, /Dunne/.test(json), /Eze|Wheeze/.test(json)],
      [1, true, false],
    );
  });
}

test("the command lists the same exports as the page does", async (t) => {
  const ana = await Coordinator.start(t, "Chromium", "Ana");
  await ana.arrive("2025-03-17");
  await ana.add(...WEEKS.toReversed());
  await ana.click("Export");
  const shown = readFileSync(await ana.downloaded(() => ana.click("Every entry")), "utf8");
  const track = (format) => radsift("track", ...WEEKS, "--today", "2025-03-17", "--format", format);
  assert.equal(parseLines(track("jsonl")).length, 6);
  assert.equal(shown, `\ufeff${track("csv")}`);
});
