// What the cells of every list are made of.

import { el } from "../../ui/dom";
import { type IconName, icon } from "../../ui/icon";

export function small(words: string): HTMLElement {
  return el("small", { title: words }, words);
}

/** A few words with an icon. `tone` picks their colour. */
export function mark(tone: string, name: IconName, words: string): HTMLElement {
  return el("span", { class: "mark", "data-tone": tone }, icon(name), words);
}
