// Leaving the page: a warning if work would be lost, and starting afresh in every tab.

/** What the page says after it has started afresh. It lasts only until the next load. */
export type Forgotten = "deleted" | "refused";

const channel = new BroadcastChannel("radsift-forget");
const guards: (() => boolean)[] = [];

/** Makes the browser ask before the page closes, whenever `wouldLose` says so. */
export function guardLeaving(wouldLose: () => boolean): void {
  guards.push(wouldLose);
}

/** Only a new load is sure to leave no report in any view, undo history or worker. */
function startAfresh(): void {
  guards.length = 0;
  location.reload();
}

/** Drops all that this tab and the others hold. */
export function forgetInEveryTab(forgotten: Forgotten): void {
  channel.postMessage(null);
  history.replaceState({ forgotten }, "");
  startAfresh();
}

/** Whether this load follows `forgetInEveryTab`. It tells only once. */
export function takeForgotten(): Forgotten | undefined {
  const forgotten: Forgotten | undefined = history.state?.forgotten;
  if (forgotten) history.replaceState(null, "");
  return forgotten;
}

channel.onmessage = startAfresh;
addEventListener("beforeunload", (event) => {
  if (guards.some((wouldLose) => wouldLose())) event.preventDefault();
});
