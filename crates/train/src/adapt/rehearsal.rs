//! Reports that come with radsift, on which a model's verdicts are kept while it is adapted.
//!
//! A few reviews show too little of what a model knows. Only the model's own verdicts on these
//! count, so they serve any condition.

use radsift_formats::{Input, Report, read_all};

/// A sample of the composed reports, which `make models` writes.
const SAMPLE: &[u8] = include_bytes!("../../rehearsal.jsonl.gz");

pub(super) fn reports() -> Vec<Report> {
    let sample = read_all(&[Input::new("rehearsal.jsonl.gz", SAMPLE)]).reports;
    // Their patients must not be taken for the user's.
    let texts = sample.into_iter().map(|report| report.text);
    let cases = radsift_model::shipped_cases().map(|case| case.text);
    texts.chain(cases).map(|text| Report { text, ..Report::default() }).collect()
}
