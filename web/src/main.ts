// The page's entry point: starts the engine, then puts the shell around the views.

import { Engine } from "./engine/engine";
import { onFilesDropped } from "./shell/drop";
import { showLicences } from "./shell/licences";
import { ModelsDialog } from "./shell/models-dialog";
import { StockDialog } from "./shell/stock-dialog";
import { Tabs } from "./shell/tabs";
import { tutorialView } from "./tutorial/view";
import { button } from "./ui/controls";
import { byId, el, fill } from "./ui/dom";
import { icon } from "./ui/icon";
import { errorNotice, notice } from "./ui/notice";
import { VIEWS } from "./views";
import { worklistView } from "./worklist/view";

const MODEL_FILE = /\.(radsift|model)$/i;
const COURSE_FILE = /\.course$/i;

const data = (name: string): string => byId(`radsift-${name}`).textContent;
const engine = new Engine(
  {
    core: data("core"),
    documents: data("documents"),
    models: JSON.parse(data("models")),
    stock: JSON.parse(data("stock")),
  },
  JSON.parse(data("check")),
);
const tabs = new Tabs(VIEWS, engine);
const models = new ModelsDialog(engine);
const stock = new StockDialog(engine);

fill(
  byId("tools"),
  el("span", { class: "private" }, icon("lock"), "Nothing leaves this device"),
  button("Stock text", () => stock.show(), { icon: "text", kind: "quiet" }),
  button("Models", () => models.show(), { icon: "layers", kind: "quiet" }),
);
document.body.append(models.element);
byId("foot").append(" ", el("button", { type: "button", onclick: showLicences }, "Licences"));

/** One report opens in the view in sight, if that takes one. The worklist takes, or explains, all else. */
async function openReports(files: File[]): Promise<void> {
  const view = tabs.current;
  const lone = files.length === 1 && view.openReport && files[0];
  const report = lone && (await engine.call("readLoneReport", lone).catch(() => undefined));
  if (report) view.openReport?.(report.text);
  else tabs.open(worklistView).openFiles?.(files);
}

onFilesDropped((files) => {
  if (stock.isOpen) return void stock.openFiles(files);
  const modelFiles = files.filter((file) => MODEL_FILE.test(file.name));
  const courses = files.filter((file) => COURSE_FILE.test(file.name));
  const others = files.filter((file) => !modelFiles.includes(file) && !courses.includes(file));
  if (courses.length > 0) tabs.open(tutorialView).openFiles?.(courses);
  if (modelFiles.length > 0) void models.openFiles(modelFiles);
  if (others.length > 0) void openReports(others);
});

// If this script is cut off, or fails before here, the page says so by itself.
byId("unstarted").hidden = true;

// The service worker dates the copy that it opens when the server does not give the page.
const { saved } = document.body.dataset;
if (saved) {
  const day = new Date(saved).toLocaleDateString("en-GB", { dateStyle: "long" });
  fill(
    byId("notices"),
    notice("info", `The server did not send the page, so this is the copy saved on ${day}.`),
  );
}

engine.ready.then(
  () => {
    document.body.dataset.ready = "";
    performance.mark("ready");
  },
  (error: unknown) => {
    fill(byId("notices"), errorNotice(`This page could not start. ${byId("needs").textContent}`, error));
  },
);

// A page served without HTTPS has no service workers. It still works, only not offline.
if (HOSTED && "serviceWorker" in navigator) void navigator.serviceWorker.register("service-worker.js");
