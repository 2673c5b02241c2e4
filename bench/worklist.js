// The Worklist view's part of page.js.

import { manyRows } from "../tests/browser/harness/samples.js";
import { chooseFiles, download, exportOf, idle, scratchFile } from "../tests/browser/harness/worklist.js";

const IDLE = '.workspace[aria-busy="false"]';
const REPEATS = 9;

/** Times each action on an export of `count` reports, made by repeating `reports`. */
export async function timeWorklist(page, reports, count, { record, timeAction }) {
  const name = `${count.toLocaleString("en")} reports`;
  const file = scratchFile("export.csv", exportOf(manyRows(count, reports)));
  const button = (words) => () => page.getByRole("button", { name: words }).click();
  const key = (pressed) => () => page.keyboard.press(pressed);
  const time = async (work, act, runs = 1) => {
    const times = [];
    for (let run = 0; run < runs; run++) times.push(await timeAction(page, act, IDLE));
    record(`Worklist, ${name}: ${work}`, times.toSorted((a, b) => a - b)[runs >> 1], "ms");
  };
  const timeWhole = async (work, act) => {
    const start = performance.now();
    await act();
    record(`Worklist, ${name}: ${work}`, (performance.now() - start) / 1000, "s");
  };

  await page.getByRole("link", { name: "Worklist" }).click();
  page.setDefaultTimeout(300_000);
  await timeWhole("open and screen", () => chooseFiles(page, file).then(() => idle(page)));
  await time("next row", key("j"), REPEATS);
  await time("confirm", key("c"), REPEATS);
  await time("undo", key("u"), REPEATS);
  await time("next page", key("PageDown"), REPEATS);
  for (const section of ["Patients", "Follow-up due", "Surveillance", "Check for misses", "Reports"]) {
    await time(`show "${section}"`, button(new RegExp(`^${section}`)));
  }
  await page.getByRole("searchbox").fill("aspergillosi");
  await idle(page);
  await time("search all text", key("s"));
  await timeWhole("export results", () => download(page, /^Results of/));
  await page.context().close();
}
