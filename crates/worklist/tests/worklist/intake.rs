use radsift_formats::{ColumnRole, FileError, Options};
use radsift_model::Verdict;
use radsift_worklist::{IntakeSummary, NoticeKind, StoredDecision, TooMuch, screen_ahead};

use crate::*;

fn try_read(files: &[&str]) -> Result<IntakeSummary, TooMuch> {
    let mut intake = Intake::default();
    read_into(
        &mut intake,
        &Vec::from_iter(files.iter().map(|file| ("export.csv", file.as_bytes()))),
    );
    intake.summary()
}

fn read(files: &[&str]) -> IntakeSummary {
    try_read(files).unwrap()
}

#[test]
fn overlapping_exports_count_each_report_once() {
    let monday = "id,mrn,text\nA1,1,No lesion.\nA2,2,No lesion.\n";
    let tuesday = "id,mrn,text\nA2,2,No lesion.\nA4,2,A new lesion.\nA3,3,\n";
    let summary = read(&[monday, tuesday]);
    assert_eq!(
        (summary.records, summary.tally.reports, summary.tally.repeated, summary.tally.rejected),
        (5, 3, 1, 1)
    );
    assert_eq!(summary.notices[0].kind, NoticeKind::Rejected);
    assert!(summary.notices[0].lines[0].starts_with("export.csv, row 4"));
}

#[test]
fn a_question_is_put_to_the_file_that_raised_it() {
    let summary = read(&["id,text\nA1,No lesion.\n", "id,date,text\nA2,03/04/2025,No lesion.\n"]);
    assert_eq!(summary.files[0].error, None);
    assert!(matches!(summary.files[1].error, Some(FileError::AmbiguousDates(_))));
    assert_eq!(summary.files[1].tables[0].columns.len(), 3);
}

#[test]
fn notices_are_all_counted_though_not_all_listed() {
    let rows: String = (0..1500).map(|id| format!("A{id},\n")).collect();
    let group = &read(&[&format!("id,text\nB,No lesion.\n{rows}")]).notices[0];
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
    let error = try_read(&[&format!("id,text\n{file}")]).unwrap_err();
    assert!(error.to_string().contains("500000"));
}

#[test]
fn a_report_with_an_unread_part_is_never_cleared() {
    let row = r#"{"text": "CT chest. The lungs are clear.", "unread": ["page 2 was not read"]}"#;
    assert_eq!(read(&[row]).notices[0].kind, NoticeKind::Unread);
    let worklist = open_files(&[("a.jsonl", row.as_bytes())], "");
    for status in &reports(&worklist, VerdictFilter::All)[0].statuses {
        assert_eq!((status.verdict, status.awaits_review), (Verdict::NotAssessed, true));
    }
    let csv = String::from_utf8(worklist.results_csv(None)).unwrap();
    assert!(csv.contains("page 2 was not read") && !csv.contains("not_flagged"));
}

#[test]
fn a_further_file_costs_only_its_own_reports_even_under_the_same_name() {
    let mut open = open_export(&[
        ("0", ("7", "2025-01-01", "CT chest", NODULE)),
        ("1", ("8", "2025-01-01", "", MASS)),
    ]);
    decide(&mut open, 0, LUNG, ReviewAction::Confirm);
    let mut intake = Intake::beside(&open);
    read_into(
        &mut intake,
        &[("export.csv", export_of(&[("2", ("9", "2025-01-01", "", MASS))]).as_bytes())],
    );
    let loading = Loading::new(intake, SCREENER.with(Rc::clone), "salt".into(), Some(&open));
    assert_eq!(loading.left(), 1);
    let overview = loading.finish(Some(open), &[], today()).0.overview();
    assert_eq!((overview.counts.reports, overview.reviewed), (3, 1));
}

#[test]
fn what_was_screened_ahead_is_not_screened_again_unless_the_rest_changes_it() {
    let amended = format!("{CLEAR_LIVER}\nADDENDUM: {MASS}");
    let rows = [
        ("0", ("7", "2025-01-01", "CT chest", NODULE)),
        ("1", ("8", "2025-01-01", "MRI liver", CLEAR_LIVER)),
        ("1", ("8", "2025-01-01", "MRI liver", &*amended)),
    ];
    let (mut intake, screener) = (Intake::default(), SCREENER.with(Rc::clone));
    read_into(&mut intake, &[("export.csv", export_of(&rows).as_bytes())]);
    let start = export_of(&rows[..2]);
    let ahead = screen_ahead(Input::new("export.csv", start.as_bytes()), &screener, "salt");
    let mut loading = Loading::new(intake, screener, "salt".into(), None);
    loading.take_ahead(&ahead);
    assert_eq!(loading.left(), 1);
    let worklist = loading.finish(None, &[], today()).0;
    assert_eq!(row(&worklist, 0).statuses[LUNG].verdict, Verdict::Flagged);
    assert_eq!(row(&worklist, 1).statuses[LIVER].verdict, Verdict::Flagged);
}

/// Reads a table always under the same number, and returns the records for the browser.
fn read_table(
    intake: &mut Intake,
    table: &str,
    options: Options,
    stored: &[StoredDecision],
) -> Vec<StoredDecision> {
    let mut inputs = [Input { options, ..Input::new("export.csv", table.as_bytes()) }];
    intake.read(&[u32::MAX], &mut inputs, "salt", stored).unwrap()
}

#[test]
fn a_choice_of_columns_comes_back_from_the_browser_and_from_the_list() {
    let table = |date| format!("id,Ref,date,text\n0,P7,{date},\"{NODULE}\"\n");
    let chosen =
        Options { columns: vec![("Ref".into(), ColumnRole::Patient)], ..Options::default() };
    let mut stored = Vec::new();
    let first = changed(None, "salt", |intake| {
        _ = read_table(intake, &table("25/03/2025"), Options::default(), &[])
    });
    let mut first = changed(Some(first), "salt", |intake| {
        stored = read_table(intake, &table("25/03/2025"), chosen, &[])
    });
    assert_eq!(first.overview().counts.reports, 1);
    assert!(stored.len() == 1 && !format!("{stored:?}").contains("Ref"));

    let reloaded = changed(None, "salt", |intake| {
        _ = read_table(intake, &table("25/03/2025"), Options::default(), &stored)
    });
    assert_eq!(row(&reloaded, 0).heading.patient.as_deref(), Some("P7"));
    let next_week =
        add(merge(None, &save(&mut first)), &table("01/04/2025").replace("\n0,", "\n1,"));
    let heading = row(&next_week, 1).heading;
    assert_eq!((heading.patient.as_deref(), heading.date), (Some("P7"), Some(day("2025-04-01"))));
}

#[test]
fn a_file_can_be_left_out_again() {
    let table = export_of(&[("0", ("7", "2025-01-01", "", NODULE))]);
    let open =
        changed(None, "salt", |intake| _ = read_table(intake, &table, Options::default(), &[]));
    assert_eq!(
        changed(Some(open), "salt", |intake| intake.remove(u32::MAX)).overview().counts.reports,
        0
    );
}
