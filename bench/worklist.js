// The Worklist view's part of page.js.

import { appendFileSync, readFileSync } from "node:fs";
import {
  chooseFiles,
  click,
  download,
  exportOf,
  idle,
  scratchFile,
} from "../tests/browser/harness/worklist.js";

const IDLE = '.workspace[aria-busy="false"]';
const REPEATS = 9;
const MEAN_LENGTH = 2500;
const VISITS = 4;
const PASSPHRASE = "only for the benchmark";

/** The longest texts, as many as have the wanted mean length. */
function ofMeanLength(texts) {
  const sorted = texts.toSorted((a, b) => b.length - a.length);
  let sum = 0;
  return sorted.filter((text, at) => {
    sum += text.length;
    return at === 0 || sum / (at + 1) >= MEAN_LENGTH;
  });
}

/** An export of `count` reports from the one numbered `first`. Each patient has a few, months apart. */
function exportFile(name, texts, first, count) {
  const row = (at) => {
    const date = `2025-${String(1 + 3 * (at % VISITS)).padStart(2, "0")}-14`;
    return [`R${at}`, `P${Math.floor(at / VISITS)}`, date, "", texts[(at * 7919) % texts.length]];
  };
  const file = scratchFile(name, exportOf([]));
  for (let at = first; at < first + count; at += 100)
    appendFileSync(
      file,
      exportOf(Array.from({ length: 100 }, (_, next) => row(at + next))).replace(/^.*/, ""),
    );
  return file;
}

/** The peak resident size of the largest process that draws a page, in MB. Linux only. */
async function peakMemory(page) {
  const session = await page.context().browser().newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const peak = ({ id }) =>
    Number(readFileSync(`/proc/${id}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1]) / 1000;
  return Math.max(...processInfo.filter(({ type }) => type === "renderer").map(peak));
}

/** Waits for an element with this text. A locator looks too seldom to time with. */
const appears = (page, selector, text = "") =>
  page.waitForFunction(
    ([selector, text]) =>
      [...document.querySelectorAll(selector)].some((found) => found.textContent.includes(text)),
    [selector, text],
    { polling: 20 },
  );

async function secondsOf(act) {
  const start = performance.now();
  await act();
  return (performance.now() - start) / 1000;
}

async function save(page) {
  await click(page, /^Save$/);
  for (const field of await page.getByLabel("Passphrase").all()) await field.fill(PASSPHRASE);
  let file;
  const seconds = await secondsOf(async () => {
    const [saved] = await Promise.all([page.waitForEvent("download"), click(page, "Download")]);
    await saved.path();
    file = saved;
  });
  const path = scratchFile("list.age", "");
  await file.saveAs(path);
  return [path, seconds];
}

async function reopen(page, path) {
  await page.reload();
  await chooseFiles(page, path);
  await page.getByLabel("Passphrase").fill(PASSPHRASE);
  return secondsOf(() => page.keyboard.press("Enter").then(() => appears(page, IDLE)));
}

/** Times each action on an export of `count` reports. `passphrase` is the seconds to leave out for that. */
export async function timeWorklist(page, texts, count, { record, timeAction }, passphrase = 0) {
  const name = `Worklist, ${count.toLocaleString("en")} reports`;
  const note = (work, value, unit, target) =>
    record(`${name}: ${work}`, value, unit, passphrase ? target : "");
  const reports = ofMeanLength(texts);
  const [file, more] = [
    exportFile("export.csv", reports, 0, count),
    exportFile("more.csv", reports, count, 100),
  ];
  const key = (pressed) => () => page.keyboard.press(pressed);
  const time = async (work, act, runs = 1) => {
    const times = [];
    for (let run = 0; run < runs; run++) times.push(await timeAction(page, act, IDLE));
    note(work, times.toSorted((a, b) => a - b)[runs >> 1], "ms");
  };

  await page.getByRole("link", { name: "Worklist" }).click();
  page.setDefaultTimeout(300_000);
  const first = await secondsOf(() => chooseFiles(page, file).then(() => appears(page, ".list tbody tr")));
  const whole = first + (await secondsOf(() => appears(page, IDLE)));
  note("first rows", first, "s", "at most 1");
  note("open and screen", whole, "s", "at most 10.5");
  if (process.platform === "linux") note("peak memory", await peakMemory(page), "MB", "at most 500");
  const all = () => appears(page, `${IDLE} .sections .count`, (count + 100).toLocaleString("en"));
  note("add 100", await secondsOf(() => chooseFiles(page, more).then(all)), "s", "at most 1");

  await time("next entry", key("j"), REPEATS);
  for (const section of [
    "Patients",
    "Follow-up",
    "Monthly report",
    "Surveillance",
    "Check for misses",
    "Reports",
  ])
    await time(`show "${section}"`, () => click(page, new RegExp(`^${section}`)));
  for (const [work, pressed] of Object.entries({ "next report": "j", confirm: "c", undo: "u" }))
    await time(work, key(pressed), REPEATS);
  await page.getByRole("searchbox").fill("aspergillosi");
  await idle(page);
  await time("search all text", key("s"));
  note("export results", await secondsOf(() => download(page, /^Results of/)), "s");

  const [list, saving] = await save(page);
  const part = passphrase ? ", less the passphrase" : "";
  note(`save${part}`, saving - passphrase, "s", "at most 3");
  note(`reopen${part}`, (await reopen(page, list)) - passphrase, "s", "at most 3");
  note(
    "reports in the saved list",
    Number((await page.locator(".sections .count").nth(1).innerText()).replaceAll(",", "")),
    "",
  );
  await page.context().close();
  return saving;
}
