//! A dozen whole, model-written reports through every stage, so that no change to the reading goes
//! unseen. Run with `INSTA_UPDATE=always` to accept one, and read the diff.

use serde_json::Value;

use crate::{Folder, Run, conditions};

fn output_of(command: &str) -> Run {
    let folder = Folder::with(&[("reports.jsonl", include_str!("whole-reports.jsonl"))]);
    let run = folder.run(&format!("{command} reports.jsonl"));
    assert_eq!(run.code, 0, "{}", run.messages);
    run
}

#[test]
fn annotate() {
    insta::assert_snapshot!(output_of("annotate").out);
}

#[test]
fn classify_why() {
    let lines: Vec<String> = output_of("classify --why").lines().iter().flat_map(facts).collect();
    insta::assert_snapshot!(lines.join("\n"));
}

/// One fact to a line. Scores and weights change with each retraining, and so does the order that
/// they give the evidence, so none of them is here.
fn facts(result: &Value) -> Vec<String> {
    let mut lines = vec![plain(&result["id"]), format!("  study: {}", fields(&result["study"]))];
    lines.extend(items(&result["set_aside"]).map(|span| format!("  set aside: {}", fields(span))));
    lines.extend(items(&result["steps"]).map(|step| format!("  step: {}", fields(step))));
    for name in conditions() {
        let own = &result["conditions"][&name];
        let verdict = pick(own, &["verdict", "coverage", "size_mm", "category", "sites"]);
        lines.push(format!("  {name}: {verdict}"));
        lines.extend(items(&own["findings"]).map(|one| format!("    finding: {}", fields(one))));
        lines.extend(items(&own["facts"]).map(|fact| format!("    fact: {}", fields(fact))));
        let mut evidence: Vec<_> = items(&own["evidence"]).collect();
        evidence.sort_by_key(|evidence| evidence["start"].as_u64());
        for evidence in evidence {
            lines.push(format!("    evidence: {}", pick(evidence, &["label"])));
            let (concepts, rules) = (&evidence["why"]["concepts"], &evidence["why"]["rules"]);
            lines.extend(
                items(concepts)
                    .map(|one| format!("      {}", pick(one, &["concept", "assertions"]))),
            );
            lines.extend(
                items(rules)
                    .map(|one| format!("      rule: {}", pick(one, &["name", "overruled_by"]))),
            );
        }
    }
    lines
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn fields(object: &Value) -> String {
    let keys = object.as_object().unwrap().keys().map(String::as_str);
    pick(object, &keys.filter(|key| !matches!(*key, "start" | "end")).collect::<Vec<_>>())
}

/// The object's span, and those of `keys` that say something.
fn pick(object: &Value, keys: &[&str]) -> String {
    let span = object.get("start").map(|start| format!("{start}..{}", object["end"]));
    let values =
        keys.iter().map(|&key| (key, plain(&object[key]))).filter(|(_, value)| !value.is_empty());
    span.into_iter()
        .chain(values.map(|(key, value)| format!("{key}={value}")))
        .collect::<Vec<_>>()
        .join(" ")
}

fn plain(value: &Value) -> String {
    match value {
        Value::Null | Value::Bool(false) => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(values) => values.iter().map(plain).collect::<Vec<_>>().join(","),
        Value::Object(_) => fields(value),
        other => other.to_string(),
    }
}
