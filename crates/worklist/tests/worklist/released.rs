//! Reviews that were saved with an earlier release. A review's key hashes its report as it was read,
//! so a change to a reader can orphan it.

use std::path::Path;

use base64::prelude::*;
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
        let screener = SCREENER.with(Rc::clone);
        let mut models = screener.models().iter();
        let condition = models.position(|model| model.condition().name == condition).unwrap();
        let mut worklist = open_files(&[(&file, &bytes)], "released");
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

#[test]
fn a_review_of_html_comes_back() {
    let html = "<div><!-- a > b --><table><tr><th>Site</th><td><p>Chest</p></td></tr></table>\
        <ul><li>There is a spiculated 12 mm nodule\nin the right upper lobe.</li></ul></div>";
    let as_released =
        "b -->\nSite\nChest\nThere is a spiculated 12 mm nodule\nin the right upper lobe.";
    let base64 = BASE64_STANDARD.encode(html);
    let message = |value: String| {
        format!("MSH|^~\\&|||||||ORU^R01\rPID|||7\rOBR|1||0|^CT chest|||20250314\rOBX|1|{value}\r")
    };
    let resource = |key: &str, value| {
        json!({"resourceType": "DiagnosticReport", "id": "0", "subject": {"reference": "Patient/7"},
            "effectiveDateTime": "2025-03-14", key: value})
        .to_string()
    };
    let escaped = html.replace('\n', "\\.br\\");
    let files = [
        format!("id,patient,date,text\n0,7,2025-03-14,\"{html}\"\n"),
        message(format!("TX|||{escaped}")),
        message(format!("ED|||^TEXT^HTML^A^{escaped}")),
        message(format!("ED|||^TEXT^HTML^Base64^{base64}")),
        resource("text", json!({"status": "generated", "div": html})),
        resource("presentedForm", json!([{"contentType": "text/html", "data": base64}])),
        resource(
            "presentedForm",
            json!([{"contentType": "application/xhtml+xml", "data": base64}]),
        ),
    ];
    for (action, verdict) in
        [(ReviewAction::Confirm, Verdict::Flagged), (ReviewAction::Reject, Verdict::NotFlagged)]
    {
        let mut before = open(&[("7", "2025-03-14", "CT chest", as_released)]);
        let stored = [decide(&mut before, 0, LUNG, action).after];
        for file in &files {
            let mut worklist = open_files(&[("a", file.as_bytes())], "salt");
            assert_ne!(worklist.detail(0, LUNG).text, as_released);
            assert_eq!(worklist.apply(&stored), 0);
            let status = &row(&worklist, 0).statuses[LUNG];
            assert_eq!((status.review.is_some(), status.verdict), (true, verdict), "{file}");
            let is_marked = worklist.detail(0, LUNG).labels.contains(&Some(Label::Positive));
            assert_eq!(is_marked, verdict == Verdict::Flagged, "{file}");
        }
    }
}
