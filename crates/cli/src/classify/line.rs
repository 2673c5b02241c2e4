//! A result as one line of JSON.

use std::sync::Arc;

use anyhow::Result;
use radsift_formats::{Date, Note, Report, Screened, Unread};
use radsift_model::Assessment;
use radsift_text::{OffsetUnit, Offsets, Span, Step, Study};
use serde::{Serialize, Serializer};

use crate::json;

#[derive(Serialize)]
struct Line<'a> {
    id: &'a str,
    patient: Option<&'a str>,
    date: Option<Date>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exam: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [Note],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    unread: &'a [Unread],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    flags_removed: &'a [Arc<str>],
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<&'a str>,
    study: &'a Study,
    #[serde(serialize_with = "by_name")]
    conditions: &'a [Assessment],
    steps: &'a [Step],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    set_aside: &'a [Span],
}

fn by_name<S: Serializer>(assessments: &[Assessment], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(assessments.iter().map(|assessment| (&assessment.condition, assessment)))
}

pub fn write(
    out: &mut Vec<u8>,
    report: &Report,
    Screened { mut screening, flags_removed }: Screened,
    with_text: bool,
) -> Result<()> {
    screening.convert(&Offsets::new(&report.text, OffsetUnit::CodePoints));
    let line = Line {
        id: &report.id,
        patient: report.patient.as_deref(),
        date: report.date,
        exam: report.exam.as_deref(),
        notes: &report.notes,
        unread: &report.unread,
        flags_removed: &flags_removed,
        text: with_text.then_some(&report.text),
        study: &screening.study,
        conditions: &screening.assessments,
        steps: &screening.steps,
        set_aside: &screening.set_aside,
    };
    json::write_line(out, &line)
}
