// Drives the Worklist view.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "./programs.js";

const folder = scratchFolder();

/** Writes a file outside the checkout, and returns its path. */
export function scratchFile(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** A CSV export of `[id, patient, date, exam, text]` rows. */
export function exportOf(rows) {
  const line = (cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(",");
  return ["Accession,MRN,Exam date,Exam,Report", ...rows.map(line)].join("\n");
}

export const click = (page, name) => page.getByRole("button", { name }).click();

/** Waits until the worklist is shown, and has done all that it was asked. */
export const idle = (page) => page.locator('.workspace[aria-busy="false"]').waitFor();

export const chooseFiles = (page, ...paths) =>
  page.locator('.worklist-view input[type="file"]').setInputFiles(paths);

export async function openFiles(page, ...paths) {
  await chooseFiles(page, ...paths);
  await idle(page);
}

/** Opens files, and turns to the list of reports. */
export async function openReports(page, ...paths) {
  await openFiles(page, ...paths);
  await showSection(page, "Reports");
  await press(page, "Escape");
}

export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await idle(page);
  }
}

export async function showSection(page, name) {
  await page.getByRole("navigation", { name: "Worklist" }).getByRole("button", { name }).click();
  await idle(page);
}

/** The text of each row of the list, on one line. */
export async function rows(page) {
  await idle(page);
  return (await page.locator(".list tbody tr").allInnerTexts()).map((row) => row.replace(/\s+/g, " ").trim());
}

export async function reportRows(page) {
  await showSection(page, "Reports");
  return rows(page);
}

/** Saves one of the exports, and returns its path. */
export async function download(page, name) {
  await page.getByRole("button", { name: "Export", exact: true }).click();
  const [saved] = await Promise.all([page.waitForEvent("download"), click(page, name)]);
  await page.keyboard.press("Escape");
  const path = join(folder, saved.suggestedFilename());
  await saved.saveAs(path);
  return path;
}

/** All that the page has put into IndexedDB, as `[name, value]` pairs. */
export function stored(page) {
  return page.evaluate(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const pairs = [];
    for (const { name } of await indexedDB.databases()) {
      const database = await result(indexedDB.open(name));
      for (const storeName of database.objectStoreNames) {
        const store = database.transaction(storeName).objectStore(storeName);
        const [names, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
        pairs.push(...names.map((key, at) => [key, values[at]]));
      }
      database.close();
    }
    return pairs;
  });
}

/** Whether the page would ask before it closes. */
export const warnsOnClose = (page) =>
  page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
