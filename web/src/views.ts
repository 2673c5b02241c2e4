import { reportView } from "./report/view";
import type { View } from "./shell/view";

/** The page's tabs, in order. The first is the one it opens on. */
export const VIEWS: [View, ...View[]] = [reportView];
