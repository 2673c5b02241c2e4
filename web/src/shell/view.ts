import type { Engine } from "../engine/engine";

/** One tab of the page. */
export interface View {
  /** Its place in the address, as in `#report`. */
  id: string;
  title: string;
  /** Builds the view the first time that it is shown. It then stays in the page, hidden when not in use. */
  mount(engine: Engine): MountedView;
}

export interface MountedView {
  element: HTMLElement;
  /** Takes the text of a file with one report that is dropped on the page while this view is shown. */
  openReport?(text: string): void;
  /** Takes the other dropped files that are this view's to open. */
  openFiles?(files: File[]): void;
}
