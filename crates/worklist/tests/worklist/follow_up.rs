use radsift_model::Label;
use radsift_text::StepAction;
use radsift_worklist::FollowUpState::{self, *};
use radsift_worklist::{FollowUp, FollowUpFilter};

use crate::*;

fn entries(worklist: &Worklist, filter: FollowUpFilter) -> Vec<FollowUp> {
    find(worklist, List::FollowUps(filter), None, "")
        .into_iter()
        .map(|row| row.follow_up.unwrap())
        .collect()
}

/// Where `advice`, given on a chest CT of 1 January, stands after one more report.
fn state_after(advice: &str, later: Line) -> FollowUpState {
    let worklist = open(&[("p", "2025-01-01", "CT chest", &format!("{NODULE} {advice}")), later]);
    let [entry] = &entries(&worklist, FollowUpFilter::All)[..] else {
        panic!("not one entry for {advice}")
    };
    entry.state
}

#[test]
fn only_the_advised_study_near_or_after_the_date_closes_an_entry() {
    let cases = [
        (("p", "2025-07-01", "CT chest", CLEAR_LUNGS), Closed),
        (("p", "2025-11-20", "CT THORAX W CONTRAST", NODULE), Closed),
        (("p", "2025-07-01", "CT_CHEST_ABDOMEN_PELVIS", CLEAR_LUNGS), Closed),
        (("p", "2025-07-01", "", "CT chest\nFindings: The lungs are clear."), Closed),
        (("p", "2025-05-25", "CT chest", CLEAR_LUNGS), Closed),
        (("p", "2025-05-10", "CT chest", CLEAR_LUNGS), Overdue),
        (("p", "2025-01-02", "XR chest", CLEAR_LUNGS), Overdue),
        (("p", "2025-01-02", "CT chest", CLEAR_LUNGS), Overdue),
        (("p", "2025-07-01", "XR chest", CLEAR_LUNGS), Overdue),
        (("p", "2025-07-01", "CT head", "Findings: No haemorrhage."), Overdue),
        (
            (
                "p",
                "2025-07-01",
                "CT abdomen",
                "Findings: The lung bases are clear. The liver is normal.",
            ),
            Overdue,
        ),
        (("p", "2025-07-01", "CT chest", "The patient did not attend."), Overdue),
        (("p", "2025-07-01", "", CLEAR_LUNGS), Overdue),
        (("p", "2024-07-01", "CT chest", CLEAR_LUNGS), Overdue),
        (("p", "", "CT chest", CLEAR_LUNGS), Overdue),
        (("q", "2025-07-01", "CT chest", CLEAR_LUNGS), Overdue),
    ];
    for (later, expected) in cases {
        assert_eq!(
            state_after("Follow-up CT in 6 months is recommended.", later),
            expected,
            "{later:?}"
        );
    }
}

#[test]
fn advice_with_no_interval_is_due_until_a_fitting_study_comes() {
    let cases = [
        ("PET-CT is recommended.", ("p", "2025-01-02", "PET-CT chest", NODULE), Closed),
        ("MRI is recommended.", ("p", "2025-03-01", "CT chest", NODULE), NoInterval),
        ("Follow-up CT is recommended.", ("p", "2025-01-02", "CT chest", NODULE), NoInterval),
        ("Follow-up CT is recommended.", ("p", "2025-03-01", "CT chest", NODULE), Closed),
        ("Follow-up imaging is recommended.", ("p", "2025-03-01", "XR chest", NODULE), NoInterval),
        ("Follow-up imaging is recommended.", ("p", "2025-03-01", "CT chest", NODULE), Closed),
    ];
    for (advice, later, expected) in cases {
        assert_eq!(state_after(advice, later), expected, "{advice} {later:?}");
    }
}

#[test]
fn a_study_advised_within_a_time_closes_on_any_later_day() {
    let later = ("p", "2025-01-03", "PET-CT chest", NODULE);
    assert_eq!(state_after("PET-CT within 4 weeks is recommended.", later), Closed);
}

#[test]
fn a_range_can_close_from_its_start_and_falls_due_at_its_end() {
    let advice = "CT in 6-12 months is recommended.";
    assert_eq!(state_after(advice, ("p", "2025-07-01", "CT chest", CLEAR_LUNGS)), Closed);
    let mut worklist = open(&[("p", "2025-01-01", "CT chest", &format!("{NODULE} {advice}"))]);
    let [entry] = &entries(&worklist, FollowUpFilter::Upcoming)[..] else { panic!() };
    assert_eq!((entry.due, entry.days_late), (Date::new(2026, 1, 1), Some(-31)));

    worklist.set_today(Date::new(2026, 1, 1).unwrap());
    assert_eq!(worklist.overview().counts.due, 0);
    worklist.set_today(Date::new(2026, 1, 2).unwrap());
    assert_eq!(entries(&worklist, FollowUpFilter::Due)[0].days_late, Some(1));
}

