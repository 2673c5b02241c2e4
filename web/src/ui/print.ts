/** Prints an element in place of the page. */
export function printAlone(element: HTMLElement): void {
  document.querySelector(".printout")?.remove();
  element.classList.add("printout");
  document.body.append(element);
  addEventListener("afterprint", () => element.remove(), { once: true });
  print();
}
