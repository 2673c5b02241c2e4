//! Reports that have several versions, and reviews of a report as it was read before.

use radsift_model::Verdict;
use radsift_worklist::{Review, StoredDecision};
use serde_json::Value;

use crate::*;

const EXPORTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../formats/tests/exports");

fn open_files(files: &[(String, Vec<u8>)]) -> Worklist {
    crate::open_files(
        &Vec::from_iter(files.iter().map(|(name, bytes)| (&**name, &bytes[..]))),
        "salt",
    )
}

/// A lung review of a report with exactly this id, patient, date and text.
fn review(report: &Value, flagged: bool) -> StoredDecision {
    use sha2::{Digest, Sha256};
    let mut hasher = Sha256::new();
    let fields =
        ["id", "patient", "date", "text"].map(|key| report[key].as_str().unwrap_or_default());
    for field in ["salt"].into_iter().chain(fields) {
        hasher.update((field.len() as u64).to_le_bytes());
        hasher.update(field);
    }
    let key: String = hasher.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect();
    let value = json!({"version": 1, "flagged": flagged, "marks": []}).to_string();
    StoredDecision { name: format!("lung/{key}"), value: Some(value) }
}

fn export(name: &str) -> (String, Vec<u8>) {
    (name.to_owned(), std::fs::read(format!("{EXPORTS}/{name}")).unwrap())
}

fn readings() -> impl Iterator<Item = Value> {
    include_str!("read-by-0.1.0.jsonl").lines().map(|line| serde_json::from_str(line).unwrap())
}

#[test]
fn a_review_comes_back_though_its_report_is_now_read_otherwise() {
    let mut lost = Vec::new();
    for report in readings() {
        let names = report["files"].as_array().unwrap().iter().filter_map(Value::as_str);
        let files: Vec<_> = names.map(export).collect();
        let mut worklist = open_files(&files);
        assert_eq!(worklist.apply(&[review(&report, true)]), 0);
        if worklist.overview().reviewed == 0 {
            lost.push(files[0].0.split('.').next().unwrap().to_owned());
        }
    }
    let garbled = "hl7-continuation hl7-ed-hex hl7-ed-repeats hl7-ed-chunks hl7-correct-one-obx \
        hl7-short-correction table-stray-quote export-short-correction";
    let replaced = "hl7-correction-renames-study hl7-mdm-replace export-overlap-no-status-1 \
        export-corrected-lines-1 export-correction-renames-study-1";
    let no_reports = "hl7-order-cancelled hl7-lab-mixed fhir-lab-mixed table-status-letters";
    lost.retain(|name| {
        [garbled, replaced, no_reports].iter().all(|names| !names.split(' ').any(|own| own == name))
    });
    assert_eq!(lost, [""; 0]);
}

#[test]
fn no_flag_does_not_outlast_a_finding_that_the_reviewer_never_saw() {
    let name = "hl7-short-addendum.hl7";
    let before = readings().find(|report| report["files"][0] == name).unwrap();
    let mut worklist = open_files(&[export(name)]);
    worklist.apply(&[review(&before, false)]);
    assert_eq!(
        (worklist.overview().reviewed, reports(&worklist, VerdictFilter::Flagged).len()),
        (0, 2)
    );
}

#[test]
fn a_cleared_review_stays_cleared_though_an_older_record_remains() {
    let name = "table-which-date.csv";
    let old = review(&readings().find(|report| report["files"][0] == name).unwrap(), false);
    let (mut worklist, lung) = (open_files(&[export(name)]), condition("lung"));
    worklist.apply(std::slice::from_ref(&old));
    assert_eq!(worklist.detail(0, lung).row.statuses[lung].review, Some(Review::Rejected));
    let cleared = worklist.decide(0, lung, ReviewAction::Clear).after;
    for records in [[old.clone(), cleared.clone()], [cleared, old]] {
        let mut reloaded = open_files(&[export(name)]);
        assert_eq!((reloaded.apply(&records), reloaded.overview().reviewed), (0, 0));
    }
}

#[test]
fn a_flag_that_a_correction_removed_is_put_before_the_reviewer() {
    let worklist =
        open_files(&["export-corrected-lines-2.csv", "export-corrected-lines-1.csv"].map(export));
    let row = &reports(&worklist, VerdictFilter::ToReview)[0];
    let status = &row.statuses[condition("lung")];
    assert_eq!(
        (row.condition, status.verdict, status.flag_removed),
        (condition("lung"), Verdict::NotFlagged, true)
    );
    assert!(worklist.detail(0, row.condition).earlier[0].contains("Spiculated"));
    assert!(
        String::from_utf8(worklist.results_csv(None))
            .unwrap()
            .contains("a later version removed the lung flag")
    );
}
