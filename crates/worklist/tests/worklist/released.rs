//! Reviews that were saved with an earlier release. A review's key hashes its report as it was read,
//! so a change to a reader can orphan it.

use std::path::Path;

use radsift_model::{Label, Verdict};
use radsift_worklist::StoredDecision;
use serde::Deserialize;

use crate::*;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/released/format-1/reviews");

/// A stored record, with what the reviewer meant by it.
#[derive(Deserialize)]
struct Saved {
    file: String,
    id: String,
    condition: String,
    stored: StoredDecision,
    flagged: bool,
    marked: Vec<(Label, String)>,
}

#[test]
fn every_saved_review_comes_back_on_its_report_and_its_sentences() {
    let read = |name: &str| std::fs::read(Path::new(FOLDER).join(name)).unwrap();
    for saved in serde_json::Deserializer::from_slice(&read("reviews.jsonl")).into_iter() {
        let Saved { file, id, condition, stored, flagged, marked } = saved.unwrap();
        let bytes = read(&format!("reports/{file}"));
        let intake = Intake::read(&[Input::new(file.clone(), &bytes[..])]).unwrap();
        let screener = SCREENER.with(Rc::clone);
        let mut models = screener.models().iter();
        let condition = models.position(|model| model.condition().name == condition).unwrap();
        let mut worklist = Loading::new(intake, screener, "released".to_owned()).finish(today());
        assert_eq!(worklist.apply(&[stored]), 0, "{file} {id}");

        let rows = reports(&worklist, VerdictFilter::All);
        let row = rows.iter().find(|row| row.heading.id == id).unwrap();
        let status = &row.statuses[condition];
        assert!(status.review.is_some(), "{file} {id}");
        assert_eq!(status.verdict == Verdict::Flagged, flagged, "{file} {id}");
        let detail = worklist.detail(row.heading.report, condition);
        let text: Vec<u16> = detail.text.encode_utf16().collect();
        let shown = |label: Label, words: &str| {
            detail.sentences.iter().zip(&detail.labels).any(|(span, shown)| {
                let sentence = &text[span.start as usize..span.end as usize];
                *shown == Some(label) && words.contains(&String::from_utf16_lossy(sentence))
            })
        };
        assert!(marked.iter().all(|(label, words)| shown(*label, words)), "{file} {id}");
    }
}
