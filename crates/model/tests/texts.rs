//! Short model-written texts, each of one kind of difficulty, with the verdicts and facts that they must give.

use radsift_model::{Screener, Screening, Verdict, bundled};
use serde_json::{Value, json};

fn allows(expected: &str, verdict: Verdict) -> bool {
    match expected {
        "flagged" => verdict == Verdict::Flagged,
        "not_flagged" => verdict == Verdict::NotFlagged,
        "unflagged" => verdict != Verdict::Flagged,
        "unjudged" => verdict != Verdict::NotFlagged,
        other => panic!("{other} is no expectation"),
    }
}

/// Each step's sorted actions, and its interval in weeks.
fn outline(steps: &Value) -> Vec<(Vec<String>, Option<i64>)> {
    let one = |step: &Value| {
        let mut actions: Vec<String> = serde_json::from_value(step["actions"].clone()).unwrap();
        actions.sort();
        (actions, step["days"].as_f64().map(|days| (days / 7.0).round() as i64))
    };
    let mut all: Vec<_> = steps.as_array().unwrap().iter().map(one).collect();
    all.sort();
    all
}

fn is_right(case: &Value, screening: &Screening) -> bool {
    let assessments = screening.assessments.iter().all(|assessment| {
        let of = |key: &str| case[key].get(&*assessment.condition);
        of("expect").is_none_or(|expected| allows(expected.as_str().unwrap(), assessment.verdict))
            && of("size_mm").is_none_or(|mm| mm.as_f64().map(|mm| mm as f32) == assessment.size_mm)
            && of("category").is_none_or(|name| *name == json!(assessment.category))
    });
    assessments
        && case.get("steps").is_none_or(|steps| outline(steps) == outline(&json!(screening.steps)))
}

#[test]
fn every_text_gives_its_verdicts_sizes_categories_and_steps() {
    let screener = Screener::new(bundled()).unwrap();
    let cases = include_str!("texts.jsonl")
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let wrong = cases
        .filter(|case| !is_right(case, &screener.screen(case["text"].as_str().unwrap()).unwrap()));
    assert_eq!(Vec::from_iter(wrong.map(|case| case["id"].to_string())), [""; 0]);
}
