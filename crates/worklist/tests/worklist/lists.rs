use radsift_text::FactKind;
use radsift_worklist::Alert::{self, *};

use crate::*;

const GERMAN: &str = "Befund: Die Leber ist nicht vergrößert und zeigt keine fokale Läsion. Kein Nachweis von freier Flüssigkeit.";

fn alerts(worklist: &Worklist) -> Vec<Option<Alert>> {
    worklist.detail(0, LUNG).timeline.iter().map(|row| row.statuses[LUNG].alert).collect()
}

#[test]
fn the_most_urgent_come_first() {
    let growing = "Findings: The suspicious lung nodule has increased in size to 20 mm.";
    let advised = format!("{NODULE} CT in 3 months is recommended.");
    let mut worklist = open(&[
        ("a", "2025-11-01", "CT chest", CLEAR_LUNGS),
        ("b", "2025-01-01", "CT chest", NODULE),
        ("c", "2025-11-01", "US abdomen", GERMAN),
        ("b", "2025-06-01", "CT chest", NODULE),
        ("d", "2025-01-01", "CT chest", &advised),
        ("b", "2025-03-01", "CT chest", growing),
        ("e", "2025-02-01", "MRI liver", MASS),
        ("f", "2025-04-01", "MRI liver", MASS),
        ("g", "", "MRI liver", MASS),
    ]);
    decide(&mut worklist, 1, LUNG, ReviewAction::Confirm);
    decide(&mut worklist, 4, LUNG, ReviewAction::Confirm);
    decide(&mut worklist, 4, condition("advice"), ReviewAction::Confirm);
    assert_eq!(ids(&reports(&worklist, VerdictFilter::All)), [8, 7, 6, 5, 4, 3, 2, 1, 0]);
    assert_eq!(ids(&reports(&worklist, VerdictFilter::ToReview)), [8, 7, 6, 5, 3, 2]);
    assert_eq!(ids(&reports(&worklist, VerdictFilter::NotAssessed)), [2]);
    assert_eq!(ids(&reports(&worklist, VerdictFilter::NotFlagged)), [0]);
    assert_eq!(
        ids(&find(&worklist, List::Reports(VerdictFilter::NewAlerts), Some(LUNG), "")),
        [4, 1]
    );
    assert_eq!(
        ids(&find(&worklist, List::Patients(VerdictFilter::All), None, "")),
        [8, 7, 6, 5, 4, 2, 0]
    );
}

#[test]
fn a_flag_is_a_repeat_only_after_an_earlier_one_that_stands() {
    let mut worklist = open(&[
        ("p", "", "CT chest", NODULE),
        ("p", "2025-01-01", "CT chest", NODULE),
        ("p", "2025-02-01", "XR chest", CLEAR_LUNGS),
        ("p", "2025-03-01", "CT chest", NODULE),
        ("p", "2025-04-01", "CT chest", CLEAR_LUNGS),
        ("p", "2025-05-01", "CT chest", NODULE),
    ]);
    assert_eq!(
        alerts(&worklist),
        [Some(First), None, Some(Repeat), None, Some(Again), Some(First)]
    );
    decide(&mut worklist, 1, LUNG, ReviewAction::Reject);
    assert_eq!(alerts(&worklist)[..3], [None, None, Some(First)]);
}

#[test]
fn a_new_site_and_new_advice_are_never_repeats() {
    let kidney = format!("{RENAL_MASS} MRI is advised.");
    let worklist = open(&[
        ("p", "2025-01-01", "CT abdomen", &kidney),
        ("p", "2025-02-01", "CT head", "Findings: The brain is normal."),
        ("p", "2025-03-01", "CT abdomen", &kidney),
        ("p", "2025-04-01", "CT abdomen", "Findings: A pancreatic mass, suspicious for carcinoma."),
    ]);
    let elsewhere = condition("elsewhere");
    let status = |id| row(&worklist, id).statuses.remove(elsewhere);
    assert_eq!(
        [0, 1, 2, 3].map(|id| status(id).alert),
        [Some(First), None, Some(Repeat), Some(First)]
    );
    assert_eq!([0, 3].map(|id| status(id).findings.remove(0).sites), [["kidney"], ["pancreas"]]);
    assert_eq!(row(&worklist, 0).condition, elsewhere);
    let new = List::Reports(VerdictFilter::NewAlerts);
    assert_eq!(ids(&find(&worklist, new, Some(condition("advice")), "")), [2, 0]);
}

#[test]
fn the_exam_column_counts_towards_coverage() {
    let worklist =
        open(&[("p", "", "", "No abnormality."), ("q", "", "USS abdo", "No abnormality.")]);
    assert_eq!(
        ids(&find(&worklist, List::Reports(VerdictFilter::NotFlagged), Some(LIVER), "")),
        [1]
    );
}

#[test]
fn a_patient_stays_flagged_after_a_clear_report() {
    let worklist = open(&[
        ("p", "2025-01-01", "MRI liver", MASS),
        ("p", "2025-02-01", "US liver", CLEAR_LIVER),
    ]);
    let [patient] = &find(&worklist, List::Patients(VerdictFilter::All), None, "")[..] else {
        panic!()
    };
    assert_eq!(patient.statuses[LIVER].alert, Some(First));
    assert_eq!(
        patient.counts.as_ref().map(|counts| (counts.reports, counts.to_review)),
        Some((2, 1))
    );
    assert_eq!(find(&worklist, List::Patients(VerdictFilter::NotFlagged), None, ""), []);
}

