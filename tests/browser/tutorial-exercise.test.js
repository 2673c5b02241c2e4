// The last part of the lesson, in which the student marks reports.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openPage } from "./harness/index.js";
import { FLAGGED_REPORT } from "./harness/samples.js";
import { goTo, idle, inView, openPart, PARTS, press, study } from "./harness/tutorial.js";

test("by keyboard alone, a student marks a report and compares with the model and the label", async (t) => {
  const page = await openPage(t, { view: "learn" });
  await idle(page);
  async function tabTo(target, key) {
    for (let presses = 0; presses < 60; presses++) {
      if (await target.evaluate((element) => element === document.activeElement)) {
        await page.keyboard.press(key);
        return idle(page);
      }
      await page.keyboard.press("Tab");
    }
    assert.fail(`Tab never reaches ${target}`);
  }
  for (const part of PARTS.slice(1))
    await tabTo(page.getByRole("button", { name: `Next: ${part}` }), "Enter");
  await tabTo(page.getByRole("checkbox", { name: "Melanoma" }), "Space");
  assert.equal(await page.locator(".marks").count(), 0);
  await tabTo(page.getByRole("button", { name: "Compare" }), "Enter");
  assert.match(
    await page.locator(".agreement").textContent(),
    /^You left out 1 sentence .* marked 1 sentence .* The model/,
  );

  await tabTo(page.getByRole("button", { name: "Try again" }), "Enter");
  await tabTo(page.getByRole("checkbox", { name: "22 mm" }), "Space");
  await tabTo(page.getByRole("button", { name: "Compare" }), "Enter");
  assert.match(await page.locator(".agreement").textContent(), /^You matched the label/);

  const labelled = [];
  for (let next = 0; next < 7; next++) {
    await tabTo(page.getByRole("button", { name: "Next case" }), "Enter");
    await tabTo(page.getByRole("button", { name: "Compare" }), "Enter");
    labelled.push(await page.locator(".marks [data-label]").count());
  }
  assert.deepEqual(labelled, [0, 0, 2, 2, 1, 1, 1]);
  await page.getByText("Why is the model wrong?").waitFor();
  await tabTo(page.getByRole("button", { name: "See the summary" }), "Enter");
  assert.match(
    await page.locator(".agreement").textContent(),
    /^You agreed with the label on 3 of 8 reports, with 5 missed and 0 false alarms. The model agreed with the label on [5-7] of 8/,
  );
});

test("on a phone, the next case starts at its task", async (t) => {
  const page = await openPart(t, "Exercise", { viewport: { width: 360, height: 640 } });
  for (let next = 0; next < 3; next++) {
    await press(page, "button", "Compare");
    await press(page, "button", "Next case");
    assert.ok(await inView(page.locator(".task")));
  }
});

test("a reload keeps the part and the exercise, and no text", async (t) => {
  const page = await openPart(t, "Stages");
  await study(page, FLAGGED_REPORT);
  await goTo(page, "Exercise");
  await press(page, "checkbox", "22 mm");
  await press(page, "button", "Compare");
  await press(page, "button", "Next case");
  await press(page, "checkbox", "31 mm");
  await page.reload();
  await idle(page);
  assert.ok(await page.getByRole("checkbox", { name: "31 mm" }).isChecked());
  await press(page, "radio", "Case 1");
  assert.match(await page.locator(".agreement").textContent(), /^You matched the label/);
  assert.match(await page.evaluate(() => Object.values(sessionStorage).join()), /^[\d,]+$/);
  await goTo(page, "Stages");
  assert.notEqual(await page.getByRole("textbox").inputValue(), FLAGGED_REPORT);
});
