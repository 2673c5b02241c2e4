import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  assertAccessible,
  assertFitsWidth,
  CORPUS,
  crashWorker,
  dropFiles,
  openPage,
  parseLines,
  radsift,
  scratchFolder,
} from "./harness/index.js";
import { FLAGGED_REPORT } from "./harness/samples.js";

const PARTS = ["Stages", "Methods", "Unlabelled data", "Threshold", "Exercise"];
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

async function idle(page) {
  await page.locator(".questions").waitFor();
  await page.locator('.tutorial-view [aria-busy="true"]').waitFor({ state: "detached" });
}

async function press(page, role, name) {
  await page.getByRole(role, { name }).click();
  await idle(page);
}

const goTo = (page, part) => press(page, "button", `${PARTS.indexOf(part) + 1} ${part}`);

async function openPart(t, part, options) {
  const page = await openPage(t, { view: "learn", ...options });
  await goTo(page, part);
  return page;
}

async function study(page, text) {
  await page.getByRole("textbox", { name: "Report to study" }).fill(text);
  await idle(page);
}

async function stage(page, name) {
  await press(page, "radio", name);
  return page.locator(".stage-drawing").innerText();
}

/** The large figures within `scope`, by name. */
const figures = (scope) =>
  scope
    .locator(".tiles > div")
    .evaluateAll((tiles) =>
      Object.fromEntries(
        tiles.map((tile) => [tile.firstChild.textContent, tile.querySelector("strong").textContent]),
      ),
    );

const flagging = (page) =>
  page.$$eval('.method[data-verdict="flagged"]', (cards) => cards.map((card) => card.dataset.approach));

test("a report is followed through every stage, and one word changes the outcome", async (t) => {
  const page = await openPart(t, "Stages");
  await study(page, "History: 🙂 <b>Pain</b>.\nFindings: Multiple liver metastases, up to 2.5 cm.");
  assert.match(await stage(page, "Sections"), /history.*🙂 <b>Pain<\/b>.*findings/is);
  assert.match(await stage(page, "Tokens"), /2\.5 \(number\)/);
  assert.match(await stage(page, "Features"), /rules: flag \+\d/);
  assert.match(await stage(page, "Scores"), /above the threshold/);
  assert.match(await stage(page, "Verdict"), /Flagged/);

  await study(page, "History: 🙂 Pain.\nFindings: No liver metastases.");
  assert.match(await stage(page, "Concepts"), /“No” marks “liver metastases” as negated/);
  assert.doesNotMatch(await stage(page, "Scores"), /above the threshold/);
  assert.equal(
    await page.locator("#announcer").textContent(),
    `${await conditionTitle(page)}: Nothing flagged`,
  );
});

const conditionTitle = (page) => page.locator(".tutorial-head option:checked").textContent();

test("the edit that the first question asks for has the effect that its answer gives", async (t) => {
  const page = await openPart(t, "Stages");
  assert.match(await stage(page, "Verdict"), /Flagged/);
  const text = await page.getByRole("textbox", { name: "Report to study" }).inputValue();
  await study(page, text.replace("is suspicious for metastasis", "is a simple cyst"));
  assert.match(await stage(page, "Verdict"), /Nothing flagged/);
  await press(page, "radio", "Features");
  await press(page, "checkbox", "Show every feature");
  assert.match(await page.locator(".entries > li", { hasText: "18 mm" }).innerText(), /said later/);
});

