// The programs and files that the tests drive.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../../..");
export const SINGLE_FILE = join(ROOT, "dist/radsift.html");
export const SITE = join(ROOT, "dist/site");
export const CORPUS = join(ROOT, "examples/fictional.jsonl");

/** A browser named by an environment variable, on the PATH, or where macOS keeps it. */
function findBrowser(variable, names, macApps) {
  const onPath = names.flatMap((name) =>
    process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  const onMac = macApps.map(([app, program]) => `/Applications/${app}.app/Contents/MacOS/${program}`);
  const found = process.env[variable] ?? [...onPath, ...onMac].find(existsSync);
  if (!found) throw new Error(`Install ${names[0]}, or set ${variable} to its path.`);
  return found;
}

export const chromiumPath = () =>
  findBrowser(
    "CHROMIUM",
    ["chromium", "chromium-browser", "google-chrome"],
    [
      ["Chromium", "Chromium"],
      ["Google Chrome", "Google Chrome"],
    ],
  );

export const firefoxPath = () => findBrowser("FIREFOX", ["firefox", "firefox-esr"], [["Firefox", "firefox"]]);

export const binaryPath = () => process.env.RADSIFT ?? join(ROOT, "target/debug/radsift");

/** Runs the binary and returns what it prints. Throws if it fails. */
export function radsift(...args) {
  return execFileSync(binaryPath(), args, { encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
}

/** The first example in a language on a page of the manual. */
export function manualExample(page, language) {
  return readFileSync(join(ROOT, "docs", page), "utf8")
    .split(`\`\`\`${language}\n`)[1]
    .split("```")[0];
}

export function parseLines(jsonLines) {
  return jsonLines.split("\n").filter(Boolean).map(JSON.parse);
}

export const corpus = () => parseLines(readFileSync(CORPUS, "utf8"));

/** A folder outside the checkout that lasts as long as the process. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "radsift-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
