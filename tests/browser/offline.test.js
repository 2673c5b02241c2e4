import assert from "node:assert/strict";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { launchOptions } from "./harness/chromium.js";
import { openPage, ready, SITE, scratchFolder, screenText, serve, verdicts } from "./harness/index.js";
import { FLAGGED_REPORT } from "./harness/samples.js";

test("after one visit under a sub-path, the hosted page works with its server gone", async (t) => {
  const server = await serve(t, SITE, "/tools/radiology/");
  const page = await openPage(t, { url: server.url });
  await page.evaluate(() => navigator.serviceWorker.ready);
  server.stop();
  for (const address of [server.url, `${server.url}index.html?from=bookmark`]) {
    await page.goto(address);
    await ready(page);
    await screenText(page, FLAGGED_REPORT);
    assert.equal((await verdicts(page)).liver, "Flagged");
  }
});

test("the browser finds the hosted page installable", async (t) => {
  const server = await serve(t, SITE, "/radsift/");
  // A private window installs nothing, so this needs a real profile.
  const context = await chromium.launchPersistentContext(scratchFolder(), launchOptions());
  t.after(() => context.close());
  const [page] = context.pages();
  await page.goto(server.url);
  const devtools = await context.newCDPSession(page);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  assert.deepEqual(installabilityErrors, []);
});
