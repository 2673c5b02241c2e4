// Playwright drives only its own Firefox, so the system's is driven over WebDriver BiDi.

import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { firefoxPath, SINGLE_FILE } from "./programs.js";

export const firefoxOptions = () => ({
  browser: "firefox",
  executablePath: firefoxPath(),
  timeout: 120_000,
  defaultViewport: { width: 1280, height: 800 },
});

/** Opens a view of the single file in a new Firefox, and waits until it is ready. */
export async function openInFirefox(t, view) {
  const browser = await puppeteer.launch(firefoxOptions());
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`${pathToFileURL(SINGLE_FILE).href}#${view}`);
  await page.waitForSelector("body[data-ready]");
  return page;
}
