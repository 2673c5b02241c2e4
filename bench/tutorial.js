// The Learn view's part of page.js.

/** Times each action, with `text` as the report to study. */
export async function timeTutorial(page, text, { record, timeAction, quantile }) {
  const done = '.tutorial-view .awaited[aria-busy="false"]';
  const click = (role, name) => () => page.getByRole(role, { name }).click();
  const timeKeys = async (work, keys, selector) => {
    const times = [];
    for (const key of keys) times.push(await timeAction(page, () => page.keyboard.press(key), selector));
    record(`Learn: ${work}, median`, quantile(times, 0.5), "ms", "at most 16.7");
  };
  const timeTyping = async (part) => {
    await page.getByRole("textbox", { name: "Report to study" }).press("ControlOrMeta+End");
    await timeKeys(`keystroke in ${part}`, " No new mass.", done);
  };
  const timeSlider = async (name, selector = ".tutorial-view") => {
    await page.getByRole("slider", { name }).focus();
    await timeKeys(`slider "${name}"`, Array(5).fill("ArrowRight"), selector);
  };

  record("Learn: first opening", await timeAction(page, click("link", "Learn"), done), "ms");
  await click("radio", "Features")();
  await page.getByRole("textbox", { name: "Report to study" }).fill(text);
  await timeTyping("Stages");
  await click("button", "2 Methods")();
  await timeTyping("Methods");
  await timeSlider("Log-likelihood threshold", done);
  await click("button", "3 Unlabelled")();
  await timeSlider("Weight of the graph");
  await click("button", "4 Threshold")();
  await timeSlider("Flag scores above");
  await click("button", "5 Exercise")();
  record("Learn: compare marks", await timeAction(page, click("button", "Compare"), ".marks"), "ms");
  await page.context().close();
}