#[test]
fn reports_with_no_date_or_patient_stay_due() {
    let text = format!("{NODULE} CT in 3 months is recommended.");
    let worklist = open(&[
        ("p", "", "CT chest", &text),
        ("p", "2025-07-01", "CT chest", CLEAR_LUNGS),
        ("NULL", "2025-01-01", "CT chest", &text),
        ("NULL", "2025-07-01", "CT chest", CLEAR_LUNGS),
    ]);
    let states: Vec<_> =
        entries(&worklist, FollowUpFilter::Due).iter().map(|entry| entry.state).collect();
    assert_eq!(states, [Overdue, Undated]);
}

#[test]
fn repeated_advice_is_one_entry() {
    let twice = format!(
        "{NODULE} Follow-up is advised.\nImpression: Lung nodule. CT in 3 months is recommended."
    );
    let worklist = open(&[("p", "2025-01-01", "CT chest", &twice)]);
    let [entry] = &entries(&worklist, FollowUpFilter::All)[..] else { panic!() };
    assert_eq!(entry.step.days, Some(91));
}

#[test]
fn no_study_closes_a_biopsy() {
    assert_eq!(
        state_after("Biopsy is recommended.", ("p", "2025-03-01", "CT chest", NODULE)),
        NoInterval
    );
}

#[test]
fn a_named_month_falls_due_at_its_end() {
    let advice = "CT in June 2025 is recommended.";
    let worklist = open(&[("p", "2025-01-01", "CT chest", &format!("{NODULE} {advice}"))]);
    assert_eq!(entries(&worklist, FollowUpFilter::Due)[0].due, Date::new(2025, 6, 30));
    assert_eq!(state_after(advice, ("p", "2025-02-01", "CT chest", CLEAR_LUNGS)), Overdue);
    assert_eq!(state_after(advice, ("p", "2025-06-01", "CT chest", CLEAR_LUNGS)), Closed);
}

/// Each entry's first action and its condition, in the report's order.
fn owners(worklist: &Worklist) -> Vec<(StepAction, usize)> {
    let mut all = entries(worklist, FollowUpFilter::All);
    all.sort_by_key(|entry| entry.position);
    all.iter().map(|entry| (entry.step.actions.iter().next().unwrap(), entry.condition)).collect()
}

#[test]
fn each_step_is_one_entry_under_its_findings_condition_or_else_under_advice() {
    let text = format!(
        "{NODULE} CT in 3 months is advised.\n{MASS} MRI is advised.\n{RENAL_MASS} Biopsy is advised.\n\
         There is a 45 mm aortic aneurysm. Ultrasound in 6 months is advised."
    );
    assert_eq!(
        owners(&open(&[("p", "2025-01-01", "CT TAP", &text)])),
        [
            (StepAction::Ct, LUNG),
            (StepAction::Mri, LIVER),
            (StepAction::Biopsy, condition("elsewhere")),
            (StepAction::Ultrasound, condition("advice")),
        ]
    );
}

#[test]
fn a_study_of_another_organ_in_the_region_closes_nothing() {
    let text = format!("{RENAL_MASS} MRI is advised.");
    for (exam, expected) in
        [("MRI liver", NoInterval), ("MRI kidneys", Closed), ("MRI abdomen", Closed)]
    {
        let later = ("p", "2025-02-01", exam, "Findings: No abnormality.");
        let worklist = open(&[("p", "2025-01-01", "CT abdomen", &text), later]);
        assert_eq!(entries(&worklist, FollowUpFilter::All)[0].state, expected, "{exam}");
    }
}

#[test]
fn a_mammogram_closes_what_a_chest_study_asked_for() {
    let worklist = open(&[
        (
            "p",
            "2025-01-01",
            "CT chest",
            "Findings: A 20 mm left breast mass. Mammography is advised.",
        ),
        ("p", "2025-01-20", "Mammogram", "Findings: A simple cyst in the left breast."),
    ]);
    assert_eq!(entries(&worklist, FollowUpFilter::All)[0].state, Closed);
}

#[test]
fn a_step_follows_its_finding_to_a_flag_that_the_reviewer_adds() {
    let text = format!("{RENAL_MASS} MRI is advised.");
    let mut worklist = open(&[("p", "2025-01-01", "CT abdomen", &text)]);
    decide(&mut worklist, 0, LIVER, Action::Mark { sentence: 0, label: Some(Label::Positive) });
    assert_eq!(owners(&worklist), [(StepAction::Mri, LIVER)]);
}

#[test]
fn a_step_stays_due_until_both_its_finding_and_the_advice_are_rejected() {
    let text = format!("{NODULE} CT in 3 months is recommended.");
    let mut worklist = open(&[("p", "2025-01-01", "CT chest", &text)]);
    let list = List::FollowUps(FollowUpFilter::Due);
    let listing = worklist.list(&Query { list, condition: None, search: String::new() });
    let mut after = |condition, action| {
        decide(&mut worklist, 0, condition, action);
        let entry = worklist.rows(&listing, 0..1).remove(0).follow_up.unwrap();
        (entry.state, entry.condition)
    };
    assert_eq!(after(LUNG, Action::Confirm), (Overdue, LUNG));
    assert_eq!(after(LUNG, Action::Reject), (Overdue, condition("advice")));
    assert_eq!(after(condition("advice"), Action::Reject), (Rejected, LUNG));
}
