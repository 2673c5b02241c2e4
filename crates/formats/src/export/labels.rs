//! Labelled reports as JSON Lines, which the reader takes back unchanged.

use std::collections::BTreeMap;

use radsift_text::{OffsetUnit, Offsets};
use serde::Serialize;

use crate::{Date, LabelledSpan, Report, Unread};

#[derive(Serialize)]
struct Line<'a> {
    id: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    patient: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    date: Option<Date>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exam: Option<&'a str>,
    text: &'a str,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    unread: &'a [Unread],
    labels: &'a BTreeMap<String, bool>,
    evidence: Vec<LabelledSpan>,
}

/// Appends one line: the report with its `labels`, and its `evidence` in code points.
pub fn write_labels(out: &mut Vec<u8>, report: &Report) {
    let offsets = Offsets::new(&report.text, OffsetUnit::CodePoints);
    let convert = |evidence: &LabelledSpan| LabelledSpan {
        span: offsets.from_bytes(evidence.span),
        ..evidence.clone()
    };
    let line = Line {
        id: &report.id,
        patient: report.patient.as_deref(),
        date: report.date,
        exam: report.exam.as_deref(),
        text: &report.text,
        unread: &report.unread,
        labels: &report.labels,
        evidence: report.evidence.iter().map(convert).collect(),
    };
    serde_json::to_writer(&mut *out, &line).expect("strings and numbers always serialise");
    out.push(b'\n');
}
