// A small export for demonstrations. It is model-written: every patient and report is fictional.

import { isoDate, today } from "../days";

/** A patient's id, and for each report: the days before this month, the study, the text, and any status. */
type Story = [patient: string, ...reports: [days: number, exam: string, text: string, status?: string][]];

const STORIES: Story[] = [
  [
    "00417",
    [
      395,
      "US abdomen",
      "History: Hepatitis C cirrhosis, surveillance.\nFindings: Coarse, nodular liver. No focal liver lesion. The portal vein is patent. The spleen measures 14 cm.\nImpression: Cirrhosis with no focal lesion.",
    ],
    [
      212,
      "MRI liver",
      "History: Cirrhosis. Rising AFP.\nFindings: There is a 12 mm arterially enhancing lesion in segment VII of the liver, without washout. No ascites.\nImpression: Indeterminate 12 mm segment VII lesion (LR-3). Recommend MRI in 3-6 months.",
    ],
    [
      6,
      "MRI liver",
      "History: Cirrhosis. Follow-up of a liver lesion.\nFindings: The segment VII lesion has grown to 24 mm, and now shows washout and a capsule. The portal vein is patent. Trace ascites.\nImpression: Enlarging 24 mm segment VII lesion, consistent with hepatocellular carcinoma (LR-5).",
    ],
  ],
  [
    "00982",
    [
      301,
      "CT chest",
      "History: Fall from a ladder. Former smoker.\nFindings: Fractures of the left fifth and sixth ribs. No pneumothorax. There is an incidental 8 mm solid nodule in the right upper lobe.\nImpression: 1. Two rib fractures. 2. 8 mm right upper lobe nodule. Follow-up CT in 6 months is recommended.",
    ],
    [
      300,
      "XR chest",
      "History: Rib fractures, increasing pain.\nFindings: No pneumothorax or effusion. The lungs are clear. Normal heart size.\nImpression: No complication of the rib fractures.",
    ],
  ],
  [
    "01150",
    [
      58,
      "CT chest",
      "History: New acute myeloid leukaemia. Baseline before induction.\nFindings: The lungs are clear, with no nodule or consolidation. No pleural effusion.\nImpression: No evidence of infection.",
    ],
    [
      19,
      "CT chest",
      "History: Neutropenic fever for five days despite antibiotics.\nFindings: New 18 mm nodule in the left lower lobe with a halo of ground glass. No cavitation.\nImpression: Findings are suspicious for angioinvasive aspergillosis. Repeat CT in 8 weeks is recommended.",
    ],
    [
      3,
      "CT chest",
      "History: Neutropenia, on voriconazole.\nFindings: The left lower lobe nodule is smaller at 14 mm and now has an air crescent. No new lesion.\nImpression: Invasive aspergillosis, responding to treatment.",
    ],
  ],
  [
    "01266",
    [
      350,
      "CT chest",
      "History: Chronic cough.\nFindings: Mild emphysema. There is a 7 mm solid nodule in the left lower lobe. No lymphadenopathy.\nImpression: 7 mm lung nodule. CT in 6-12 months is advised.",
    ],
    [
      128,
      "CT chest",
      "History: Nodule follow-up.\nFindings: The left lower lobe nodule is unchanged at 7 mm. No new nodule.\nImpression: Stable 7 mm lung nodule. A further CT in 12 months is advised.",
    ],
  ],
  [
    "01408",
    [
      160,
      "US abdomen",
      "History: Abnormal liver function tests.\nFindings: There is an indeterminate 21 mm hypoechoic lesion in the right lobe of the liver. No biliary dilatation. The kidneys are normal.\nImpression: Indeterminate liver lesion. MRI is recommended.",
    ],
  ],
  [
    "01533",
    [
      245,
      "CT abdomen and pelvis",
      "History: Sigmoid carcinoma, staging.\nFindings: Two hypodense liver lesions, the larger 16 mm in segment IV, are suspicious for metastases. The lung bases are clear.\nImpression: Sigmoid tumour with probable liver metastases.",
    ],
    [
      92,
      "CT abdomen and pelvis",
      "History: Colorectal cancer after chemotherapy.\nFindings: The liver metastases are smaller, the larger now 9 mm. No new lesion. No ascites.\nImpression: Partial response.",
    ],
  ],
  [
    "01671",
    [
      2,
      "CT sinuses",
      "History: Diabetic ketoacidosis, facial pain and swelling.\nFindings: The left maxillary sinus is opacified, with erosion of its medial wall and stranding of the retroantral fat.\nImpression: Appearances are concerning for invasive fungal sinusitis, such as mucormycosis.",
    ],
  ],
  [
    "01702",
    [
      11,
      "CT pulmonary angiogram",
      "History: Pleuritic chest pain.\nFindings: No pulmonary embolism. The lungs are clear.\nImpression: No acute abnormality.",
      "preliminary",
    ],
    [
      11,
      "CT pulmonary angiogram",
      "History: Pleuritic chest pain.\nFindings: No pulmonary embolism. There is a spiculated 15 mm nodule in the right upper lobe, suspicious for primary lung cancer.\nImpression: No embolism. Suspicious right upper lobe nodule. PET-CT is recommended.",
      "corrected",
    ],
  ],
  [
    "01845",
    [
      275,
      "CT abdomen and pelvis",
      "History: Right flank pain.\nFindings: A 4 mm stone lies at the right vesicoureteric junction. A 12 mm simple cyst in the liver needs no follow-up.\nImpression: Distal ureteric stone.",
    ],
  ],
  [
    "01919",
    [
      188,
      "CT chest",
      "History: Lung cancer screening.\nFindings: A calcified granuloma in the right middle lobe. No suspicious nodule.\nImpression: Lung-RADS 1. Continue annual screening.",
    ],
  ],
  [
    "02034",
    [
      140,
      "MRI liver",
      "History: Liver lesion on ultrasound.\nFindings: The 30 mm lesion in segment VI fills in from the periphery, typical of a haemangioma.\nImpression: Benign haemangioma. No follow-up is needed.",
    ],
  ],
  [
    "02187",
    [
      110,
      "CT chest",
      "History: Day 40 after a stem cell transplant. Fever.\nFindings: Several new nodules in both lungs, up to 11 mm, one with cavitation.\nImpression: Fungal infection cannot be excluded. Repeat CT in 4 weeks is recommended.",
    ],
    [
      79,
      "CT chest",
      "History: Follow-up on antifungal treatment.\nFindings: The nodules have resolved. The lungs are clear.\nImpression: No residual infection.",
    ],
  ],
  [
    "02240",
    [
      66,
      "CT abdomen",
      "History: Weight loss.\nFindings: There is a 45 mm heterogeneous mass in the left lobe of the liver with dilated ducts beyond it, suspicious for cholangiocarcinoma.\nImpression: Suspicious liver mass. MRI within 2 weeks is recommended.",
    ],
  ],
  [
    "02315",
    [
      41,
      "XR knee",
      "History: Twisting injury.\nFindings: No fracture. Small joint effusion.\nImpression: No bony injury.",
    ],
  ],
  [
    "02468",
    [
      330,
      "XR chest",
      "History: Cough and fever.\nFindings: Right lower lobe consolidation in keeping with bacterial pneumonia. No effusion.\nImpression: Lobar pneumonia.",
    ],
  ],
  [
    "02590",
    [
      34,
      "CT chest",
      "History: Breathlessness.\nFindings: There is a 9 mm part-solid nodule in the lingula. No effusion.\nImpression: 9 mm part-solid lung nodule. CT in 3-6 months is recommended.",
    ],
  ],
  [
    "02633",
    [
      228,
      "US abdomen",
      "History: Right upper quadrant pain.\nFindings: Diffuse fatty change in the liver, with no focal lesion. Several gallstones.\nImpression: Gallstones and steatosis.",
    ],
  ],
  [
    "02751",
    [
      97,
      "CT head",
      "History: Headache.\nFindings: No haemorrhage or infarct. The ventricles are normal.\nImpression: Normal study.",
    ],
  ],
  [
    "",
    [
      23,
      "CT chest",
      "History: Outside study, for a second opinion.\nFindings: There is a 13 mm nodule in the right lower lobe. No lymphadenopathy.\nImpression: Indeterminate lung nodule. CT in 3 months is recommended.",
    ],
  ],
];

let file: File | undefined;

/** Its dates count back from the start of this month, so that some follow-up is always still to come. */
export function exampleExport(): File {
  const start = today() - new Date().getDate() + 1;
  const rows = STORIES.flatMap(([patient, ...reports], story) =>
    reports.map(([days, exam, text, status = "final"]) => [
      `A${70000 + 1000 * story - days}`,
      patient,
      isoDate(start - days),
      exam,
      status,
      `"${text}"`,
    ]),
  );
  const csv = [["Accession", "MRN", "Exam date", "Exam", "Status", "Report"], ...rows].join("\r\n");
  file ??= new File([csv], "fictional-export.csv");
  return file;
}
