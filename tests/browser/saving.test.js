// Saved lists: in a folder that a colleague writes to as well, damaged, and from earlier releases.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertAccessible, crashWorker, openPage, ROOT, ready, SITE, serve } from "./harness/index.js";
import { WARD } from "./harness/samples.js";
import {
  chooseFiles,
  click,
  exportOf,
  idle,
  openFiles,
  press,
  rows,
  scratchFile,
  warnsOnClose,
} from "./harness/worklist.js";

const PASSPHRASE = "a list that was released";
const RELEASED = join(ROOT, "tests/released/format-1/follow-up.age");
const ward = scratchFile("ward.csv", exportOf(WARD));

const closed = (page) => page.locator("dialog[open]").waitFor({ state: "detached" });

async function note(page, name, text) {
  await press(page, "m");
  await page.getByRole("textbox", { name: "Note" }).fill(text);
  if (name) await page.getByRole("textbox", { name: "Your name" }).fill(name);
  await click(page, "Add the note");
  await closed(page);
  await idle(page);
}

async function saveInFolder(page, passphrase) {
  // The browser's private folder stands in for the one that a user would pick.
  await page.evaluate(() => {
    window.showDirectoryPicker = () => navigator.storage.getDirectory();
  });
  await click(page, /^Save$/);
  for (const field of await page.getByLabel("Passphrase").all()) await field.fill(passphrase);
  await click(page, "Save in a folder");
}

async function unlock(page, passphrase) {
  await page.getByLabel("Passphrase").fill(passphrase);
  await page.keyboard.press("Enter");
}

test("saving over a colleague's newer file merges it, and never replaces one that cannot be read", async (t) => {
  const ana = await openPage(t, { url: (await serve(t, SITE)).url, view: "worklist" });
  const ben = await ana.context().newPage();
  await ben.goto(ana.url());
  await ready(ben);
  for (const [page, name] of [
    [ana, "Ana"],
    [ben, "Ben"],
  ]) {
    await openFiles(page, ward);
    await note(page, name, `${name} phoned.`);
  }
  await saveInFolder(ana, PASSPHRASE);
  await ana.locator(".saving", { hasText: "Saved as follow-up.age" }).waitFor();
  await saveInFolder(ben, "some other passphrase");
  await ben.getByText("under another passphrase").waitFor();
  await assertAccessible(ben);
  await click(ben, "Cancel");
  assert.equal(await warnsOnClose(ben), true);

  await saveInFolder(ben, PASSPHRASE);
  await ben.getByText("with a colleague's changes", { exact: false }).first().waitFor();
  await note(ana, undefined, "And wrote.");
  await ana.keyboard.press("Control+s");
  await ana.locator(".saving", { hasText: "with a colleague's changes" }).waitFor();
  const notes = async (page) => (await page.locator(".history").innerText()).match(/\w+ (phoned|wrote)/g);
  assert.deepEqual(await notes(ana), ["Ana phoned", "Ben phoned", "And wrote"]);
  assert.equal(await warnsOnClose(ana), false);
});

test("work that is not saved outlasts a crash, and closing the list asks first", async (t) => {
  const page = await openPage(t, { view: "worklist", expectedErrors: /planted crash/ });
  await openFiles(page, ward);
  await note(page, "Ana", "<b>Phoned</b>");
  await crashWorker(page);
  await idle(page);
  assert.match(await page.locator(".history").innerText(), /<b>Phoned<\/b>/);
  await click(page, "Import details");
  await click(page, "Close all files");
  await click(page, "Keep it open");
  assert.match((await rows(page))[0], /1 note/);
});

test("a new export that is saved under an open file's name adds to it", async (t) => {
  const page = await openPage(t, { view: "worklist" });
  const path = scratchFile("export.csv", exportOf(WARD.slice(0, 2)));
  await openFiles(page, path);
  writeFileSync(path, exportOf(WARD.slice(2)));
  await chooseFiles(page, path);
  await page.getByRole("button", { name: "Reports 5" }).waitFor();
});

test("a damaged list or a wrong passphrase is named, and changes nothing", async (t) => {
  const page = await openPage(t, { view: "worklist" });
  await openFiles(page, ward);
  const before = await rows(page);
  const whole = readFileSync(RELEASED);
  const flipped = Buffer.from(whole);
  flipped[whole.length >> 1] ^= 1;
  for (const bytes of [whole.subarray(0, -20), flipped, whole.subarray(0, 60), ""]) {
    await chooseFiles(page, scratchFile("damaged.age", bytes));
    await unlock(page, PASSPHRASE);
    await page.getByText("damaged.age cannot be used: it is damaged").waitFor();
    assert.deepEqual(await rows(page), before);
  }
  await chooseFiles(page, RELEASED);
  await unlock(page, "wrong");
  await page.getByText("the passphrase is wrong").waitFor();
  await assertAccessible(page);
  await click(page, "Cancel");
  assert.deepEqual(await rows(page), before);
});

test("a list in format 1 opens whole", async (t) => {
  const page = await openPage(t, { view: "worklist" });
  await page.clock.setFixedTime(new Date(2025, 2, 17, 12));
  await chooseFiles(page, RELEASED);
  await unlock(page, PASSPHRASE);
  await idle(page);
  await page.getByRole("combobox", { name: "Show" }).selectOption("Every entry");
  const shown = (await rows(page)).join("\n");
  for (const work of [
    /Dunne, Al 104 MRI.* Ben · 1 note To arrange/,
    /107 Ultrasound.* Aneurysm, vascular clinic .* Due 1 Apr 2025/,
    /Brandt, Li 102 CT.* Due 1 Sept? 2025/,
    /Brandt, Li 102 Referral.* Done elsewhere 5 Mar 2025/,
    /Costa, Mo 103 PET.* Done 10 Mar 2025/,
    /Frey, Sam 106 Biopsy.* Booked For 20 Mar 2025/,
  ])
    assert.match(shown, work);
  assert.match(
    await page.locator(".history").innerText(),
    /Left a message.*undone by Ana.*Not settled by report C1/s,
  );
  await page.getByText("· 1 reviewed").waitFor();
  await click(page, "Edit the letter");
  assert.equal(await page.getByLabel("Template").inputValue(), "Please ring {Phone} about: {quote}");
});
