import { reportView } from "./report/view";
import type { View } from "./shell/view";
import { tutorialView } from "./tutorial/view";
import { worklistView } from "./worklist/view";

/** The page's tabs, in order. The first is the one it opens on. */
export const VIEWS: [View, ...View[]] = [reportView, worklistView, tutorialView];
