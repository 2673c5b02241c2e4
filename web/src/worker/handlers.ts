import { coreHandlers } from "./core";
import { learnHandlers } from "./learn";
import { reportHandlers } from "./report";
import { worklistHandlers } from "./worklist";

/** Everything that the page can ask of the worker, by name. */
export const handlers = {
  ...coreHandlers,
  ...reportHandlers,
  ...worklistHandlers,
  ...learnHandlers,
};
