import { chromium } from "playwright-core";
import { chromiumPath } from "./programs.js";

export const launchOptions = () => ({
  executablePath: chromiumPath(),
  args: ["--disable-gpu", "--disable-quic"],
});

export const launchChromium = () => chromium.launch(launchOptions());

/** Waits until the page's engine has started. */
export const ready = (page) => page.locator("body[data-ready]").waitFor();
