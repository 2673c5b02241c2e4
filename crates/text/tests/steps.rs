//! How advice is read as steps.

use radsift_text::{Document, Lexicon, Step};

fn steps(text: &str) -> Vec<Step> {
    Document::read(text, Lexicon::shipped()).unwrap().steps
}

/// The steps as "Ct/Mri 91, Biopsy", with each one's last day.
fn outline(text: &str) -> String {
    let one = |step: &Step| {
        let actions: Vec<String> =
            step.actions.iter().map(|action| format!("{action:?}")).collect();
        actions.join("/") + &step.days.map(|days| format!(" {days}")).unwrap_or_default()
    };
    Vec::from_iter(steps(text).iter().map(one)).join(", ")
}

#[test]
fn each_step_has_its_own_actions_and_interval() {
    for (text, expected) in [
        ("Liver MRI now and follow-up CT in 6 months are advised.", "Mri, Ct 183"),
        ("Recommend MRI, as the lesion has doubled in 6 months.", "Mri"),
        ("Recommend CT at 6-12 months and again at 18-24 months if unchanged.", "Ct 365, Ct 731"),
        ("Repeat CT in 3/12.", "Ct 91"),
        ("MRI is needed within 48 hours.", "Mri 2"),
        ("Repeat HRCT after 2 weeks of treatment.", "Ct 14"),
        ("Consider CT at 3 months, PET/CT, or tissue sampling.", "Ct/Pet/Biopsy 91"),
        ("PET and a surgical opinion are recommended within 2 weeks.", "Pet 14, Referral 14"),
        ("MRI, or CT if MRI is not tolerated, should be performed within 4 weeks.", "Ct/Mri 28"),
        ("The lesion needs characterising; suggest ultrasound.", "Ultrasound"),
        ("We suggest that he return for CT in half a year.", "Ct 183"),
        ("A cardiac MRI would make sense.", "Mri"),
        ("Before surgery it is worth doing a PET.", "Pet"),
        ("A repeat scan can be dispensed with.", ""),
        ("Suggest CT-guided biopsy.", "Biopsy"),
        (
            "Findings: A lung nodule, CT in 3 months is advised.\nImpression: Follow-up is advised.",
            "Ct 91",
        ),
        ("Cross-sectional imaging is advised.", "Ct/Mri"),
        ("CT chest\nFindings: A lung nodule. Suggest rescan in 6 weeks.", "Ct 42"),
        ("Impression: Cord compression. Staging CT within 48 hours please.", "Ct 2"),
        ("MRCP is recommended and, if a stone is confirmed, ERCP.", "Mri, Endoscopy"),
        ("MRI of the liver is needed, with onward referral to the MDT.", "Mri, Referral"),
        ("Control CT is recommended at the 6th month.", "Ct 183"),
        ("A liver mass. Refer to oncology.", "Referral"),
        ("A liver mass. Refer urgently to the upper GI team.", "Referral"),
        ("A liver mass. Discuss at the MDT.", "Referral"),
        ("A liver mass. Refer to the table, or to an MRI textbook.", ""),
        ("A liver mass, discussed with oncology.", ""),
        ("A liver mass. Book MRI.", "Mri"),
        ("A liver mass. Do an MRI.", "Mri"),
        ("A liver mass. Proceed with PET-CT.", "Pet"),
        ("A liver mass. Escalate to the HPB team.", "Referral"),
        ("The contrast proceeds to the rectum on CT.", ""),
        ("A liver mass. Stage with CT of the chest.", "Ct"),
        ("A liver mass. Refer on the fast pathway.", "Referral"),
        ("Continue annual screening CT.", ""),
        ("It should be evaluated with the laboratory data.", ""),
    ] {
        assert_eq!(outline(text), expected, "{text}");
    }
}

/// Checks sentences that close the impression of an ultrasound report.
fn assert_closing(cases: &[(&str, &str)]) {
    for (closing, expected) in cases {
        let text = format!(
            "US abdomen\nFindings: A 24 mm liver lesion.\nImpression: A liver lesion. {closing}"
        );
        assert_eq!(outline(&text), *expected, "{closing}");
    }
}

#[test]
fn a_denial_in_another_clause_waives_nothing() {
    assert_closing(&[
        ("MRI is recommended as this was not seen on the CT.", "Mri"),
        ("MRI is advised since the lesion is not visible on ultrasound.", "Mri"),
        ("Recommend biopsy as the PET was negative.", "Biopsy"),
        ("Suggest MRI after the acute symptoms have resolved.", "Mri"),
        ("Follow-up CT in 6 weeks to ensure it has cleared.", "Ct 42"),
        ("Biopsy is needed before malignancy can be excluded.", "Biopsy"),
        ("In the absence of contraindications, recommend MRI.", "Mri"),
        ("If there is no known malignancy recommend MRI.", "Mri"),
        ("MRI is contraindicated, so CT is advised.", "Ct"),
        ("MRI would add little.", ""),
    ]);
}

