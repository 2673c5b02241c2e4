import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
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

const PAGE = readFileSync(join(SITE, "index.html"), "utf8");
const HTML = { "Content-Type": "text/html", "Cache-Control": "no-store" };
const savedNotice = (page) => page.getByText("this is the copy saved on");

/** The hosted page, after the visit that saves it. */
async function visited(t) {
  const server = await serve(t, SITE);
  const page = await openPage(t, { url: server.url, expectedErrors: /Failed to load resource/ });
  await page.evaluate(() => navigator.serviceWorker.ready);
  return { server, page };
}

const FAULTS = {
  hangs: () => {},
  "stalls half way": (response) => response.writeHead(200, HTML).write(PAGE.slice(0, 100_000)),
  "sends half the page": (response) => response.writeHead(200, HTML).end(PAGE.slice(0, 100_000)),
  "sends a maintenance page": (response) => response.writeHead(200, HTML).end("<html>Back soon</html>"),
  fails: (response) => response.writeHead(503, HTML).end("Unavailable"),
};

for (const [fault, answer] of Object.entries(FAULTS)) {
  test(`when the server ${fault}, the saved copy opens, says so, and stays saved`, async (t) => {
    const { server, page } = await visited(t);
    server.answerWith(answer);
    for (const next of [server.stop, () => {}]) {
      await page.reload({ waitUntil: "commit" });
      await ready(page);
      assert.equal(await savedNotice(page).count(), 1);
      next();
    }
  });
}

test("a new release replaces the saved copy at once", async (t) => {
  const { server, page } = await visited(t);
  const next = PAGE.replace("Always read the report.", "The next release.");
  server.answerWith((response) => response.writeHead(200, HTML).end(next));
  await page.reload();
  await page.getByText("The next release.").waitFor();
  assert.equal(await savedNotice(page).count(), 0);
  server.stop();
  await page.reload();
  await page.getByText("The next release.").waitFor();
});

test("a withdrawal is shown, and removes the saved copy", async (t) => {
  const { server, page } = await visited(t);
  server.answerWith((response) => response.writeHead(410, HTML).end("Withdrawn"));
  await page.reload();
  assert.equal(await page.locator("body").textContent(), "Withdrawn");
  assert.deepEqual(await page.evaluate(() => caches.keys()), []);
  assert.deepEqual(await page.evaluate(() => navigator.serviceWorker.getRegistrations()), []);
});

test("a move is followed, and a refusal is shown", async (t) => {
  const { server, page } = await visited(t);
  server.answerWith((response) => response.writeHead(403, HTML).end("Sign in"));
  await page.reload();
  assert.equal(await page.locator("body").textContent(), "Sign in");
  server.answerWith((response, { url }) =>
    url === "/"
      ? response.writeHead(301, { Location: "/new/" }).end()
      : response.writeHead(200, HTML).end("Moved"),
  );
  await page.reload();
  assert.deepEqual([page.url(), await page.locator("body").textContent()], [`${server.url}new/`, "Moved"]);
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
