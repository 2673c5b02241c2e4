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
  /** Takes the files dropped on the page while this view is shown, other than model files. */
  openFiles?(files: File[]): void;
}
