import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { openPage, SINGLE_FILE, SITE, screenText, serve, verdicts } from "./harness/index.js";
import { FLAGGED_REPORT, STOCK } from "./harness/samples.js";

const BLOCKED = /Content Security Policy|request to .*\/leak/;

/** Has the page and its worker each try to reach the test's own server. */
async function tryToLeak(page, url) {
  const fetchFails = (url) =>
    fetch(url, { mode: "no-cors" }).then(
      () => false,
      () => true,
    );
  assert.ok(await page.evaluate(fetchFails, url));
  assert.ok(await page.workers()[0].evaluate(fetchFails, url));
}

test("the single file is at most 4 MB", { skip: process.env.PROFILE === "dev" }, () => {
  const { size } = statSync(SINGLE_FILE);
  assert.ok(size <= 4_000_000, `it has ${size} bytes`);
});

test("the single file can make no request", async (t) => {
  const server = await serve(t, SITE);
  const page = await openPage(t, { expectedErrors: BLOCKED });
  await tryToLeak(page, `${server.url}leak`);
  for (const tag of ["img", "script"]) {
    await page.evaluate(
      ([tag, src]) =>
        new Promise((onerror) =>
          document.body.append(Object.assign(document.createElement(tag), { src, onerror })),
        ),
      [tag, `${server.url}leak`],
    );
  }
  assert.deepEqual(server.requested, []);
});

test("the hosted page cannot send, even to its own server", async (t) => {
  const server = await serve(t, SITE);
  const page = await openPage(t, { url: server.url, expectedErrors: BLOCKED });
  await screenText(page, FLAGGED_REPORT);
  await tryToLeak(page, `${server.url}leak`);
  const own = ["/", "/manifest.webmanifest", "/icon.svg", "/service-worker.js"];
  assert.deepEqual(
    server.requested.filter((address) => !own.includes(address)),
    [],
  );
});

test("a report and stock text leave no trace in storage, the address or the title, and a reload forgets them", async (t) => {
  const page = await openPage(t, { offline: true });
  const [address, title] = [page.url(), await page.title()];
  await screenText(page, FLAGGED_REPORT);
  assert.equal((await verdicts(page)).liver, "Flagged");
  await page.getByRole("button", { name: "Stock text" }).click();
  await page.getByLabel("Stock paragraphs").fill(STOCK);
  await page.getByRole("button", { name: "Use these paragraphs" }).click();
  await page.getByText("1 stock paragraph is set aside").waitFor();
  const stored = await page.evaluate(
    async () =>
      localStorage.length +
      sessionStorage.length +
      document.cookie.length +
      (await indexedDB.databases()).length,
  );
  assert.deepEqual([stored, page.url(), await page.title()], [0, address, title]);
  await page.reload();
  assert.equal(await page.getByLabel("Report text").inputValue(), "");
  await page.getByRole("button", { name: "Stock text" }).click();
  assert.equal(await page.getByLabel("Stock paragraphs").inputValue(), "");
});

test("the report box refuses the browser's spell check, autofill and translation", async (t) => {
  const page = await openPage(t);
  const settings = await page
    .getByLabel("Report text")
    .evaluate((box) => [box.spellcheck, box.autocomplete, box.translate]);
  assert.deepEqual(settings, [false, "off", false]);
});

test("HTML in a report stays text", async (t) => {
  const page = await openPage(t);
  const sentence =
    "Suspicious liver mass <b id=planted>in</b> segment VII &amp; <img src=x> likely a metastasis.";
  await screenText(page, sentence);
  await page.getByText("Why?").first().click();
  await page.getByText("Rules and weights").first().click();
  await page.locator(".working").first().waitFor();
  assert.equal(await page.locator("#planted, main img").count(), 0);
  assert.equal(await page.locator(".report-text").textContent(), sentence);
});
