import { FULL_REPORT } from "../report/examples";

export interface Sample {
  title: string;
  condition: string;
  text: string;
}

/** All but the last are short enough to project. The questions for the class quote the first two. */
export const SAMPLES: [Sample, ...Sample[]] = [
  {
    title: "Liver",
    condition: "liver",
    text: `History: Colon cancer. Query liver metastases.

Findings: There is a new 18 mm lesion in segment VI of the liver. No other liver mass or cyst. The spleen is normal.

Impression: The liver lesion is suspicious for metastasis.

This report was produced with voice recognition software and may contain errors.`,
  },
  {
    title: "Explained",
    condition: "liver",
    text: `History: Abdominal pain.

Findings: There is a 25 mm enhancing lesion in segment VII of the liver. The portal vein is patent.

Impression: The liver lesion is a haemangioma. No follow-up is needed.`,
  },
  {
    title: "Lung",
    condition: "lung",
    text: `History: Cough. Smoker.

Findings: There is a 9 mm solid nodule in the left lower lobe. A 15 mm thyroid nodule is unchanged. No consolidation or effusion.

Impression: No pneumonia.`,
  },
  {
    title: "Fungal",
    condition: "fungal",
    text: `History: Leukaemia, neutropenic fever. Aspergillosis?

Findings: Patchy consolidation in the right lower lobe. No halo sign or cavitation.

Impression: Probably bacterial pneumonia, but fungal infection cannot be excluded.`,
  },
  {
    title: "Elsewhere",
    condition: "elsewhere",
    text: `History: Haematuria.

Findings: There is a 32 mm enhancing mass in the left kidney. A simple cyst lies in the right kidney. The liver is normal.

Impression: The left renal mass is suspicious for carcinoma.`,
  },
  {
    title: "Advice",
    condition: "advice",
    text: `History: Back pain.

Findings: The abdominal aorta is dilated to 45 mm. No free fluid.

Impression: Aortic aneurysm. Ultrasound in 6 months is recommended. Please correlate clinically.`,
  },
  { title: "Full report", condition: "lung", text: FULL_REPORT },
];
