import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { chromium } from "playwright-core";
import { chromiumPath } from "./programs.js";

export const launchOptions = () => ({
  executablePath: chromiumPath(),
  args: ["--disable-gpu", "--disable-quic"],
});

export const launchChromium = () => chromium.launch(launchOptions());

/** Waits until the page's engine has started. */
export const ready = (page) => page.locator("body[data-ready]").waitFor();

/** Drops files from disk on the page, as a user would from a file manager. */
export async function dropFiles(page, ...paths) {
  const files = paths.map((path) => [basename(path), readFileSync(path, "base64")]);
  await page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, base64] of files) {
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
    }
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
}