test("a full report shows what is set aside, its findings and steps, and each score's sum", async (t) => {
  const page = await openPart(t, "Stages");
  await page.getByText("This follows radsift’s built-in model").waitFor();
  await press(page, "button", "Full report");
  assert.match(await stage(page, "Set aside"), /HOSPITAL.*Fleischner/s);
  assert.doesNotMatch(await stage(page, "Sentences"), /Fleischner/);
  const findings = await stage(page, "Findings");
  const [, number] = findings.match(/Finding (\d+)\s+Lung, 8 mm\s+.*8 mm solid nodule.*\s+.*Indeterminate/);
  assert.match(
    await stage(page, "Steps"),
    new RegExp(`CT \\(chest\\) in 3 months, for finding ${number}\\b`),
  );

  await stage(page, "Scores");
  const scored = await page.locator(".entries > li").allTextContents();
  assert.ok(scored.length > 3);
  for (const entry of scored) {
    const [, weights, offset, total] = entry
      .replaceAll("−", "-")
      .match(/Weights (\S+), offset (\S+): total (\S+)/)
      .map(Number);
    assert.ok(Math.abs(weights + offset - total) < 0.001);
    if (total !== 0) assert.equal(entry.includes("above the threshold"), total > 0);
  }
});

test("examples do not destroy a pasted report", async (t) => {
  const page = await openPart(t, "Stages");
  const [box, back] = [page.getByRole("textbox"), page.getByRole("button", { name: "Back to your text" })];
  await press(page, "button", "Lung");
  assert.equal(await back.count(), 0);
  await study(page, FLAGGED_REPORT);
  await press(page, "button", "Liver");
  await press(page, "button", "Fungal");
  await back.click();
  assert.deepEqual([await box.inputValue(), await back.count()], [FLAGGED_REPORT, 0]);
});

test("a reload keeps the part and the exercise, and no text", async (t) => {
  const page = await openPart(t, "Stages");
  await study(page, FLAGGED_REPORT);
  await goTo(page, "Exercise");
  await press(page, "checkbox", "22 mm");
  await press(page, "button", "Compare");
  await press(page, "button", "Next case");
  await press(page, "checkbox", "31 mm");
  await page.reload();
  await idle(page);
  assert.ok(await page.getByRole("checkbox", { name: "31 mm" }).isChecked());
  await press(page, "radio", "Case 1");
  assert.match(await page.locator(".agreement").textContent(), /^You matched the label/);
  assert.match(await page.evaluate(() => Object.values(sessionStorage).join()), /^[\d,]+$/);
  await goTo(page, "Stages");
  assert.notEqual(await page.getByRole("textbox").inputValue(), FLAGGED_REPORT);
});

const inView = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return (
      top >= 0 &&
      bottom <= Math.min(innerHeight, document.querySelector("main").getBoundingClientRect().bottom)
    );
  });

test("on a phone, the next case starts at its task", async (t) => {
  const page = await openPart(t, "Exercise", { viewport: { width: 360, height: 640 } });
  for (let next = 0; next < 3; next++) {
    await press(page, "button", "Compare");
    await press(page, "button", "Next case");
    assert.ok(await inView(page.locator(".task")));
  }
});

test("at 1024 x 768 the threshold's slider and both matrices are in view together", async (t) => {
  const page = await openPart(t, "Threshold", { viewport: { width: 1024, height: 768 } });
  const parts = [page.getByRole("slider"), ...(await page.locator(".matrix").all())];
  assert.deepEqual(await Promise.all(parts.map(inView)), [true, true, true]);
});

test("an empty text and an overlong one get a message, and no stale result", async (t) => {
  const page = await openPart(t, "Stages");
  await study(page, " ");
  assert.match(await page.locator(".awaited").innerText(), /^Type or paste a report/);
  await study(page, "No mass. ".repeat(4000));
  assert.match(
    await page.locator(".awaited").innerText(),
    /36000 characters, and a lesson follows up to 30000\.$/,
  );
  assert.equal(await page.locator(".report-editor mark").count(), 0);
});

test("the methods agree on a clear case, and the word lists flag a lesion that is later explained", async (t) => {
  const page = await openPart(t, "Methods");
  assert.deepEqual(await flagging(page), ["keywords", "log_likelihood", "svm", "lap_svm", "hybrid", "rules"]);
  await press(page, "button", "Explained");
  const misled = await flagging(page);
  assert.ok(misled.includes("log_likelihood") && misled.includes("hybrid") && !misled.includes("rules"));
  assert.match(await page.locator(".agreement").textContent(), /^They disagree/);
});

