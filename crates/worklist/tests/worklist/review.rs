use radsift_formats::{Options, Report, read_all};
use radsift_model::{Label, Verdict};
use radsift_text::{FactKind, Span, StockText};
use radsift_worklist::{Review, StoredDecision};

use crate::*;

const MISSED: &str = "Findings: Café 🙂 noted. No focal liver lesion. The 17 mm thing is odd.";

fn mark(sentence: usize, label: Option<Label>) -> ReviewAction {
    ReviewAction::Mark { sentence, label }
}

fn exported(worklist: &Worklist) -> Vec<Report> {
    let options = Options { conditions: vec!["liver".into(), "lung".into()], ..Options::default() };
    read_all(&[Input {
        name: "labels.jsonl".into(),
        source: &worklist.labels_jsonl()[..],
        options,
    }])
    .reports
}

#[test]
fn marking_a_reason_adds_the_flag_and_unmarking_the_last_takes_it_away() {
    let mut worklist = open(&[("p", "2025-01-01", "US liver", MISSED)]);
    worklist.decide(0, LIVER, mark(2, Some(Label::Positive)));
    worklist.decide(0, LIVER, ReviewAction::Confirm);
    let status = &row(&worklist, 0).statuses[LIVER];
    assert_eq!((status.verdict, status.review), (Verdict::Flagged, Some(Review::Added)));
    assert_eq!(status.facts, [FactKind::Size { mm: 17.0, from_mm: None }]);
    assert_eq!(
        worklist.detail(0, LIVER).labels,
        [None, Some(Label::Negative), Some(Label::Positive)]
    );

    worklist.decide(0, LIVER, mark(2, None));
    assert_eq!(row(&worklist, 0).statuses[LIVER].verdict, Verdict::NotFlagged);
}

#[test]
fn unmarking_a_sentence_takes_its_size_away() {
    let text = format!("{MASS} A second 40 mm liver mass is suspicious for metastasis.");
    let mut worklist = open(&[("p", "2025-01-01", "MRI liver", &text)]);
    let size = |worklist: &Worklist| row(worklist, 0).statuses[LIVER].facts[0].clone();
    assert_eq!(size(&worklist), FactKind::Size { mm: 40.0, from_mm: None });
    worklist.decide(0, LIVER, mark(1, None));
    assert_eq!(size(&worklist), FactKind::Size { mm: 24.0, from_mm: None });
}

#[test]
fn a_sites_stock_text_is_set_aside_and_is_no_sentence_to_mark() {
    let footer = "There is a suspicious liver mass on our teaching poster.";
    let file =
        file_of(&[("p", "", "US liver", &format!("Café is shut.\n{footer}\n{CLEAR_LIVER}"))]);
    let reports = radsift_formats::read_all(&[Input::new("export.jsonl", file.as_bytes())]).reports;
    let screener = Screener::new(bundled()).unwrap().without(StockText::new(footer).unwrap());
    let detail = Loading::of_reports(reports, Rc::new(screener))
        .finish(None, &[], today())
        .0
        .detail(0, LIVER);
    assert_eq!(detail.row.statuses[LIVER].verdict, Verdict::NotFlagged);
    assert_eq!(detail.set_aside, [Span { start: 14, end: 14 + footer.len() as u32 }]);
    assert!(detail.sentences.iter().all(|sentence| !sentence.overlaps(detail.set_aside[0])));
}

#[test]
fn restoring_a_flag_brings_the_evidence_back() {
    let mut worklist = open(&[("p", "2025-01-01", "MRI liver", MASS)]);
    worklist.decide(0, LIVER, ReviewAction::Reject);
    assert_eq!(worklist.detail(0, LIVER).labels, [None]);
    worklist.decide(0, LIVER, ReviewAction::Reject);
    assert_eq!(worklist.detail(0, LIVER).labels, [Some(Label::Positive)]);
}

#[test]
fn labels_hold_only_what_was_reviewed_and_read_back_as_marked() {
    let mut worklist = open(&[
        ("p", "2025-01-01", "US liver", MISSED),
        ("q", "2025-01-01", "MRI liver", MASS),
        ("r", "2025-01-01", "US liver", CLEAR_LIVER),
        ("s", "2025-01-01", "MRI liver", MASS),
    ]);
    decide(&mut worklist, 0, LIVER, mark(2, Some(Label::Positive)));
    decide(&mut worklist, 1, LIVER, ReviewAction::Reject);
    decide(&mut worklist, 2, LIVER, ReviewAction::Reject);
    let [marked, rejected, added] = &exported(&worklist)[..] else { panic!() };
    assert_eq!(marked.labels, [("liver".to_owned(), true)].into());
    let reason = marked.evidence.iter().find(|evidence| evidence.label == Label::Positive).unwrap();
    assert_eq!(reason.span.of(&marked.text), "The 17 mm thing is odd.");
    assert_eq!((rejected.labels["liver"], rejected.evidence.len()), (false, 0));
    assert_eq!((added.labels["liver"], added.evidence.len()), (true, 0));
}

