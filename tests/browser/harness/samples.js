// Fictional texts that several tests share.

import { corpus } from "./programs.js";

export const CONDITIONS = ["liver", "lung", "fungal", "elsewhere", "advice"];

export const SUSPICIOUS =
  "There is a new 24 mm liver mass in segment VII, suspicious for hepatocellular carcinoma.";
export const FLAGGED_REPORT = `CT abdomen and pelvis\nFindings: ${SUSPICIOUS}\nThe spleen is normal.`;
export const CLEAR_REPORT =
  "CT abdomen and pelvis\nFindings: No focal liver lesion. The lung bases are clear.";

/** A paragraph of a site's template that reads as a finding unless it is listed as stock text. */
export const STOCK = "Our Tuesday clinic saw the suspicious liver mass, likely a metastasis.";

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

const NODULE = "Findings: There is a spiculated 9 mm lung nodule. Follow-up CT in 6 months is recommended.";

/** Rows for `exportOf`: a growing liver mass, a nodule whose follow-up never came, and a clear study. */
export const WARD = [
  ["ACC101", "00417", "2024-03-14", "CT abdomen", FLAGGED_REPORT],
  [
    "ACC102",
    "00417",
    "2024-06-20",
    "CT abdomen",
    "Findings: Known 31 mm hepatocellular carcinoma of the liver.",
  ],
  ["ACC103", "00982", "2024-01-10", "CT chest", NODULE],
  ["ACC104", "00982", "2024-01-11", "XR chest", "Findings: The lungs are clear."],
  ["ACC105", "01150", "2024-05-02", "CT abdomen", CLEAR_REPORT],
];

/** `count` rows for `exportOf`: the corpus over and over, with new ids and patients each time. */
export function manyRows(count, reports = corpus()) {
  return Array.from({ length: count }, (_, at) => {
    const { patient, date, exam, text } = reports[at % reports.length];
    const round = Math.floor(at / reports.length);
    return [`R${at}`, patient ? `${patient}-${round}` : "", date ?? "", exam ?? "", text];
  });
}
