// Works the Learn view.

import { openPage } from "./index.js";

export const PARTS = ["Stages", "Methods", "Unlabelled data", "Threshold", "Exercise"];

export async function idle(page) {
  await page.locator(".questions").waitFor();
  await page.locator('.tutorial-view [aria-busy="true"]').waitFor({ state: "detached" });
}

export async function press(page, role, name) {
  await page.getByRole(role, { name }).click();
  await idle(page);
}

export const goTo = (page, part) => press(page, "button", `${PARTS.indexOf(part) + 1} ${part}`);

export async function openPart(t, part, options) {
  const page = await openPage(t, { view: "learn", ...options });
  await goTo(page, part);
  return page;
}

export async function study(page, text) {
  await page.getByRole("textbox", { name: "Report to study" }).fill(text);
  await idle(page);
}

export async function stage(page, name) {
  await press(page, "radio", name);
  return page.locator(".stage-drawing").innerText();
}

export const flagging = (page) =>
  page.$$eval('.method[data-verdict="flagged"]', (cards) => cards.map((card) => card.dataset.approach));

export const inView = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return (
      top >= 0 &&
      bottom <= Math.min(innerHeight, document.querySelector("main").getBoundingClientRect().bottom)
    );
  });
