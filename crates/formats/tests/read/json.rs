//! Plain JSON rows.

use radsift_formats::FileError;

use crate::{error, ids, notices, read, read_with, texts, wanting};

#[test]
fn rows_may_be_lines_an_array_or_a_wrapped_list() {
    for file in [
        "{\"id\": 1, \"text\": \" a\"}\r{\"id\": 2, \"text\": \"b\"}",
        "// export\n{\"id\": 1, \"text\": \" a\"},\n\n{\"Accession\": \"2\", \"report_text\": \"b\"},\n",
        "[{\"id\": 1, \"text\": \" a\"}, {\"id\": 2, \"text\": \"b\"}]",
        "[\n{\"id\": 1, \"text\": \" a\"},\n{\"id\": 2, \"text\": \"b\"}\n]\n",
        "{\n \"id\": 1,\n \"text\": \" a\"\n}\n{\n \"id\": 2,\n \"text\": \"b\"\n}\n",
        "{\"reports\": [\n{\"id\": 1, \"text\": \" a\"},\n{\"id\": 2, \"text\": \"b\"}\n]}",
    ] {
        let import = read("a", file);
        assert_eq!(
            (ids(&import), texts(&import), import.tally.records()),
            (vec!["1", "2"], vec![" a", "b"], 2),
            "{file}"
        );
    }
}

#[test]
fn rows_with_one_id_stay_apart() {
    assert_eq!(
        texts(&read("a", "{\"id\": 1, \"text\": \"a\"}\n{\"id\": 1, \"text\": \"b\"}")),
        ["a", "b"]
    );
}

#[test]
fn bad_lines_are_named_without_their_words() {
    let file = r#"{"text": "Roe
{"text": null}
"Roe"
{"text": "a", "targets": "Roe"}
{"text": "a", "targets": [{"start": 0, "end": 2}]}
{"text": "a", "evidence": [{"condition": "liver", "label": "Roe", "start": 0, "end": 1}]}
{"text": "a", "labels": {"liver": "Roe"}}
{"text": "Kept.", "labels": {"Liver": "Y", "lung": "Roe"}}"#;
    let import = read_with("a", file, wanting(&["liver"]));
    assert_eq!(
        (ids(&import), import.reports[0].labels["liver"], import.tally.rejected),
        (vec!["a:8"], true, 7)
    );
    assert!(!notices(&import).concat().contains("Roe"));
}

#[test]
fn spans_become_bytes() {
    let report = &read("a", r#"{"text": "5 µm 🙂 mass", "targets": [{"start": 7.0, "end": 11}]}"#)
        .reports[0];
    assert_eq!(report.targets[0].of(&report.text), "mass");
}

#[test]
fn rows_with_no_familiar_text_key_fail_once() {
    let row = "{\"id\": 1, \"befund\": \"There is an incidental 9 mm nodule in the right lower lobe.\"}\n";
    let import = read("a", row.repeat(3));
    assert!(import.notices.is_empty());
    assert_eq!(error(import), FileError::UnfamiliarText(1));
}

#[test]
fn nested_values_are_known_by_their_paths() {
    let row = r#"{"patient": {"id": "007"}, "study": {"date": "2025-03-14"}, "report": {"history": "Cough.", "findings": {"left_lung": "Mass."}}}"#;
    let report = &read("a", row).reports[0];
    assert_eq!((report.patient.as_deref(), report.date.is_some()), (Some("007"), true));
    assert_eq!(report.text, "INDICATION: Cough.\nFINDINGS: left lung: Mass.");
}
