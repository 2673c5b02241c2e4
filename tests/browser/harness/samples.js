// Fictional texts that several tests share.

import { corpus } from "./programs.js";

export const SUSPICIOUS =
  "There is a new 24 mm liver mass in segment VII, suspicious for hepatocellular carcinoma.";
export const FLAGGED_REPORT = `CT abdomen and pelvis\nFindings: ${SUSPICIOUS}\nThe spleen is normal.`;
export const CLEAR_REPORT =
  "CT abdomen and pelvis\nFindings: No focal liver lesion. The lung bases are clear.";

/** About a megabyte each, in shapes that strain different stages. */
export const hugeTexts = () => ({
  "many reports": corpus()
    .map(({ text }) => text)
    .join("\n\n")
    .repeat(3)
    .slice(0, 1e6),
  "one endless sentence": "a suspicious liver mass and ".repeat(36_000),
  "bracketed numbers": "(1)[2]".repeat(166_000),
});
