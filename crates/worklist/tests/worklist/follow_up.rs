//! Which entries a report gives, and when they fall due.

use radsift_model::Label;
use radsift_worklist::EntryStatus::*;

use crate::*;

/// Each entry of one report, as its step and its finding.
fn entries_of(text: &str) -> Vec<String> {
    let all = entries(&open(&[("p", "2025-01-01", "CT TAP", text)]), FollowUpFilter::All);
    let mut all: Vec<_> =
        all.iter().map(|entry| format!("{}: {}", entry.step, entry.finding)).collect();
    all.sort();
    all
}

#[test]
fn each_step_is_one_entry_and_each_flag_without_one_needs_a_plan() {
    let liver_and_lung = "Findings: 9 mm nodule in the left lung. Indeterminate 18 mm liver lesion.\n\
        Impression: Indeterminate liver lesion and lung nodule.\n";
    let cases: [(String, &[&str]); 10] = [
        (NODULE.into(), &[": lung, 12 mm"]),
        (
            format!("{NODULE}\n{MASS} MRI is advised."),
            &[": lung, 12 mm", "MRI (abdomen): liver, 24 mm"],
        ),
        (format!("{RENAL_MASS} There are metastatic lymph nodes."), &[": kidney, 32 mm"]),
        (
            format!("{RENAL_MASS} Biopsy is advised. There are metastatic lymph nodes."),
            &["biopsy: kidney, 32 mm"],
        ),
        (
            format!(
                "{NODULE} Follow-up is advised.\nImpression: Lung nodule. CT in 3 months is recommended."
            ),
            &["CT (chest) in 3 months: lung, 12 mm"],
        ),
        (
            format!("{NODULE}\nLeft lower lobe pneumonia. A radiograph in 6 weeks is advised."),
            &[": lung, 12 mm", "X-ray (chest) in 6 weeks: lung"],
        ),
        (
            format!("{liver_and_lung}Suggest liver MRI and repeat chest CT in 6 months."),
            &["CT (chest) in 6 months: lung, 9 mm", "MRI (abdomen): liver, 18 mm"],
        ),
        (
            "Findings: A 45 mm aortic aneurysm. Ultrasound in 6 months is advised.".into(),
            &["ultrasound in 6 months: vessel"],
        ),
        ("History: Neutropenia.\nFindings: Invasive pulmonary aspergillosis.".into(), &[]),
        (CLEAR_LUNGS.into(), &[]),
    ];
    for (text, expected) in cases {
        assert_eq!(entries_of(&text), expected, "{text}");
    }
}

#[test]
fn a_step_is_due_at_the_end_of_its_time_by_the_calendar() {
    for (from, advice, due) in [
        ("2025-01-01", "in 6-12 months", "2026-01-01"),
        ("2025-08-31", "in 6 months", "2026-02-28"),
        ("2025-01-01", "in 6 weeks", "2025-02-12"),
        ("2025-01-01", "within 48 hours", "2025-01-03"),
        ("2025-01-01", "in May 2025", "2025-05-31"),
        ("", "in June 2026", "2026-06-30"),
    ] {
        let worklist =
            open(&[("p", from, "CT chest", &format!("{NODULE} CT is recommended {advice}."))]);
        assert_eq!(entry(&worklist, "0").due, Some(day(due)), "{advice}");
    }
}

#[test]
fn a_step_comes_up_four_weeks_ahead_and_is_overdue_the_day_after() {
    let mut worklist =
        open(&[("p", "2025-01-01", "CT chest", &format!("{NODULE} CT in 12 months is advised."))]);
    for (today, expected) in [
        ("2025-12-03", (Upcoming, false)),
        ("2025-12-04", (Upcoming, true)),
        ("2026-01-01", (Upcoming, true)),
        ("2026-01-02", (Overdue, true)),
    ] {
        worklist.set_today(day(today));
        let entry = entry(&worklist, "0");
        assert_eq!((entry.status, entry.to_do), expected, "{today}");
    }
}

#[test]
fn todays_list_has_the_urgent_first_and_then_flags_with_no_plan() {
    let advised = |advice: &str| format!("{NODULE} {advice}");
    let worklist = open(&[
        ("a", "2025-09-10", "CT chest", &advised("CT in 3 months is advised.")),
        ("b", "", "CT chest", &advised("CT in 3 months is advised.")),
        ("c", "2025-03-01", "CT chest", &advised("CT in 3 months is advised.")),
        ("d", "2025-01-01", "CT chest", &advised("CT in 3 months is advised.")),
        ("e", "2025-11-01", "CT chest", NODULE),
        ("f", "2025-11-28", "CT chest", &advised("Urgent referral is advised.")),
        ("g", "2025-11-01", "CT chest", &advised("CT in 6 months is advised.")),
    ]);
    let today = entries(&worklist, FollowUpFilter::Today);
    let patients: String = today.iter().flat_map(|entry| entry.patient.clone()).collect();
    assert_eq!(patients, "fedcba");
}

