// The parts of the lesson that compare methods, unlabelled data and thresholds.

import assert from "node:assert/strict";
import { test } from "node:test";
import { flagging, idle, inView, openPart, press } from "./harness/tutorial.js";

/** The large figures within `scope`, by name. */
const figures = (scope) =>
  scope
    .locator(".tiles > div")
    .evaluateAll((tiles) =>
      Object.fromEntries(
        tiles.map((tile) => [tile.firstChild.textContent, tile.querySelector("strong").textContent]),
      ),
    );

test("the methods agree on a clear case, and the word lists flag a lesion that is later explained", async (t) => {
  const page = await openPart(t, "Methods");
  assert.deepEqual(await flagging(page), ["keywords", "log_likelihood", "svm", "lap_svm", "hybrid", "rules"]);
  await press(page, "button", "Explained");
  const misled = await flagging(page);
  assert.ok(misled.includes("log_likelihood") && misled.includes("hybrid") && !misled.includes("rules"));
  assert.match(await page.locator(".agreement").textContent(), /^They disagree/);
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

test("at 1024 x 768 the threshold's slider and both matrices are in view together", async (t) => {
  const page = await openPart(t, "Threshold", { viewport: { width: 1024, height: 768 } });
  const parts = [page.getByRole("slider"), ...(await page.locator(".matrix").all())];
  assert.deepEqual(await Promise.all(parts.map(inView)), [true, true, true]);
});