test("each condition of the page has an example that its model flags, and can be taught", async (t) => {
  const page = await openPart(t, "Stages");
  const { conditions } = parseLines(radsift("classify", CORPUS, "--format", "jsonl"))[0];
  const taught = await page.$$eval(".tutorial-head option", (all) => all.map(({ value }) => value));
  assert.deepEqual(taught, Object.keys(conditions));
  for (const name of taught) {
    await press(page, "button", new RegExp(`^${name}$`, "i"));
    assert.equal(await page.getByRole("combobox", { name: "Condition" }).inputValue(), name);
    assert.match(await stage(page, "Verdict"), /Flagged/, name);
  }
});

test("the log-likelihood slider moves the cards, the summary, the highlights and the table", async (t) => {
  const page = await openPart(t, "Methods");
  await press(page, "button", "Explained");
  const card = page.locator('[data-approach="log_likelihood"]');
  const ppv = async () => Number((await card.innerText()).match(/PPV (\d+)/)[1]);
  const move = async (key) => {
    await page.getByRole("slider").press(key);
    await idle(page);
  };
  await move("Home");
  const lowest = await ppv();
  assert.ok((await page.locator(".scroller .kept").count()) > 0);
  while ((await flagging(page)).includes("log_likelihood")) await move("ArrowRight");

  assert.ok((await ppv()) > lowest);
  assert.equal(await page.locator(".scroller .kept").count(), 0);
  assert.match(await page.locator(".ratio-control").innerText(), /this report has 0\./);
  assert.doesNotMatch(await page.locator(".agreement").textContent(), /Flagged by [^.]*Log-likelihood.*but/);
  const left = await flagging(page);
  assert.equal(left.includes("hybrid"), left.includes("svm"));
  assert.equal((await page.locator(".report-editor mark").count()) > 0, left.length > 0);
  assert.doesNotMatch(await page.locator(".awaited .entries").innerText(), /^Log-likelihood$/m);
});

test("the curves show the word vectors apart from the graph", async (t) => {
  const page = await openPart(t, "Unlabelled data");
  await page.getByText("The numbers").last().click();
  const rows = page.getByRole("table", { name: /word vectors/ }).getByRole("row");
  const [heading, ...lines] = (await rows.allInnerTexts()).map((line) => line.split("\t"));
  assert.deepEqual(heading.slice(1, 4), ["LapSVM with word vectors", "Graph alone", "SVM"]);
  const [vectors, graph, svm] = [1, 2, 3].map((at) =>
    lines.reduce((sum, line) => sum + Number.parseFloat(line[at]), 0),
  );
  assert.ok(vectors > Math.max(graph, svm), `${vectors} ${graph} ${svm}`);
});

test("the graph helps on clean moons, and hurts where it crosses the classes", async (t) => {
  const page = await openPart(t, "Unlabelled data");
  const result = page.locator(".plot-and-controls").getByRole("status");
  assert.match(await result.innerText(), /plain SVM/);
  const boundary = () => page.locator(".moons > svg .boundary").getAttribute("d");
  const before = await boundary();
  assert.equal(await page.locator(".moons > svg .edges").count(), 0);
  await page.getByRole("slider", { name: "Weight of the graph" }).press("End");
  assert.notEqual(await boundary(), before);

  const settings = () =>
    page.$$eval(".plot-and-controls input", (all) =>
      all
        .filter((one) => one.type === "range" || one.checked)
        .map((one) => (one.type === "range" ? one.value : one.parentNode.textContent)),
    );
  await press(page, "button", "Labels alone");
  const tour = {
    "Add the graph": /helps/,
    "More labels": /changes nothing/,
    "Too many neighbours": /hurts/,
    "Six neighbours again": /changes nothing/,
    "Misleading clusters": /hurts/,
  };
  for (const [name, says] of Object.entries(tour)) {
    const earlier = await settings();
    await press(page, "button", name);
    assert.match(await result.innerText(), says);
    assert.equal((await settings()).filter((value, at) => value !== earlier[at]).length, 1, name);
  }
  await page.getByText("The true classes are the left and the right half").waitFor();
  await page.getByText("The numbers").first().click();
  assert.equal(await page.locator("details[open] tbody tr").count(), 5);
});

