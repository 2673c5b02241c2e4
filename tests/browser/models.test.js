// The whole path: the binary trains a model, and the page screens with it exactly as the binary does.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  assertFitsWidth,
  CLIPBOARD,
  CORPUS,
  copiedSummary,
  corpus,
  crashWorker,
  dropFiles,
  openPage,
  parseLines,
  radsift,
  SINGLE_FILE,
  scratchFolder,
  screenText,
  settled,
  verdicts,
} from "./harness/index.js";
import { CONDITIONS, FLAGGED_REPORT } from "./harness/samples.js";

const folder = scratchFolder();
const LIVER = join(folder, "own-liver.radsift");
const EFFUSION = join(folder, "effusion.radsift");
const WITH_EFFUSION = "CT chest. There is a moderate right pleural effusion.";

before(() => {
  radsift("train", "--condition", "liver", "--labelled", CORPUS, "--out", LIVER);

  const present = (text) => /(small|moderate|large)[a-z ]* effusion/i.test(text);
  const rows = corpus().map(
    ({ id, text }) => `${JSON.stringify({ id, text, labels: { effusion: present(text) } })}\n`,
  );
  const labelled = join(folder, "effusion.jsonl");
  writeFileSync(labelled, rows.join(""));
  radsift("train", "--condition", "effusion", "--method", "svm", "--labelled", labelled, "--out", EFFUSION);
});

/** Opens a model through the dialog, and returns what the dialog says of it. */
async function openModel(page, file) {
  await page.getByRole("button", { name: "Models" }).click();
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Open a model file" }).click();
  await (await chooser).setFiles(file);
  const outcome = await page.locator("dialog[open] [role=status] .notice").textContent();
  await page.keyboard.press("Escape");
  await settled(page);
  return outcome;
}

/** Runs in the page: puts each text into the box, and reads its verdict cards. */
async function readCards(box, texts) {
  const results = document.querySelector(".results");
  const read = (card) => {
    const evidence = [...card.querySelectorAll(".working")].map((row) => [
      row.dataset.side,
      row.querySelector("q").textContent,
    ]);
    return [
      card.dataset.condition,
      { verdict: card.dataset.verdict, score: Number(card.dataset.score), evidence },
    ];
  };
  const shown = [];
  for (const text of texts) {
    box.value = text;
    box.dispatchEvent(new Event("input"));
    const observer = await new Promise((resolve) => {
      const observer = new MutationObserver(() => results.ariaBusy === "false" && resolve(observer));
      observer.observe(results, { attributes: true });
    });
    observer.disconnect();
    for (const fold of results.querySelectorAll(".workings:not([open])")) {
      await new Promise((ontoggle) => Object.assign(fold, { ontoggle, open: true }));
    }
    shown.push(Object.fromEntries([...results.querySelectorAll(".verdict-card")].map(read)));
  }
  return shown;
}

/** A span of code points as a card quotes it. */
function quoted(text, { start, end }) {
  const words = [...text].slice(start, end).join("").replaceAll("\r\n", "\n");
  return words.slice(0, 400).replace(/\s+/g, " ") + (words.length > 400 ? "…" : "");
}

test("with a newly trained model, the page and the binary agree on the whole example corpus", async (t) => {
  const page = await openPage(t);
  assert.match(await openModel(page, LIVER), /Now screening with own-liver/);
  const texts = corpus().map(({ text }) => text);
  const shown = await page.getByLabel("Report text").evaluate(readCards, texts);
  const models = [LIVER, ...CONDITIONS.slice(1)].flatMap((model) => ["--model", model]);
  // The Report view has only the text, so the binary must not see the file's exam column.
  const bare = join(folder, "texts.jsonl");
  writeFileSync(
    bare,
    corpus()
      .map(({ id, text }) => `${JSON.stringify({ id, text })}\n`)
      .join(""),
  );
  const printed = parseLines(radsift("classify", bare, ...models, "--format", "jsonl"));

  assert.equal(printed.length, texts.length);
  for (const [row, { id, conditions }] of printed.entries()) {
    for (const condition of CONDITIONS) {
      const [native, onPage, where] = [conditions[condition], shown[row][condition], `${id}, ${condition}`];
      assert.equal(onPage.verdict, native.verdict, where);
      assert.ok(
        Math.abs(onPage.score - native.score) <= 1e-4,
        `${where}: ${onPage.score} and ${native.score}`,
      );
      assert.deepEqual(
        onPage.evidence,
        native.evidence.map((span) => [span.label, quoted(texts[row], span)]),
        where,
      );
    }
  }
  assert.ok(shown.filter(({ liver }) => liver.verdict === "flagged").length > 50);
});

