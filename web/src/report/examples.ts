/** A fictional report to try. */
export interface Example {
  title: string;
  text: string;
}

/** As long as a hospital's, with its letterhead, guideline table and footer. */
export const FULL_REPORT = `EXAMPLE GENERAL HOSPITAL
Department of Radiology

CT CHEST, ABDOMEN AND PELVIS WITH CONTRAST

Clinical history: Weight loss and right upper quadrant pain. Hepatitis C cirrhosis. Ex-smoker. Query malignancy.
Technique: Arterial and portal venous phases after intravenous contrast.
Comparison: CT abdomen of 14 March 2024.

Findings:
Chest: There is an 8 mm solid nodule in the right upper lobe. A calcified granuloma in the lingula is unchanged. Mild centrilobular emphysema. No consolidation or pleural effusion. No enlarged mediastinal or hilar nodes. The heart size is normal.

Liver: The contour is nodular, in keeping with cirrhosis. In segment VII there is a 24 mm lesion with arterial phase hyperenhancement and washout, previously 15 mm. A 9 mm simple cyst in segment II is unchanged. The portal and hepatic veins are patent.

Other organs: The gallbladder and bile ducts are normal. The spleen is enlarged at 15 cm. The pancreas and adrenals are unremarkable. A 22 mm simple cyst lies in the left kidney. No hydronephrosis. The bowel is not dilated. Trace ascites. No enlarged abdominal or pelvic nodes.

Bones: Degenerative change in the lumbar spine. No destructive lesion.

Impression:
1. The enlarging segment VII lesion is consistent with hepatocellular carcinoma (LR-5). Urgent referral to the hepatobiliary team is recommended.
2. Indeterminate right upper lobe nodule. Follow-up CT of the chest in 3 months is recommended.
3. Cirrhosis with portal hypertension.

Fleischner Society guidelines for solid nodules:
<6 mm: no routine follow-up.
6-8 mm: CT at 6-12 months.
>8 mm: consider CT at 3 months, PET/CT or biopsy.
These guidelines do not apply to patients with known cancer or immunosuppression.

Page 1 of 1`;

export const EXAMPLES: Example[] = [
  {
    title: "Liver MRI",
    text: `MRI LIVER WITH CONTRAST

Clinical history: Hepatitis C cirrhosis. Rising AFP. Query HCC.
Comparison: MRI of 14 March 2024.

Findings:
The liver has a nodular contour in keeping with cirrhosis. In segment VII there is a 2.4 x 1.9 cm lesion with arterial phase hyperenhancement and washout, larger than before. A 9 mm simple cyst in segment II is unchanged. The portal and hepatic veins are patent, with no tumour in vein.

The spleen is enlarged at 15 cm. Trace ascites. The pancreas and kidneys are unremarkable. No nodule at the lung bases.

Impression:
1. Enlarging 24 mm segment VII lesion, consistent with hepatocellular carcinoma (LR-5).
2. Cirrhosis with portal hypertension.

Referral to the hepatobiliary team is recommended.`,
  },
  {
    title: "Incidental nodule",
    text: `CT PULMONARY ANGIOGRAM

Indication: Pleuritic chest pain, raised D-dimer. Ex-smoker.

Findings:
Good opacification of the pulmonary arteries, with no filling defect. No right heart strain.

There is an 8 mm solid nodule in the right upper lobe, new since 2021. A calcified granuloma in the lingula is unchanged. Mild centrilobular emphysema. No consolidation or pleural effusion. No enlarged mediastinal nodes.

The visualised liver shows no focal lesion.

Impression:
No pulmonary embolism.
Follow-up CT of the chest in 6-12 months is recommended for the right upper lobe nodule.

Fleischner Society guidelines for solid nodules:
<6 mm: no routine follow-up.
6-8 mm: CT at 6-12 months.
>8 mm: consider CT at 3 months, PET/CT or biopsy.
These guidelines do not apply to patients with known cancer or immunosuppression.`,
  },
  {
    title: "Neutropenic fever",
    text: `HRCT CHEST

Clinical notes: AML, day 18 of induction. Neutropenic, febrile for five days on meropenem.
?fungal infection

Report:
There is a new 19 mm focus of consolidation in the left upper lobe, surrounded by a halo of ground-glass opacity. No cavitation. The central airways are clear. Small left pleural effusion. The tip of the central line lies at the cavoatrial junction.

Conclusion:
In this setting the appearances are suspicious for angioinvasive aspergillosis. Discussed with the haematology registrar.`,
  },
  {
    title: "Kidney mass",
    text: `CT ABDOMEN AND PELVIS WITH CONTRAST

Indication: Left iliac fossa pain. Query diverticulitis.

Findings:
Sigmoid diverticulosis, with no inflammation. There is a new 3.2 cm enhancing solid mass at the upper pole of the right kidney. The renal vein is patent. The liver shows no focal lesion. The lung bases are clear.

Impression:
1. No diverticulitis.
2. The right renal mass is suspicious for renal cell carcinoma. Urgent urology referral and CT of the chest within 2 weeks are recommended.`,
  },
  {
    title: "Critical result",
    text: `CT AORTOGRAM

Indication: Sudden back pain. Hypotensive.

Findings:
There is a 7.4 cm infrarenal abdominal aortic aneurysm with a left retroperitoneal haematoma. The liver, spleen and kidneys are unremarkable. The lungs are clear.

Impression:
CRITICAL RESULT: ruptured abdominal aortic aneurysm.`,
  },
  {
    title: "Benign findings",
    text: `ULTRASOUND ABDOMEN

History: Right upper quadrant pain. Previous breast cancer. Exclude liver metastases.

Liver: Mildly echogenic, in keeping with steatosis. A 14 mm well-defined echogenic lesion in the right lobe is typical of a haemangioma and has been stable since 2019. No suspicious focal lesion.
Gallbladder: Several mobile calculi. No wall thickening.
Bile ducts: Not dilated.
Kidneys: 3 cm simple cyst on the left. No hydronephrosis.

Conclusion: Gallstones. No evidence of liver metastases.`,
  },
  { title: "Full report", text: FULL_REPORT },
];
