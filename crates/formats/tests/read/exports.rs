//! Model-written exports, each with its right reading and the clause behind that.

use std::collections::BTreeSet;
use std::path::Path;

use radsift_formats::{Input, Report, read_all};
use radsift_model::{Past, Screener, Verdict, bundled};
use serde_json::{Value, json};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/exports");

#[test]
fn each_export_gives_its_reports_in_either_order_of_its_files() {
    let screener = Screener::new(bundled()).unwrap();
    let summary = |report: &Report| {
        let screening = report.screen(&screener, &Past::default(), false).unwrap().screening;
        let flags = screening.assessments.iter().filter(|own| own.verdict == Verdict::Flagged);
        let mut names: Vec<_> = flags.map(|flag| flag.condition.to_string()).collect();
        names.retain(|name| matches!(&**name, "liver" | "lung" | "fungal"));
        json!({"flagged": names, "id": report.id, "date": report.date})
    };
    let read = |name: &str| std::fs::read(Path::new(FOLDER).join(name)).unwrap();
    for case in serde_json::Deserializer::from_slice(&read("expected.jsonl")).into_iter::<Value>() {
        let case = case.unwrap();
        let names = case["files"].as_array().unwrap().iter().filter_map(Value::as_str);
        let files: Vec<_> = names.map(|name| (name, read(name))).collect();
        let mut inputs: Vec<_> =
            files.iter().map(|(name, bytes)| Input::new(*name, &bytes[..])).collect();
        for _ in 0..2 {
            inputs.reverse();
            let import = read_all(&inputs);
            let mut found: Vec<_> = import.reports.iter().map(summary).collect();
            for wanted in case["reports"].as_array().unwrap() {
                let fits = |got: &Value| {
                    wanted.as_object().unwrap().iter().all(|(key, value)| got[key] == *value)
                };
                found.remove(
                    found.iter().position(fits).unwrap_or_else(|| panic!("{case}: {found:?}")),
                );
            }
            assert!(
                found.is_empty() && import.failures.is_empty() && import.tally.rejected == 0,
                "{case}"
            );
            assert!(import.reports.iter().all(|report| report.unread.is_empty()), "{case}");
            let patients: BTreeSet<_> = import
                .reports
                .iter()
                .map(|report| report.patient.as_ref().unwrap_or(&report.id))
                .collect();
            assert!(case["patients"].is_null() || case["patients"] == patients.len(), "{case}");
        }
    }
}
