import type { Engine } from "../engine/engine";
import { byId, el } from "../ui/dom";
import type { MountedView, View } from "./view";

/** Shows the view that the address names, and a link to each. */
export class Tabs {
  readonly #views: [View, ...View[]];
  readonly #engine: Engine;
  readonly #mounted = new Map<View, MountedView>();
  #current: MountedView;

  constructor(views: [View, ...View[]], engine: Engine) {
    this.#views = views;
    this.#engine = engine;
    byId("tabs").append(...views.map((view) => this.#link(view)));
    this.#current = this.#show();
    addEventListener("hashchange", () => this.#follow());
  }

  get current(): MountedView {
    return this.#current;
  }

  /** Goes to a view at once. */
  open(view: View): MountedView {
    location.hash = view.id;
    this.#follow();
    return this.#current;
  }

  /** A key can arrive before `hashchange` does, and must not go to the view that was left. */
  #link(view: View): HTMLElement {
    const onclick = (event: MouseEvent): void => {
      const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
      if (!opensElsewhere) this.open(view);
    };
    return el("a", { href: `#${view.id}`, onclick }, view.title);
  }

  #follow(): void {
    const left = this.#current;
    this.#current = this.#show();
    if (left !== this.#current) left.element.hidden = true;
  }

  #show(): MountedView {
    const view = this.#views.find(({ id }) => location.hash === `#${id}`) ?? this.#views[0];
    for (const link of byId("tabs").querySelectorAll("a")) {
      link.ariaCurrent = link.hash === `#${view.id}` ? "page" : null;
    }
    document.title = `${view.title} · radsift`;
    const mounted = this.#mounted.get(view) ?? this.#mount(view);
    mounted.element.hidden = false;
    return mounted;
  }

  #mount(view: View): MountedView {
    const mounted = view.mount(this.#engine);
    this.#mounted.set(view, mounted);
    byId("views").append(mounted.element);
    return mounted;
  }
}
