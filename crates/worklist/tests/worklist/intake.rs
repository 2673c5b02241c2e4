use radsift_formats::FileError;
use radsift_model::Verdict;
use radsift_worklist::NoticeKind;

use crate::*;

fn read(files: &[&str]) -> Intake {
    let inputs: Vec<_> =
        files.iter().map(|file| Input::new("export.csv", file.as_bytes())).collect();
    Intake::read(&inputs).unwrap()
}

#[test]
fn overlapping_exports_count_each_report_once() {
    let monday = "id,mrn,text\nA1,1,No lesion.\nA2,2,No lesion.\n";
    let tuesday = "id,mrn,text\nA2,2,No lesion.\nA4,2,A new lesion.\nA3,3,\n";
    let summary = read(&[monday, tuesday]).summary;
    assert_eq!(
        (summary.records, summary.tally.reports, summary.tally.repeated, summary.tally.rejected),
        (5, 3, 1, 1)
    );
    assert_eq!(summary.notices[0].kind, NoticeKind::Rejected);
    assert!(summary.notices[0].lines[0].starts_with("export.csv, row 4"));
}

#[test]
fn a_question_is_put_to_the_file_that_raised_it() {
    let summary =
        read(&["id,text\nA1,No lesion.\n", "id,date,text\nA2,03/04/2025,No lesion.\n"]).summary;
    assert_eq!(summary.files[0].error, None);
    assert!(matches!(summary.files[1].error, Some(FileError::AmbiguousDates(_))));
    assert_eq!(summary.files[1].tables[0].columns.len(), 3);
}

#[test]
fn notices_are_all_counted_though_not_all_listed() {
    let rows: String = (0..1500).map(|id| format!("A{id},\n")).collect();
    let group = &read(&[&format!("id,text\nB,No lesion.\n{rows}")]).summary.notices[0];
    assert_eq!((group.count, group.lines.len()), (1500, 1000));
}

#[test]
fn placeholders_join_no_patients() {
    for (id, patients) in [
        ("", 2),
        ("N/A", 2),
        ("null", 2),
        ("-", 2),
        ("0000", 2),
        ("UNKNOWN", 2),
        ("0010", 1),
        ("NA0", 1),
        ("Nan-7", 1),
    ] {
        let worklist = open(&[(id, "2025-01-01", "", NODULE), (id, "2025-02-01", "", NODULE)]);
        assert_eq!(worklist.overview().patients, patients, "{id}");
    }
}

#[test]
fn too_many_reports_are_refused() {
    let file: String = (0..=500_000).map(|id| format!("{id},x\n")).collect();
    let error =
        Intake::read(&[Input::new("big.csv", format!("id,text\n{file}").as_bytes())]).unwrap_err();
    assert!(error.to_string().contains("500000"));
}

#[test]
fn a_report_with_an_unread_part_is_never_cleared() {
    let row = r#"{"text": "CT chest. The lungs are clear.", "unread": ["page 2 was not read"]}"#;
    let intake = Intake::read(&[Input::new("a.jsonl", row.as_bytes())]).unwrap();
    assert_eq!(intake.summary.notices[0].kind, NoticeKind::Unread);
    let worklist = Loading::new(intake, SCREENER.with(Rc::clone), String::new()).finish(today());
    for status in &reports(&worklist, VerdictFilter::All)[0].statuses {
        assert_eq!((status.verdict, status.awaits_review), (Verdict::NotAssessed, true));
    }
    let csv = String::from_utf8(worklist.results_csv(None)).unwrap();
    assert!(csv.contains("page 2 was not read") && !csv.contains("not_flagged"));
}
