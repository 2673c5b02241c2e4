import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, assertFitsWidth, openPage, settled } from "./harness/index.js";

const SCREENS = { phone: { width: 360, height: 640 }, projector: { width: 1920, height: 1080 } };

for (const [screen, viewport] of Object.entries(SCREENS)) {
  test(`the Report view fits a ${screen} and has no axe-core violation`, async (t) => {
    const page = await openPage(t, { viewport });
    await assertAccessible(page);

    await page.getByRole("button", { name: "Liver MRI" }).click();
    await page.getByText("Why?").first().click();
    await page.getByText("Rules and weights").first().click();
    await page.locator(".working").first().waitFor();
    await page.locator(".quiet > summary").click();
    await assertAccessible(page);
    await assertFitsWidth(page);

    for (const name of ["Incidental nodule", "Kidney mass", "Critical result"]) {
      await page.getByRole("button", { name, exact: true }).click();
      await settled(page);
      await assertAccessible(page);
      await assertFitsWidth(page);
    }

    await page.getByRole("button", { name: "Stock text" }).click();
    await assertAccessible(page);
    await page.keyboard.press("Escape");
    await page.getByRole("button", { name: "Models" }).click();
    await assertAccessible(page);
  });
}

test("the keyboard alone gets from an example to its working, and the verdicts are announced", async (t) => {
  const page = await openPage(t);
  async function tabTo(name) {
    for (let presses = 0; presses < 40; presses++) {
      await page.keyboard.press("Tab");
      if ((await page.locator(":focus").textContent()) === name) return page.keyboard.press("Enter");
    }
    assert.fail(`Tab never reaches "${name}"`);
  }
  await tabTo("Liver MRI");
  await settled(page);
  assert.match(await page.locator("#announcer").textContent(), /Liver[^.]*: Flagged/);
  await tabTo("Why?");
  await page.locator(".why[open] p").first().waitFor();
  await tabTo("Rules and weights");
  await page.locator(".working").first().waitFor();
});
