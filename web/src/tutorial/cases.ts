/** A fictional report to mark. All are model-written and model-labelled, and no model learnt from them. */
export interface Case {
  condition: string;
  /** What the student is asked to look for. */
  task: string;
  text: string;
  /** Words from each sentence that the label counts as a reason to flag. */
  evidence: string[];
  /** Why the label is as it is. */
  reason: string;
  /** What misleads a model here. It is shown only if the model is in fact wrong. */
  trap?: string;
}

const LIVER = "a liver lesion that may be malignant, or that needs follow-up";
const LUNG =
  "a lung nodule that needs follow-up: unexplained and 6 mm or more, growing, or called suspicious";
const FUNGAL = "invasive fungal disease, whether diagnosed or left open as a possibility";
const ELSEWHERE = "a possible cancer outside the liver and the lungs";
const ADVICE = "a request for further imaging, a biopsy, an endoscopy, follow-up or a referral";

export const CASES: [Case, ...Case[]] = [
  {
    condition: "liver",
    task: LIVER,
    text: `History: Left flank pain. Melanoma excised three years ago.
Findings: A 5 mm stone lies in the lower left ureter. There is a 22 mm ill-defined low-density lesion in segment IV of the liver, not present on the earlier scan. A 10 mm cyst in segment II is unchanged. The adrenals are normal.
Impression: Obstructing left ureteric stone.`,
    evidence: ["22 mm ill-defined"],
    reason:
      "The new lesion is never explained. The impression leaves it out, which withdraws nothing: this is how incidental findings get lost. The melanoma raises the stakes, but history alone is never evidence.",
  },
  {
    condition: "liver",
    task: LIVER,
    text: `History: Breast cancer. Suspected liver metastasis on ultrasound.
Findings: There is a 31 mm mass in the right lobe of the liver. It is very bright on T2 and fills in from the edge after contrast. No other focal lesion.
Impression: The mass is a haemangioma. No further imaging is needed.`,
    evidence: [],
    reason:
      "The mass sounds alarming, but the report goes on to explain it as benign and asks for nothing more. The suspicion in the history is the referrer’s.",
  },
  {
    condition: "lung",
    task: LUNG,
    text: `History: Fall from a ladder.
Findings: The left sixth rib is fractured. There is a 17 mm nodule in the left lobe of the thyroid. A 7 mm calcified granuloma lies in the right upper lobe. A 3 mm nodule is seen in the lingula. No pneumothorax.
Impression: Single rib fracture. Thyroid ultrasound is suggested.`,
    evidence: [],
    reason:
      "Three round things, and none counts: one is in the thyroid, one is explained as a granuloma, and one is under 6 mm with no suspicion and no follow-up. The advice is for the thyroid.",
  },
  {
    condition: "lung",
    task: LUNG,
    text: `History: Review after pneumonia.
Findings: The right lower lobe consolidation has cleared. The ground-glass focus at the left apex now measures 11 mm, previously 8 mm, and has gained a solid centre. No enlarged nodes.
Impression: Resolved pneumonia. The apical change could represent an early adenocarcinoma.`,
    evidence: ["now measures 11 mm", "early adenocarcinoma"],
    reason:
      "A lesion is growing and is called possibly malignant. The word “nodule” never appears, and the last sentence does not name the lung.",
  },
  {
    condition: "fungal",
    task: FUNGAL,
    text: `History: Day 20 after a stem cell transplant. Fever despite antibiotics.
Findings: Two new nodules in the right upper lobe have a rim of ground glass. There is no cavitation. Small bilateral effusions are stable.
Impression: Aspergillosis cannot be excluded.`,
    evidence: ["rim of ground glass", "cannot be excluded"],
    reason:
      "A rim of ground glass is the halo sign, in a patient at risk. “Cannot be excluded” looks like a negation, but it leaves the diagnosis open.",
  },
  {
    condition: "elsewhere",
    task: ELSEWHERE,
    text: `History: Chest pain. Query embolism.
Findings: No pulmonary embolism. There is a 14 mm adenoma of the left adrenal. A 26 mm solid mass is partly shown at the upper pole of the right kidney. Small mediastinal nodes look reactive.
Impression: No acute abnormality.`,
    evidence: ["26 mm solid mass"],
    reason:
      "The adrenal and the nodes are explained, and the kidney mass is not. “No acute abnormality” answers the referrer’s question, and withdraws nothing.",
  },
  {
    condition: "advice",
    task: ADVICE,
    text: `History: Fall on the wrist. For orthopaedic review next week.
Findings: No fracture is seen. A small bone island needs no follow-up.
Impression: No fracture. Please correlate clinically. If pain persists, MRI would show an occult scaphoid injury and is suggested.`,
    evidence: ["If pain persists"],
    reason:
      "Advice under a condition is still advice. The review is the referrer’s plan, the follow-up is denied, and “correlate clinically” asks for nothing that can be booked.",
  },
  {
    condition: "liver",
    task: LIVER,
    text: `History: Follow-up of sigmoid cancer.
Findings: The anastomosis is intact. The two cysts in the left lobe of the liver are unchanged. The third one, in segment VIII, has doubled since March and no longer looks like the others. No enlarged nodes.
Impression: No local recurrence.`,
    evidence: ["has doubled since March"],
    reason:
      "Something in the liver has grown and no longer looks like a cyst, in a patient with cancer. The impression speaks only of the bowel.",
    trap: "The sentence names no lesion and no suspicion: its meaning lies in “the third one” and “the others”. A person follows that at once, and a program that adds up words does not. This is why “nothing flagged” is never an all-clear.",
  },
];
