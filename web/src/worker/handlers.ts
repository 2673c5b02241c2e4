import { coreHandlers } from "./core";
import { reportHandlers } from "./report";
import { tutorialHandlers } from "./tutorial";
import { worklistHandlers } from "./worklist";

/** Everything that the page can ask of the worker, by name. */
export const handlers = {
  ...coreHandlers,
  ...reportHandlers,
  ...worklistHandlers,
  ...tutorialHandlers,
};
