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
fn repeated_advice_is_one_entry_and_a_biopsy_is_none() {
    let twice = format!(
        "{NODULE} Follow-up is advised.\nImpression: Lung nodule. CT in 3 months is recommended."
    );
    let worklist = open(&[
        ("p", "2025-01-01", "CT chest", &twice),
        ("q", "2025-01-01", "CT chest", &format!("{NODULE} Biopsy is recommended.")),
    ]);
    let [entry] = &entries(&worklist, FollowUpFilter::All)[..] else { panic!() };
    assert_eq!(entry.advice.to_days, Some(91));
}

#[test]
fn a_flag_takes_loose_advice_but_not_another_organs() {
    let loose =
        format!("{NODULE} The heart is normal.\nRecommendation: CT in 3 months is advised.");
    let other = format!("{NODULE} Ultrasound of the thyroid is recommended.");
    let worklist =
        open(&[("p", "2025-01-01", "CT chest", &loose), ("q", "2025-01-01", "CT chest", &other)]);
    assert_eq!(ids(&find(&worklist, List::FollowUps(FollowUpFilter::All), None, "")), [0]);
}

#[test]
fn confirming_keeps_an_entry_due_and_rejecting_sets_it_aside() {
    let mut worklist = open(&[(
        "p",
        "2025-01-01",
        "CT chest",
        &format!("{NODULE} CT in 3 months is recommended."),
    )]);
    decide(&mut worklist, 0, LUNG, Action::Confirm);
    assert_eq!(entries(&worklist, FollowUpFilter::Due).len(), 1);
    decide(&mut worklist, 0, LUNG, Action::Reject);
    assert_eq!(entries(&worklist, FollowUpFilter::Due), []);
    assert_eq!(entries(&worklist, FollowUpFilter::All)[0].state, Rejected);
}