test("a dropped model adds its condition, outlives a crash, and can be removed", async (t) => {
  const page = await openPage(t, { expectedErrors: /planted crash/ });
  await screenText(page, WITH_EFFUSION);
  await dropFiles(page, EFFUSION);
  await page.getByText("Now screening with effusion.radsift").waitFor();
  await page.keyboard.press("Escape");
  await settled(page);
  assert.equal((await verdicts(page)).effusion, "Flagged");

  await crashWorker(page);
  await screenText(page, `${WITH_EFFUSION} The bones are normal.`);
  assert.equal((await verdicts(page)).effusion, "Flagged");

  await page.getByRole("button", { name: "Models" }).click();
  await page.getByRole("button", { name: "Remove" }).click();
  await page.getByText("No longer screening").waitFor();
  await settled(page);
  assert.deepEqual(Object.keys(await verdicts(page)).toSorted(), CONDITIONS.toSorted());
});

test("results say when a model is not the built-in one, also when copied", async (t) => {
  const page = await openPage(t, CLIPBOARD);
  await screenText(page, FLAGGED_REPORT);
  assert.doesNotMatch(await page.locator(".results").textContent(), /built-in/);
  await openModel(page, LIVER);
  assert.match(await page.locator('[data-condition="liver"]').innerText(), /Not radsift’s built-in model/);
  for (const words of [await page.locator(".scope").innerText(), await copiedSummary(page)]) {
    assert.match(words, /Not radsift’s built-in model: liver lesion\./);
  }
});

test("the built-in models' cards give the figures of docs/accuracy.md, and fold the settings away", async (t) => {
  const page = await openPage(t);
  await page.getByRole("button", { name: "Models" }).click();
  const cards = await page.locator(".models > li").allInnerTexts();
  const doc = readFileSync(new URL("../../docs/accuracy.md", import.meta.url), "utf8");
  assert.equal(cards.length, CONDITIONS.length);
  for (const [at, card] of cards.entries()) {
    const [found, positives] = card.match(/(\d+) of (\d+) reports/).slice(1);
    const [right, flags] = card.match(/(\d+) of (\d+) flags/).slice(1);
    const figures = [found / positives, right / flags].map((share) => share.toFixed(3)).join(" / ");
    assert.ok(doc.includes(`| \`${CONDITIONS[at]}\` | ${positives} | ${figures} |`), card);
    assert.doesNotMatch(card, /gamma|macro-F1|lapsvm|Caution/);
  }
  await page.getByText("Training data and settings").first().click();
  assert.match(await page.locator(".models > li").first().innerText(), /gamma_a/);
});

test("the card of a user's model has its own figures, with its cautions in sight", async (t) => {
  const [reviews, model] = ["reviews.csv", "adapted.radsift"].map((name) => join(folder, name));
  writeFileSync(reviews, "text,liver\nFindings: A 20 mm hydatid cyst lies in the liver.,yes\n");
  radsift("train", "--from", "liver", "--labelled", reviews, "--out", model);
  const page = await openPage(t, { viewport: { width: 360, height: 640 } });
  await dropFiles(page, model);
  const card = await page.locator(".models > li", { hasText: "adapted.radsift" }).innerText();
  assert.match(card, /Caution\. Too few labels.*0 of 1 reports.*follows 1 of the 1 labels/s);
  await assertFitsWidth(page);
});

test("a long condition name leaves its verdict in sight at 360 pixels", async (t) => {
  const page = await openPage(t, { viewport: { width: 360, height: 640 } });
  await screenText(page, FLAGGED_REPORT);
  const card = page.locator('[data-condition="liver"]');
  await card.locator("h3").evaluate((title) => title.append("_of_a_very_long_name".repeat(3)));
  const { x, width } = await card.locator(".verdict").boundingBox();
  assert.ok(x + width <= 360);
  await assertFitsWidth(page);
});

test("a damaged or foreign model file is refused, and changes nothing", async (t) => {
  const page = await openPage(t);
  await screenText(page, FLAGGED_REPORT);
  const buffer = readFileSync(LIVER).subarray(0, -50);
  assert.match(
    await openModel(page, { name: "cut.radsift", mimeType: "", buffer }),
    /cut.radsift was not opened.*damaged/,
  );
  assert.match(await openModel(page, CORPUS), /was not opened.*not a radsift model/);
  assert.equal((await verdicts(page)).liver, "Flagged");
});

test("a bundled copy of the page screens with the models in it", async (t) => {
  const file = join(folder, "bundled.html");
  radsift("bundle", "--page", SINGLE_FILE, "--model", EFFUSION, "--out", file);
  const page = await openPage(t, { file });
  await screenText(page, WITH_EFFUSION);
  assert.equal((await verdicts(page)).effusion, "Flagged");
  assert.match(await page.locator(".scope").innerText(), /Not radsift’s built-in model: effusion/);
});

test("a copy whose bundled model is damaged says so, and gives no verdict", async (t) => {
  const file = join(folder, "damaged.html");
  writeFileSync(
    file,
    readFileSync(SINGLE_FILE, "utf8").replace('"radsift-models">[]', '"radsift-models">["YnJva2Vu"]'),
  );
  const page = await openPage(t, { expectedErrors: /request to file:/ });
  await page.goto(pathToFileURL(file).href);
  await page.getByText("This page could not start").waitFor();
  await screenText(page, FLAGGED_REPORT);
  assert.deepEqual(await verdicts(page), {});
});
