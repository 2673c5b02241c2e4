//! One report in full, for review, with its patient's timeline.

use radsift_formats::ExtraField;
use radsift_model::Label;
use radsift_text::{OffsetUnit, Offsets, Span};
use serde::Serialize;

use crate::case::Answer;
use crate::{Row, Worklist};

/// The most reports that a timeline shows on either side of the one that is open.
const TIMELINE_REACH: usize = 50;

/// One report in full.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Detail {
    /// Its heading and verdicts.
    pub row: Row,
    /// The files' other columns.
    pub details: Vec<ExtraField>,
    /// Its text.
    pub text: String,
    /// The texts that it had before a correction or an addendum, the oldest first.
    pub earlier: Vec<String>,
    /// Its sentences, in UTF-16 units.
    pub sentences: Vec<Span>,
    /// The text that is not about this patient, in UTF-16 units and in text order.
    pub set_aside: Vec<Span>,
    /// The label of each sentence for the row's condition, after review.
    #[cfg_attr(feature = "typescript", tsify(type = "(Label | null)[]"))]
    pub labels: Vec<Option<Label>>,
    /// The patient's reports by date, with the undated last: this one, and up to 50 on either side.
    pub timeline: Vec<Row>,
    /// How many reports the patient has in all.
    pub reports: usize,
}

impl Worklist {
    /// One report in full, for one condition.
    pub fn detail(&self, report: usize, condition: usize) -> Detail {
        let case = &self.cases[report];
        let own = &self.patients[case.patient].cases;
        let near = own.start.max(report.saturating_sub(TIMELINE_REACH))
            ..own.end.min(report + TIMELINE_REACH + 1);
        let (sentences, set_aside) = self.layout(report);
        let offsets = Offsets::new(&case.report.text, OffsetUnit::Utf16);
        Detail {
            row: self.row(report, condition),
            details: self.details_of(&self.patients[case.patient], Some(report)),
            text: case.report.text.clone(),
            earlier: case.report.earlier.clone(),
            labels: labels(&case.answers[condition], &sentences),
            sentences: sentences.into_iter().map(|span| offsets.from_bytes(span)).collect(),
            set_aside: set_aside.into_iter().map(|span| offsets.from_bytes(span)).collect(),
            timeline: near.map(|other| self.row(other, condition)).collect(),
            reports: own.len(),
        }
    }

    /// A report's sentences, and the text that is set aside, in bytes.
    pub(crate) fn layout(&self, report: usize) -> (Vec<Span>, Vec<Span>) {
        let Ok(document) = self.screener.read(&self.cases[report].report.text) else {
            return Default::default();
        };
        (document.sentences.iter().map(|sentence| sentence.span).collect(), document.set_aside)
    }
}

/// A mark labels the sentences that it overlaps, since another release may split the text otherwise.
fn labels(answer: &Answer, sentences: &[Span]) -> Vec<Option<Label>> {
    let mut labels = vec![None; sentences.len()];
    for mark in answer.current().marks {
        let first = sentences.partition_point(|sentence| sentence.end <= mark.span.start);
        let end = sentences.partition_point(|sentence| sentence.start < mark.span.end);
        labels[first..end.max(first)].fill(Some(mark.label));
    }
    labels
}