#[test]
fn a_study_that_is_only_mentioned_is_no_step() {
    assert_closing(&[
        ("Please see separately dictated CT of the chest.", ""),
        ("Refer to dedicated CT chest report for details.", ""),
        ("Please refer to separately reported MRI of the pelvis.", ""),
        ("CT of the chest will be reported separately.", ""),
        ("See MRI for details.", ""),
        ("See the separate CT report; MRI is advised.", "Mri"),
        ("Histology is pending.", ""),
        ("Recommend MRI pending renal function.", "Mri"),
        ("Recommend MRI depending on the biopsy results.", "Mri"),
        ("Recommend MRI to characterise the lesion seen on CT.", "Mri"),
        ("Recommend MRI, since CT was inconclusive.", "Mri"),
        ("MRI is advised given the PET findings.", "Mri"),
        ("Recommend CT for biopsy planning.", "Ct"),
        ("It would be better seen on MRI.", "Mri"),
        ("For this MRI is recommended.", "Mri"),
        ("A biopsy clip is in place.", ""),
        ("The pacemaker is MRI conditional.", ""),
        ("Findings communicated to oncology.", ""),
        ("Images sent to neurosurgery.", ""),
    ]);
}

#[test]
fn a_command_a_call_for_attention_and_a_study_that_can_wait_are_steps() {
    assert_closing(&[
        ("Call the surgeons.", "Referral"),
        ("Review at MDT.", "Referral"),
        ("Hepatology to review.", "Referral"),
        ("On review at MDT the lesion is unchanged.", ""),
        ("Recommend attention on follow-up imaging.", "FollowUp"),
        ("Attention to this on the next CT.", "Ct"),
        ("It was brought to the attention of the surgeon.", ""),
        ("Routine outpatient MRI is recommended.", "Mri"),
        ("Recommend routine screening mammography and liver MRI.", "Mri"),
        ("Routine follow-up is recommended.", ""),
    ]);
    assert_eq!(outline("A benign liver cyst. Routine ultrasound is advised."), "");
    assert_eq!(outline("A 9 mm lung nodule. Follow-up per Fleischner guidelines."), "FollowUp");
}

#[test]
fn every_wait_of_a_list_is_a_step_and_a_later_sentence_may_give_one() {
    assert_closing(&[
        ("CT is advised at 3, 9, and 24 months.", "Ct 91, Ct 274, Ct 731"),
        ("CT is advised at 1, 2 and 4 years.", "Ct 365, Ct 731, Ct 1461"),
        ("CT is advised at 3-6 and 18-24 months.", "Ct 183, Ct 731"),
        ("CT is advised no later than 3 months from now.", "Ct 91"),
        ("CT is advised. This should be done in 3 months.", "Ct 91"),
        ("CT is advised. The suggested interval is 3 months.", "Ct 91"),
        ("Recommendation: CT of the liver. Timeframe: 3 months.", "Ct 91"),
        ("CT in 3 months is advised. If stable, again in 12 months.", "Ct 91, FollowUp 365"),
        ("Unchanged again at 24 months.", ""),
        ("The scan interval is 6 months.", ""),
    ]);
}

#[test]
fn a_step_keeps_its_condition_its_month_and_its_urgency() {
    let text = "If symptoms persist, consider MRI.";
    assert_eq!(steps(text)[0].condition.unwrap().of(text), "If symptoms persist");

    let chain = steps("Suggest CT at 3 months and, if stable, again at 12 months.");
    assert_eq!(Vec::from_iter(chain.iter().map(|step| step.condition.is_some())), [false, true]);

    let dated = &steps("A further CT is suggested in March 2028 to complete five years.")[0];
    assert_eq!(
        (dated.month.map(|month| (month.year, month.month)), dated.days),
        (Some((2028, 3)), None)
    );

    assert!(steps("Urgent CT is advised.")[0].urgent);
    assert!(!steps("Non-urgent CT is advised.")[0].urgent);
}

#[test]
fn a_step_belongs_to_the_finding_that_it_is_for() {
    let text = "Impression:\n1. A 9 mm lung nodule. CT in 3 months.\n2. A 41 mm aortic aneurysm. Ultrasound in 12 months.";
    let document = Document::read(text, Lexicon::shipped()).unwrap();
    let size = |step: &Step| document.findings[step.finding.unwrap()].size.unwrap().mm;
    assert_eq!(Vec::from_iter(document.steps.iter().map(size)), [9.0, 41.0]);
}

#[test]
fn advice_below_a_list_or_under_a_label_is_not_for_whatever_came_last() {
    for (text, expected) in [
        (
            "Impression:\n* A 26 mm liver lesion.\n* A 31 mm simple renal cyst.\n\nSuggest MRI of the abdomen.",
            Some(26.0),
        ),
        (
            "Impression:\n* A 52 mm lung mass.\n* A small pleural effusion.\n\nBiopsy is advised.",
            None,
        ),
        (
            "Impression:\n* A 52 mm lung mass.\n* A 41 mm aortic aneurysm. Referral is advised.",
            Some(41.0),
        ),
        (
            "Findings:\nLiver: A 17 mm lesion.\nPancreas: A 12 mm cyst.\nRecommendations:\nLiver: MRI now.\nPancreas: MRCP in 2 years.",
            Some(12.0),
        ),
    ] {
        let document = Document::read(text, Lexicon::shipped()).unwrap();
        let finding = document.steps.last().unwrap().finding;
        assert_eq!(finding.map(|id| document.findings[id].size.unwrap().mm), expected, "{text}");
    }
}
