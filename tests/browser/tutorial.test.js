// The Learn view as a whole, and a teacher's own course.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  assertAccessible,
  assertFitsWidth,
  crashWorker,
  dropFiles,
  openPage,
  radsift,
  scratchFolder,
} from "./harness/index.js";
import { flagging, goTo, openPart, PARTS, press, stage, study } from "./harness/tutorial.js";

const STAGES = [
  "Set aside",
  "Sections",
  "Sentences",
  "Tokens",
  "Concepts",
  "Findings",
  "Steps",
  "Features",
  "Scores",
  "Verdict",
];

/** The path of a course on `count` films, which have no patient ids. */
function heartCourse(count) {
  const folder = scratchFolder();
  const [labels, course] = ["films.csv", "heart.course"].map((name) => join(folder, name));
  const film = (_, at) => `Film ${at}. ${at % 3 ? "Heart size is normal.,no" : "The heart is enlarged.,yes"}`;
  writeFileSync(labels, ["text,heart", ...Array.from({ length: count }, film)].join("\n"));
  radsift("teach", "--condition", "heart", "--labelled", labels, "--out", course);
  return course;
}

test("a course with no patient ids never claims to have held patients out", async (t) => {
  const page = await openPage(t);
  await dropFiles(page, heartCourse(120));
  await page.locator(".notice", { hasText: "Teaching from heart.course" }).waitFor();
  await goTo(page, "Unlabelled data");
  await page.getByText("scored on held-out reports").waitFor();
  await goTo(page, "Threshold");
  assert.match(await page.locator(".tutorial-part").innerText(), /had no patient ids/);
});

test("a teacher's own course opens, outlasts a crash, and is not lost to a bad file", async (t) => {
  const [course, bad] = [heartCourse(36), join(scratchFolder(), "bad.course")];
  writeFileSync(bad, "text");

  const page = await openPage(t, { expectedErrors: /planted crash/ });
  await dropFiles(page, course);
  await page.locator(".notice", { hasText: "Teaching from heart.course" }).waitFor();
  await dropFiles(page, bad);
  assert.match(
    await page.getByRole("alert").textContent(),
    /bad.course could not be opened. This is not a radsift course/,
  );
  await crashWorker(page);
  await study(page, "Findings: The heart is enlarged.");
  assert.match(await stage(page, "Verdict"), /heart\s+Flagged/i);
  await page.getByText("this follows the course’s LapSVM").waitFor();
  await goTo(page, "Methods");
  assert.deepEqual(await flagging(page), ["log_likelihood", "svm", "lap_svm", "hybrid"]);
  await goTo(page, "Unlabelled data");
  await page.getByText("too few labels for a curve").waitFor();
});

for (const [screen, width, height] of [
  ["phone", 360, 640],
  ["projector", 1920, 1080],
]) {
  test(`every part of the Learn view fits a ${screen} and has no axe-core violation`, async (t) => {
    const page = await openPart(t, "Stages", { viewport: { width, height } });
    const check = async () => {
      await page.$$eval(".tutorial-view details", (all) => all.map((one) => one.setAttribute("open", "")));
      await assertAccessible(page);
      await assertFitsWidth(page);
    };
    for (const name of STAGES) {
      await press(page, "radio", name);
      await check();
    }
    for (const part of PARTS.slice(1)) {
      await goTo(page, part);
      await check();
    }
    await press(page, "button", "Compare");
    await check();
    await press(page, "radio", "Summary");
    await check();
  });
}
