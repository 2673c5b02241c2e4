// Opens the built page in the system's Chromium, for tests run by `node --test`.

import assert from "node:assert/strict";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { launchChromium, ready } from "./chromium.js";
import { SINGLE_FILE } from "./programs.js";

export { dropFiles, ready } from "./chromium.js";
export * from "./programs.js";
export { serve } from "./server.js";

let browser;
after(async () => (await browser)?.close());

/**
 * Opens the single file from disk, or `file`, or `url`, in a new profile, and waits until it is ready,
 * unless `starts` is false. Other options go to Playwright's `newContext`. The test fails if the page logs an error, breaks its
 * policy or makes a request, unless the message matches `expectedErrors`.
 */
export async function openPage(
  t,
  { file = SINGLE_FILE, url, view, expectedErrors, starts = true, ...options } = {},
) {
  browser ??= launchChromium();
  const context = await (await browser).newContext({ viewport: { width: 1280, height: 800 }, ...options });
  const address = url ?? pathToFileURL(file).href;
  const problems = [];
  context.on("weberror", (thrown) => problems.push(String(thrown.error())));
  context.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  context.on("request", (request) => {
    const own = [address, "blob:", "data:"].some((start) => request.url().startsWith(start));
    if (!own) problems.push(`request to ${request.url()}`);
  });
  t.after(async () => {
    await context.close();
    const unexpected = problems.filter((problem) => !expectedErrors?.test(problem));
    assert.deepEqual(unexpected, []);
  });
  const page = await context.newPage();
  await page.goto(view ? `${address}#${view}` : address);
  if (starts) await ready(page);
  return page;
}

/** Fails if axe-core finds any violation in the page as it stands, in light or in dark. */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() =>
      axe.run({ preload: false, rules: { "target-size": { enabled: true } } }),
    );
    const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
    assert.deepEqual(found, [], `in ${colorScheme}`);
  }
}

/** Fails if the page scrolls sideways. */
export async function assertFitsWidth(page) {
  const overflow = await page.evaluate(() =>
    Math.max(
      ...[document.documentElement, document.querySelector("main")].map(
        (box) => box.scrollWidth - box.clientWidth,
      ),
    ),
  );
  assert.equal(overflow, 0);
}

/** Makes the screening worker die of an uncaught error, and waits for its replacement. */
export async function crashWorker(page) {
  const replaced = page.waitForEvent("worker");
  await page.workers()[0].evaluate(() => {
    setTimeout(() => {
      throw new Error("planted crash");
    }, 20);
  });
  await replaced;
}

/** Waits until the Report view shows the result of its present text. */
export const settled = (page) => page.locator('.results[aria-busy="false"]').waitFor();

/** Puts a text into the Report view and waits for its result. */
export async function screenText(page, text) {
  await page.getByRole("textbox", { name: "Report text" }).fill(text);
  await settled(page);
}

/** The Report view's verdicts in words, by condition. */
export function verdicts(page) {
  return page.$$eval(".verdict-card[data-verdict]", (cards) =>
    Object.fromEntries(
      cards.map((card) => [card.dataset.condition, card.querySelector(".verdict").textContent]),
    ),
  );
}

/** Options for `openPage` that let a test paste, and read what was copied. */
export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

/** Pastes a text over the Report view's, and waits for its result. */
export async function pasteText(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.getByRole("textbox", { name: "Report text" }).press("ControlOrMeta+A");
  await page.keyboard.press("ControlOrMeta+V");
  await settled(page);
}

/** Presses "Copy summary", and returns what was copied. */
export async function copiedSummary(page) {
  await page.getByRole("button", { name: "Copy summary" }).click();
  await page.locator(".results").getByText("Summary copied").waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}
