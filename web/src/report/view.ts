// The Report view: a report on one side, and its verdicts following each keystroke on the other.

import { despiteCrash } from "../engine/connection";
import type { Engine } from "../engine/engine";
import { latestOnly } from "../engine/latest";
import type { MountedView, View } from "../shell/view";
import { button, exampleRow } from "../ui/controls";
import { el } from "../ui/dom";
import { highlightLegend, highlightsOf } from "../ui/highlighted-report";
import { ReportBox } from "../ui/report-box";
import { EXAMPLES } from "./examples";
import { type Result, resultOf } from "./result";
import { ResultsPane } from "./results-pane";

const EMPTY = "No report yet";

async function screen(engine: Engine, text: string): Promise<Result | undefined> {
  if (!text.trim()) return undefined;
  const screening = await despiteCrash(() => engine.call("explain", text));
  return resultOf(text, screening, engine.conditions);
}

function reportPanel(box: ReportBox): HTMLElement {
  const load = (text: string) => (): void => {
    box.text = text;
  };
  const clear = (): void => {
    box.text = "";
    box.field.focus();
  };
  return el(
    "section",
    { class: "panel report-panel", "aria-label": "Report" },
    el(
      "div",
      { class: "panel-head" },
      el("h2", {}, "Report"),
      highlightLegend({ setAside: true }),
      el("div", { class: "row actions" }, button("Clear", clear, { icon: "close", kind: "quiet" })),
    ),
    box.element,
    exampleRow(...EXAMPLES.map(({ title, text }) => button(title, load(text)))),
  );
}

function mount(engine: Engine): MountedView {
  const box = new ReportBox(
    "Report text",
    "Paste, type or drop a radiology report, or choose an example below.",
    changed,
  );
  box.field.autofocus = true;
  const results = new ResultsPane((span) => box.reveal(span));
  const rescreen = latestOnly(() => engine.ready.then(() => screen(engine, box.text)), showOutcome);

  function changed(typed: boolean): void {
    if (!typed) results.clear("Screening…");
    results.markOutdated();
    void rescreen();
  }

  function showOutcome(outcome: PromiseSettledResult<Result | undefined>): void {
    const result = outcome.status === "fulfilled" ? outcome.value : undefined;
    box.highlight(result ? highlightsOf(result.screening) : []);
    if (outcome.status === "rejected") results.showError(outcome.reason);
    else if (result) results.show(result);
    else results.clear(EMPTY);
  }

  function useConditions(): void {
    results.setConditions(engine.conditions);
    box.highlight([]);
    changed(false);
  }

  engine.ready.then(useConditions, () => results.clear(""));
  engine.on("models", useConditions);
  engine.on("stock", () => changed(false));
  return {
    element: el("div", { class: "report-view" }, reportPanel(box), results.element),
    openReport(text: string): void {
      box.text = text;
    },
  };
}

export const reportView: View = { id: "report", title: "Report", mount };