#[test]
fn a_flag_that_the_reviewer_adds_needs_a_plan_and_one_that_is_rejected_does_not() {
    let mut worklist = open(&[
        ("p", "2025-01-01", "CT abdomen", CLEAR_LIVER),
        ("q", "2025-01-01", "CT chest", NODULE),
    ]);
    decide(
        &mut worklist,
        0,
        LIVER,
        ReviewAction::Mark { sentence: 0, label: Some(Label::Positive) },
    );
    decide(&mut worklist, 1, LUNG, ReviewAction::Reject);
    assert_eq!(["0", "1"].map(|id| entry(&worklist, id).status), [NeedsPlan, Rejected]);
}

#[test]
fn a_step_stays_until_both_its_finding_and_the_advice_are_rejected() {
    let mut worklist = open(&[(
        "p",
        "2025-01-01",
        "CT chest",
        &format!("{NODULE} CT in 3 months is recommended."),
    )]);
    let mut after = |condition, action| {
        decide(&mut worklist, 0, condition, action);
        entry(&worklist, "0").status
    };
    assert_eq!(after(LUNG, ReviewAction::Confirm), Overdue);
    assert_eq!(after(LUNG, ReviewAction::Reject), Overdue);
    assert_eq!(after(condition("advice"), ReviewAction::Reject), Rejected);
}

#[test]
fn the_files_other_columns_are_shown_searched_and_exported() {
    let file = format!(
        "Accession,MRN,Forename,Surname,Phone,Referrer,Exam date,Report\n\
         A,7,Ada,Example,=555 0100,Clinic A,2025-01-01,\"{NODULE}\"\n\
         B,7,Ada,Example,=555 0199,Clinic B,2025-02-01,No fracture of the wrist.\n"
    );
    let worklist = add(open(&[]), &file);
    let found = entry(&worklist, "A");
    assert_eq!(found.name.as_deref(), Some("Ada Example"));
    let details = worklist.entry(&found.entry).unwrap().details;
    let values: Vec<_> = details.iter().map(|detail| &*detail.value).collect();
    assert_eq!(values, ["Ada", "Example", "=555 0199", "Clinic A"]);

    let list = List::FollowUps(FollowUpFilter::All);
    let listing =
        |search: &str| worklist.list(&Query { search: search.to_owned(), ..Query::of(list) });
    assert_eq!(["example 0199", "nobody"].map(|search| listing(search).count()), [1, 0]);
    assert_eq!(find(&worklist, List::Reports(VerdictFilter::All), None, "clinic ada").len(), 2);
    let csv = String::from_utf8(worklist.follow_up_csv(&listing(""))).unwrap();
    assert!(
        csv.contains("release,models,file_Forename") && csv.contains(",'=555 0199,Clinic A"),
        "{csv}"
    );
    assert!(!String::from_utf8(worklist.labels_jsonl()).unwrap().contains("Ada"));
}

#[test]
fn a_message_and_a_resource_give_the_patients_name_and_phone() {
    let message = format!(
        "MSH|^~\\&|||||||ORU^R01\rPID|||7||Example^Ada||19600203||||||555 0100\r\
         OBR|1||A|^CT chest|||20250314\rOBX|1|TX|||{NODULE}\r"
    );
    let patient = json!({"resourceType": "Patient", "id": "7", "birthDate": "1960-02-03",
        "name": [{"given": ["Ada"], "family": "Example"}], "telecom": [{"system": "phone", "value": "555 0100"}]});
    let report = json!({"resourceType": "DiagnosticReport", "id": "A", "subject": {"reference": "Patient/7"},
        "code": {"text": "CT chest"}, "conclusion": NODULE});
    let bundle =
        json!({"resourceType": "Bundle", "entry": [{"resource": patient}, {"resource": report}]});
    for file in [message, bundle.to_string()] {
        let worklist = open_files(&[("feed", file.as_bytes())], "");
        let details = worklist.entry(&entry(&worklist, "A").entry).unwrap().details;
        let values: Vec<_> = details.iter().map(|detail| &*detail.value).collect();
        assert_eq!(values, ["Ada Example", "1960-02-03", "555 0100"]);
    }
}