test("a higher threshold misses more, and PPV follows Bayes' rule at any prevalence", async (t) => {
  const page = await openPart(t, "Threshold");
  const counts = async (name) =>
    (await page.getByRole("table", { name }).locator("strong").allTextContents()).map((count) =>
      Number(count.replace(",", "")),
    );
  const [found, missed, alarms, passed] = await counts("Measured");
  await page.getByRole("spinbutton").fill("3.5");
  await idle(page);
  const rightly = (0.035 * found) / (found + missed);
  const ppv = rightly / (rightly + (0.965 * alarms) / (alarms + passed));
  const forecast = page.locator(".trade-off .awaited");
  assert.ok(Math.abs(parseFloat((await figures(forecast)).PPV) - 100 * ppv) <= 0.5);
  const expected = await counts("Expected");
  assert.deepEqual([expected[0] + expected[1], expected[2] + expected[3]], [350, 9650]);

  await page.getByRole("slider").fill("90");
  const strict = await counts("Measured");
  assert.ok(strict[1] > missed && strict[2] < alarms);
  await page.getByRole("spinbutton").fill("120");
  await idle(page);
  assert.match(await forecast.innerText(), /^Give a prevalence above 0%/);
});

test("by keyboard alone, a student marks a report and compares with the model and the label", async (t) => {
  const page = await openPage(t, { view: "learn" });
  await idle(page);
  async function tabTo(target, key) {
    for (let presses = 0; presses < 60; presses++) {
      if (await target.evaluate((element) => element === document.activeElement)) {
        await page.keyboard.press(key);
        return idle(page);
      }
      await page.keyboard.press("Tab");
    }
    assert.fail(`Tab never reaches ${target}`);
  }
  for (const part of PARTS.slice(1))
    await tabTo(page.getByRole("button", { name: `Next: ${part}` }), "Enter");
  await tabTo(page.getByRole("checkbox", { name: "Melanoma" }), "Space");
  assert.equal(await page.locator(".marks").count(), 0);
  await tabTo(page.getByRole("button", { name: "Compare" }), "Enter");
  assert.match(
    await page.locator(".agreement").textContent(),
    /^You left out 1 sentence .* marked 1 sentence .* The model/,
  );

  await tabTo(page.getByRole("button", { name: "Try again" }), "Enter");
  await tabTo(page.getByRole("checkbox", { name: "22 mm" }), "Space");
  await tabTo(page.getByRole("button", { name: "Compare" }), "Enter");
  assert.match(await page.locator(".agreement").textContent(), /^You matched the label/);

  const labelled = [];
  for (let next = 0; next < 7; next++) {
    await tabTo(page.getByRole("button", { name: "Next case" }), "Enter");
    await tabTo(page.getByRole("button", { name: "Compare" }), "Enter");
    labelled.push(await page.locator(".marks [data-label]").count());
  }
  assert.deepEqual(labelled, [0, 0, 2, 2, 1, 1, 1]);
  await page.getByText("Why is the model wrong?").waitFor();
  await tabTo(page.getByRole("button", { name: "See the summary" }), "Enter");
  assert.match(
    await page.locator(".agreement").textContent(),
    /^You agreed with the label on 3 of 8 reports, with 5 missed and 0 false alarms. The model agreed with the label on [5-7] of 8/,
  );
});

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
