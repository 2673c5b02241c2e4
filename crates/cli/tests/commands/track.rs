//! What `track` prints.

use serde_json::json;

use crate::{Folder, TABLE};

const LATER: &str = "\
id,patient,date,exam,Phone,text
B1,00932,2026-02-02,CT chest,=1+1,Findings: The left lower lobe nodule has resolved.
";

fn folder() -> Folder {
    Folder::with(&[("a.csv", TABLE), ("b.csv", LATER)])
}

#[test]
fn a_step_falls_due_and_is_done_only_once_its_study_has_happened() {
    for (files, today, status) in [
        ("a.csv", "2025-12-01", "upcoming"),
        ("a.csv", "2026-06-01", "overdue"),
        ("a.csv b.csv", "2025-12-01", "upcoming"),
        ("b.csv a.csv", "2026-06-01", "done"),
    ] {
        let lines = folder().run(&format!("track {files} --today {today} -f jsonl")).lines();
        let step = lines.iter().find(|line| line["report"] == "A3").unwrap();
        assert_eq!(
            ["patient", "actions", "due", "status"].map(|key| step[key].clone()),
            [json!("00932"), json!(["ct"]), json!("2026-02-05"), json!(status)]
        );
    }
}

#[test]
fn a_flag_with_no_advice_has_a_line_with_no_actions() {
    let lines = folder().run("track a.csv --today 2025-04-01 -f jsonl").lines();
    assert_eq!(
        ["report", "actions", "due", "status"].map(|key| lines[0][key].clone()),
        [json!("A1"), json!([]), json!(null), json!("needs_plan")]
    );
}

#[test]
fn the_table_and_the_spreadsheet_show_the_same_entries() {
    let folder = folder();
    let table = folder.run("track a.csv b.csv --today 2026-06-01").out;
    assert!(table.starts_with("PATIENT  REPORT  STATUS"), "{table}");
    assert!(table.lines().last().unwrap().ends_with("CT (chest) in 3 months  B1"), "{table}");
    assert!(!folder.run("track a.csv b.csv --today 2026-06-01 --open").out.contains("A3"));

    assert_eq!(folder.run("track a.csv b.csv --today 2026-06-01 --out list.csv").code, 0);
    let csv = folder.read("list.csv");
    assert_eq!(csv.lines().count(), table.lines().count());
    assert!(csv.starts_with('\u{feff}') && csv.contains("release,models,file_Phone"));
    assert!(csv.contains(",2026-02-02,") && csv.trim_end().ends_with(",'=1+1"), "{csv}");
}

#[test]
fn a_day_that_cannot_be_read_is_refused() {
    for day in ["2025-02-30", "03/04/2025", "soon"] {
        folder().run(&format!("track a.csv --today {day}")).says(2, "--today");
    }
}