#[test]
fn results_keep_the_models_verdict_beside_the_review() {
    let mut worklist =
        open(&[("=1+1", "2025-01-01", "MRI liver", MASS), ("q", "2025-01-01", "CT chest", NODULE)]);
    decide(&mut worklist, 0, LIVER, ReviewAction::Reject);
    let csv = String::from_utf8(worklist.results_csv(None)).unwrap();
    let [header, first, second] = csv.lines().collect::<Vec<_>>()[..] else { panic!() };
    assert!(header.contains("liver_review,liver_final,liver_alert,liver_follow_up,liver_due"));
    assert!(
        first.starts_with("0,'=1+1,2025-01-01,MRI liver,,flagged,")
            && first.contains(",rejected,not_flagged,,rejected,")
    );
    assert!(second.contains(",,flagged,first,needs_plan,"));

    let listing = worklist.list(&Query::of(List::Reports(VerdictFilter::Flagged)));
    assert_eq!(
        String::from_utf8(worklist.results_csv(Some(&listing)))
            .unwrap()
            .lines()
            .collect::<Vec<_>>(),
        [header, second]
    );
}

/// Browsers hold records like this one, so neither the key's recipe nor the value's form may change.
#[test]
fn version_one_of_the_stored_form_is_written_and_read() {
    let lines = [("00417", "2025-03-14", "", "Liver mass, suspicious for HCC.")];
    let stored = StoredDecision {
        name: "liver/4818e6c3a7c66cf1a342d6464a4b2b1e".into(),
        value: Some(
            r#"{"version":1,"flagged":true,"marks":[{"start":0,"end":31,"label":"positive"}]}"#
                .into(),
        ),
    };
    assert_eq!(open(&lines).decide(0, LIVER, ReviewAction::Confirm).after, stored);
    let mut worklist = open(&lines);
    assert_eq!(worklist.apply(&[stored]), 0);
    assert_eq!(row(&worklist, 0).statuses[LIVER].review, Some(Review::Confirmed));
}

#[test]
fn a_decision_belongs_to_one_salt_patient_date_and_text() {
    let line = ("p", "2025-01-01", "MRI liver", MASS);
    let stored = [open(&[line]).decide(0, LIVER, ReviewAction::Confirm).after];
    let edited = format!("{MASS} Addendum.");
    let others = [
        open_salted(&[line], "other"),
        open(&[("q", line.1, line.2, line.3)]),
        open(&[(line.0, "2025-01-02", line.2, line.3)]),
        open(&[(line.0, line.1, line.2, &edited)]),
    ];
    for mut other in others {
        assert_eq!((other.apply(&stored), other.overview().reviewed), (0, 0));
    }
}

#[test]
fn a_damaged_or_newer_record_is_counted_and_not_used() {
    let mut worklist = open(&[("p", "", "", MISSED)]);
    let name = worklist.decide(0, LIVER, ReviewAction::Clear).after.name;
    for value in [
        "{",
        r#"{"version":2,"flagged":true,"marks":[]}"#,
        r#"{"version":1,"flagged":true,"marks":[{"start":0,"end":999,"label":"positive"}]}"#,
        r#"{"version":1,"flagged":true,"marks":[{"start":0,"end":14,"label":"positive"}]}"#,
    ] {
        let stored = StoredDecision { name: name.clone(), value: Some(value.into()) };
        assert_eq!((worklist.apply(&[stored]), worklist.overview().reviewed), (1, 0), "{value}");
    }
}

#[test]
fn a_review_stays_with_its_patient_where_only_the_authority_differs() {
    let open = |roots: [&str; 2]| {
        let files = roots.map(|root| {
            format!(
                "<ClinicalDocument><title>{NODULE}</title><recordTarget><patientRole>\
                 <id root='{root}' extension='417'/></patientRole></recordTarget></ClinicalDocument>"
            )
        });
        open_files(&[0, 1].map(|at| ("a.xml", files[at].as_bytes())), "salt")
    };
    for report in [0, 1] {
        let stored = open(["1.2", "1.3"]).decide(report, LUNG, ReviewAction::Reject).after;
        let mut reversed = open(["1.3", "1.2"]);
        reversed.apply(&[stored]);
        let rows = reports(&reversed, VerdictFilter::All);
        let reviewed = rows.iter().filter(|row| row.statuses[LUNG].review.is_some());
        assert_eq!(reviewed.map(|row| row.heading.report).collect::<Vec<_>>(), [report]);
    }
}
