// The Learn view's controls. Each is a native input, so keyboards and screen readers know it.

import { type Child, el } from "../ui/dom";

/** A control that chooses among numbered positions. */
export interface Chooser {
  element: HTMLElement;
  /** Setting it does not call the control's listener. */
  index: number;
}

let groups = 0;

/** Radio buttons that look like one row of buttons. */
export function choice(label: string, options: Child[], onChange: () => void): Chooser {
  const name = `choice-${++groups}`;
  const radios = options.map((_, at) => el("input", { type: "radio", name, checked: at === 0 }));
  const element = el(
    "div",
    { class: "choice", role: "radiogroup", "aria-label": label, onchange: onChange },
    ...options.map((option, at) => el("label", {}, radios[at], option)),
  );
  return {
    element,
    get index(): number {
      return radios.findIndex((radio) => radio.checked);
    },
    set index(index: number) {
      for (const [at, radio] of radios.entries()) radio.checked = at === index;
    },
  };
}

/** A slider with one stop for each of `stops`, which are the words for its values. */
export function slider(label: Child, stops: string[], onChange: () => void): Chooser {
  const input = el("input", { type: "range", min: 0, max: stops.length - 1, autocomplete: "off" });
  const shown = el("strong", { "aria-hidden": "true" });
  const chooser = {
    element: el("label", { class: "slider" }, el("span", {}, label), shown, input),
    get index(): number {
      return input.valueAsNumber;
    },
    set index(index: number) {
      input.valueAsNumber = index;
      input.ariaValueText = stops[input.valueAsNumber] ?? "";
      shown.textContent = input.ariaValueText;
    },
  };
  input.addEventListener("input", () => {
    chooser.index = input.valueAsNumber;
    onChange();
  });
  chooser.index = 0;
  return chooser;
}

export function checkbox(
  label: string,
  onChange: () => void,
): { element: HTMLElement; input: HTMLInputElement } {
  const input = el("input", { type: "checkbox", onchange: onChange });
  return { element: el("label", { class: "check-row" }, input, label), input };
}
