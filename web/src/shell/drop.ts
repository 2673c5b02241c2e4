function holdsFiles(event: DragEvent): boolean {
  return event.dataTransfer?.types.includes("Files") ?? false;
}

/** Takes files dropped anywhere on the page. The browser would otherwise leave the page to show them. */
export function onFilesDropped(take: (files: File[]) => void): void {
  const showTarget = (shown: boolean): boolean => document.body.classList.toggle("is-drop-target", shown);
  addEventListener("dragover", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    showTarget(true);
  });
  addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) showTarget(false);
  });
  addEventListener("drop", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    showTarget(false);
    take([...(event.dataTransfer?.files ?? [])]);
  });
}
