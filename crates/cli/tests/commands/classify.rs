//! What `classify` prints.

use serde_json::json;

use crate::{Folder, TABLE, conditions, model_file};

#[test]
fn jsonl_has_identity_verdicts_and_offsets_in_code_points() {
    let run = Folder::with(&[("a.csv", TABLE)]).run("classify a.csv --format jsonl");
    let lines = run.lines();
    assert_eq!((run.code, &*run.messages), (0, ""));
    assert_eq!(["id", "patient", "date"].map(|key| &lines[1][key]), ["A2", "00417", "2025-07-02"]);
    let liver: Vec<_> = lines.iter().map(|line| &line["conditions"]["liver"]["verdict"]).collect();
    assert_eq!(liver, ["flagged", "not_flagged", "not_assessed"]);

    let run = Folder::with(&[]).pipe("Dose 5 µSv 🙂.\r\nLiver metastases.", "classify -f jsonl");
    let evidence = &run.lines()[0]["conditions"]["liver"]["evidence"][0];
    assert_eq!(
        ["start", "end", "label"].map(|key| evidence[key].clone()),
        [json!(15), json!(32), json!("positive")]
    );
}

#[test]
fn the_table_quotes_the_evidence_and_counts_the_flags() {
    let run = Folder::with(&[("a.csv", TABLE)]).run("classify a.csv --condition liver");
    let lines: Vec<_> = run.out.lines().collect();
    assert_eq!(lines[0], "ID  PATIENT  DATE        LIVER");
    assert!(lines[1].starts_with("A1  00417    2025-03-14  FLAGGED"));
    assert!(lines[2].starts_with("  liver (24 mm): Segment VI holds"));
    assert_eq!(
        lines[3..],
        [
            "A2  00417    2025-07-02  nothing flagged",
            "A3  00932    2025-11-05  not assessed",
            "  step: CT (chest) in 3 months"
        ]
    );
    run.says(0, "Flagged, of 3: liver 1");
}

#[test]
fn a_csv_file_is_ready_for_a_spreadsheet() {
    let folder = Folder::with(&[("a.csv", &TABLE.replace("A1", "=A1"))]);
    folder.run("classify a.csv --flagged --out flagged.csv").says(0, "liver 1");
    let written = folder.read("flagged.csv");
    let first_cells: Vec<_> = written.lines().map(|line| line.split(',').next().unwrap()).collect();
    assert_eq!(first_cells, ["\u{feff}id", "'=A1", "A3"]);
    assert!(folder.run("classify a.csv -f csv").out.starts_with("id,patient,date"));
}

#[test]
fn the_table_and_the_csv_have_every_condition_with_sites_and_steps() {
    let text = "A 32 mm left renal mass, suspicious for carcinoma. Biopsy is advised.";
    let [table, csv] =
        ["classify", "classify -f csv"].map(|command| Folder::with(&[]).pipe(text, command).out);
    for name in conditions() {
        let columns = ["verdict", "score", "size_mm", "evidence", "advice"]
            .map(|part| format!("{name}_{part}"));
        assert!(table.contains(&name.to_uppercase()) && csv.contains(&columns.join(",")), "{name}");
    }
    assert!(table.contains("\n  elsewhere (kidney, 32 mm): A 32 mm"), "{table}");
    assert!(table.ends_with("\n  step: biopsy\n"), "{table}");
    assert!(csv.contains(",kidney,") && csv.ends_with(",biopsy\r\n"), "{csv}");
}

#[test]
fn the_exam_column_counts_towards_coverage() {
    let table =
        "Exam,Report\n,No abnormality.\nUSS abdo,No abnormality.\nXR knee,No abnormality.\n";
    let lines = Folder::with(&[("a.csv", table)]).run("classify a.csv -f jsonl").lines();
    let liver: Vec<_> = lines.iter().map(|line| &line["conditions"]["liver"]["verdict"]).collect();
    assert_eq!(liver, ["not_assessed", "not_flagged", "not_assessed"]);
    assert_eq!(lines[1]["study"], json!({"modality": "ultrasound", "regions": ["abdomen"]}));
}

#[test]
fn why_adds_the_working() {
    let line = &Folder::with(&[]).pipe("Liver metastases.", "classify --why").lines()[0];
    assert_eq!(line["text"], "Liver metastases.");
    assert!(line["conditions"]["liver"]["evidence"][0]["why"]["concepts"][0].is_object());
}

#[test]
fn no_format_lets_a_file_drive_the_terminal() {
    let row = json!({"id": "a\x1b[2J\u{9b}1m\u{202e}\x07", "text": "Liver \x1b]0;x\x07 metastases.\u{9b}"}).to_string();
    for command in
        ["classify", "classify -f csv", "classify --why", "annotate", "annotate -f jsonl"]
    {
        let run = Folder::with(&[]).pipe(&row, command);
        assert!(
            run.out.contains("metastases") && !run.out.contains(['\x1b', '\u{9b}', '\x07']),
            "{command}"
        );
    }
}

#[test]
fn a_model_replaces_the_bundled_one_for_its_condition() {
    let folder = Folder::with(&[("a.csv", TABLE), ("broken.radsift", "Not a model.")]);
    folder.write("ours.radsift", model_file("lung"));
    assert_eq!(
        folder.run("classify a.csv -f csv --model ours.radsift").out,
        folder.run("classify a.csv -f csv").out
    );
    folder.run("classify a.csv -m ours.radsift -m lung").says(1, "both for lung");
    folder.run("classify a.csv -m broken.radsift").says(1, "cannot use broken.radsift");
    folder.run("classify a.csv -c spleen").says(1, "no model for spleen");
}

#[test]
fn bad_input_is_named_and_the_rest_is_screened() {
    let folder =
        Folder::with(&[("a.csv", &TABLE.replace("02.07", "31.02")), ("b.pdf", "%PDF-1.7")]);
    let run = folder.run("classify b.pdf a.csv -f jsonl");
    assert_eq!(run.ids(), ["A1", "A3"]);
    for words in ["paste the text", "a.csv, row 3: not read", "3 records: 2 reports, 1 not read"] {
        run.says(3, words);
    }
    folder.run("classify b.pdf").says(1, "error: b.pdf: it is a damaged");
    folder.run("classify b.pdf b.pdf").says(1, "no report could be read");
    folder.run("classify missing.csv").says(1, "cannot read missing.csv");
    folder.run("classify a.csv --threads 0").says(2, "--threads");
}

#[test]
fn a_question_names_the_flag_that_answers_it() {
    let folder = Folder::with(&[("a.csv", "Datum,Befund\n03/04/2025,Clear.\n")]);
    folder.run("classify a.csv").says(1, "--column text=");
    let command = "classify a.csv -f jsonl --column text=Befund --column date=1";
    folder.run(command).says(1, "--date-order");
    assert_eq!(
        folder.run(&format!("{command} --date-order day-first")).lines()[0]["date"],
        "2025-04-03"
    );
}