#[test]
fn the_size_is_the_flagged_lesions_and_not_a_larger_cysts() {
    let worklist = open(&[(
        "p",
        "",
        "MRI liver",
        &format!("{MASS} A 50 mm simple cyst in segment II is benign."),
    )]);
    assert_eq!(
        row(&worklist, 0).statuses[LIVER].facts,
        [FactKind::Size { mm: 24.0, from_mm: None }]
    );
}

#[test]
fn search_wants_every_word_in_any_field_and_case() {
    let worklist = open(&[
        ("Ünal-7", "2025-01-01", "MRI liver", MASS),
        ("00417", "2025-03-14", "CT chest", NODULE),
    ]);
    let cases: [(&str, &[usize]); 6] = [
        ("00417", &[1]),
        ("SUSPICIOUS", &[1, 0]),
        (" mri  carcinoma", &[0]),
        ("ünal", &[0]),
        ("2025-03", &[1]),
        ("mri nodule", &[]),
    ];
    for (search, expected) in cases {
        assert_eq!(
            ids(&find(&worklist, List::Reports(VerdictFilter::All), None, search)),
            expected,
            "{search}"
        );
    }
}

#[test]
fn surveillance_counts_each_patient_in_the_month_of_the_first_flag() {
    let mut worklist = open(&[
        ("a", "2024-12-31", "CT chest", NODULE),
        ("a", "2025-02-01", "CT chest", NODULE),
        ("a", "2025-02-02", "CT chest", NODULE),
        ("b", "2025-02-28", "CT chest", CLEAR_LUNGS),
        ("c", "", "CT chest", NODULE),
        ("d", "1925-02-01", "CT chest", NODULE),
        ("e", "2125-02-01", "CT chest", NODULE),
    ]);
    let surveillance = worklist.surveillance();
    let lung = &surveillance.series[LUNG];
    assert_eq!(surveillance.months, ["2024-12", "2025-01", "2025-02"]);
    assert_eq!(
        (&lung.flagged[..], &lung.assessed[..], lung.undated, lung.outside),
        (&[1, 0, 0][..], &[1, 0, 2][..], 1, 2)
    );
    decide(&mut worklist, 0, LUNG, ReviewAction::Reject);
    decide(&mut worklist, 3, LUNG, ReviewAction::Reject);
    assert_eq!(worklist.surveillance().series[LUNG].flagged, [0, 0, 2]);
}

#[test]
fn the_sample_depends_on_the_salt_and_estimates_from_its_unbroken_start() {
    let mut lines = vec![("", "", "US liver", CLEAR_LIVER); 110];
    lines.push(("", "", "MRI liver", MASS));
    let sample =
        |worklist: &Worklist, size| ids(&find(worklist, List::Sample(size), Some(LIVER), ""));
    let mut worklist = open(&lines);
    let drawn = sample(&worklist, 500);
    assert_eq!((drawn.len(), drawn.contains(&110)), (110, false));
    assert_eq!(sample(&open(&lines), 10), drawn[..10]);
    assert_ne!(sample(&open_salted(&lines, "other"), 10), drawn[..10]);

    for (at, &id) in drawn.iter().enumerate().take(15).filter(|(at, _)| *at != 10) {
        decide(
            &mut worklist,
            id,
            LIVER,
            if at % 12 == 0 { ReviewAction::Reject } else { ReviewAction::Confirm },
        );
    }
    let estimate = worklist.estimate_misses(LIVER);
    assert_eq!((estimate.unflagged, estimate.reviewed, estimate.missed), (110, 10, 1));
    // Wilson's interval for 1 of 10 is 1.79% to 40.42%.
    assert_eq!(estimate.rate.map(|rate| (rate * 1e4).round()), [1000.0, 179.0, 4042.0]);
    assert_eq!(estimate.misses, [11, 2, 42]);
    assert_eq!(sample(&worklist, 500), drawn);
}

#[test]
fn further_reports_take_nothing_from_a_finished_check() {
    let rows = |ids: std::ops::Range<u32>| {
        "id,mrn,text\n".to_owned()
            + &ids.map(|id| format!("{id},p{id},{CLEAR_LIVER}\n")).collect::<String>()
    };
    let mut worklist = add(open(&[]), &rows(0..100));
    let sample = ids(&find(&worklist, List::Sample(20), Some(LIVER), ""));
    let mut stored: Vec<_> = sample
        .iter()
        .map(|&id| decide(&mut worklist, id, LIVER, ReviewAction::Confirm).after)
        .collect();
    stored.extend(worklist.note_sampled(LIVER));

    let mut reloaded = add(open(&[]), &rows(0..150));
    reloaded.apply(&stored);
    for worklist in [add(worklist, &rows(100..150)), reloaded] {
        let estimate = worklist.estimate_misses(LIVER);
        assert_eq!(
            (estimate.unflagged, estimate.reviewed, estimate.newcomers > 0),
            (150, 20, true)
        );
        let listed = ids(&find(&worklist, List::Sample(20), Some(LIVER), ""));
        assert!(sample.iter().all(|id| listed.contains(id)));
    }
}
