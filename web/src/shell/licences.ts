import { dialog, showOnce } from "../ui/controls";
import { byId, el } from "../ui/dom";
import { unpack } from "../worker/unpack";

/** Shows the licence and the libraries' notices, which must travel with every copy of the page. */
export async function showLicences(): Promise<void> {
  const text = await new Response(unpack(byId("radsift-notices").textContent)).text();
  showOnce(dialog("Licences", el("pre", { class: "licences" }, text)));
}
