// A coordinator at a computer of their own, in Chromium or Firefox. Puppeteer drives both alike.

import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { launchOptions } from "./chromium.js";
import { firefoxOptions } from "./firefox.js";
import { SINGLE_FILE, scratchFolder } from "./programs.js";

const IDLE = 'body:not(:has(dialog[open])) .workspace[aria-busy="false"]';

const OPTIONS = {
  Chromium: (downloadPath) => ({
    ...launchOptions(),
    args: [...launchOptions().args, "--no-sandbox"],
    defaultViewport: { width: 1280, height: 800 },
    downloadBehavior: { policy: "allow", downloadPath },
  }),
  Firefox: (folder) => ({
    ...firefoxOptions(),
    extraPrefsFirefox: {
      "browser.download.dir": folder,
      "browser.download.folderList": 2,
      "browser.download.alwaysOpenPanel": false,
    },
  }),
};

export const BROWSERS = Object.keys(OPTIONS);

export class Coordinator {
  static async start(t, browserName, name) {
    const downloads = scratchFolder();
    const browser = await puppeteer.launch(OPTIONS[browserName](downloads));
    const errors = [];
    t.after(async () => {
      await browser.close();
      assert.deepEqual(errors, []);
    });
    return Object.assign(new Coordinator(), { browser, name, downloads, errors });
  }

  /** Opens the page afresh on the morning of a day, with nothing to print on. */
  async arrive(day) {
    await this.page?.close();
    this.page = await this.browser.newPage();
    this.page.setDefaultTimeout(120_000);
    this.page.on("pageerror", (error) => this.errors.push(String(error)));
    await this.page.goto(`${pathToFileURL(SINGLE_FILE).href}#worklist`);
    await this.page.waitForSelector("body[data-ready]");
    await this.page.evaluate((day) => {
      const shift = new Date(`${day}T09:00`) - Date.now();
      const Real = Date;
      globalThis.Date = class extends Real {
        constructor(...given) {
          super(...(given.length > 0 ? given : [Real.now() + shift]));
        }
        static now = () => Real.now() + shift;
      };
      globalThis.print = () => {};
    }, day);
  }

  idle = () => this.page.waitForSelector(IDLE);

  text = async (selector) => (await this.page.waitForSelector(selector)).evaluate((own) => own.textContent);

  async choose(...paths) {
    await (await this.page.waitForSelector('.worklist-view input[type="file"]')).uploadFile(...paths);
  }

  async add(...paths) {
    const before = await this.page.$eval("main", (main) => main.querySelector(".account")?.textContent);
    await this.choose(...paths);
    const differs = (before) => (document.querySelector(".account")?.textContent ?? before) !== before;
    await this.page.waitForFunction(differs, {}, before);
    await this.idle();
  }

  async unlock(passphrase) {
    await (await this.page.waitForSelector('.stage input[type="password"]')).type(passphrase);
    await this.page.keyboard.press("Enter");
  }

  async click(words) {
    const find = (words) =>
      [...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button")].find(
        (button) => button.offsetParent && (button.ariaLabel ?? button.textContent).startsWith(words),
      );
    await (await this.page.waitForFunction(find, {}, words)).asElement().click();
  }

  /** Sets fields by their labels. */
  fill(values) {
    return this.page.evaluate((values) => {
      for (const [label, value] of Object.entries(values)) {
        const field = (document.querySelector("dialog[open]") ?? document).querySelector(
          `[aria-label="${label}"]`,
        );
        field.value = [...(field.options ?? [])].find(({ text }) => text === value)?.value ?? value;
        for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
      }
    }, values);
  }

  /** Fills in and sends the form that is opening, with the coordinator's name if it asks. */
  async submit(values) {
    await this.page.waitForSelector("dialog[open] form");
    const asks = await this.page.$('dialog[open] [aria-label="Your name"]');
    await this.fill(asks ? { ...values, "Your name": this.name } : values);
    await this.page.click('dialog[open] [type="submit"]');
    await this.idle();
  }

  /** The list's rows, each on one line, after choosing what to `show`. */
  async rows(show) {
    if (show) await this.fill({ Show: show });
    await this.idle();
    return this.page.$$eval(".list tbody tr", (rows) =>
      // biome-ignore lint/performance/useDomNodeTextContent: only the drawn text parts the cells
      rows.map((row) => row.innerText.replace(/\s+/g, " ").trim()),
    );
  }

  async openRow(pattern) {
    const rows = await this.rows();
    const at = rows.findIndex((row) => pattern.test(row));
    assert.ok(at >= 0, `${pattern} is not in:\n${rows.join("\n")}`);
    await (await this.page.$$(".list tbody th button"))[at].click();
    await this.idle();
  }

  /** Presses a key on an entry, and sends the form that it opens. */
  async work(pattern, key, values) {
    await this.openRow(pattern);
    await this.page.keyboard.press(key);
    await (values ? this.submit(values) : this.idle());
  }

  /** The path of the file that `act` downloads. */
  async downloaded(act) {
    const before = readdirSync(this.downloads);
    await act();
    for (let waited = 0; waited < 120_000; waited += 100) {
      await pause(100);
      const fresh = readdirSync(this.downloads).filter((name) => !before.includes(name));
      const path = fresh.length === 1 && /\.(age|csv)$/.test(fresh[0]) && join(this.downloads, fresh[0]);
      if (path && statSync(path).size > 0) return path;
    }
    assert.fail("nothing was downloaded");
  }

  /** Downloads the list, under a new `passphrase` or the one that it was opened with. */
  save(passphrase) {
    return this.downloaded(async () => {
      await this.click("Save");
      if (passphrase) await this.fill({ Passphrase: passphrase, "Passphrase again": passphrase });
      await this.click("Download");
      await this.idle();
    });
  }
}
