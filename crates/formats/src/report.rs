//! A report, as every reader returns it.

use std::collections::BTreeMap;

use radsift_model::{Label, ReportText};
use radsift_text::Span;
use serde::Serialize;

use crate::Date;

/// One radiology report in its latest version. Its spans count bytes of `text`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// The accession number or other id; where the file has none, the report's place in it.
    pub id: String,
    /// The patient's id, exactly as written.
    pub patient: Option<String>,
    /// The day of the study.
    pub date: Option<Date>,
    /// The study's description, such as "CT chest".
    pub exam: Option<String>,
    /// The whole text.
    pub text: String,
    /// What a reader of the result should know about this text.
    pub notes: Vec<Note>,
    /// Known answers by condition, for those in [`crate::Options::conditions`]. Absent is unknown.
    pub labels: BTreeMap<String, bool>,
    /// Labelled sentences, for the same conditions.
    pub evidence: Vec<LabelledSpan>,
    /// Words whose assertion the caller wants judged.
    pub targets: Vec<Span>,
}

impl<'a> From<&'a Report> for ReportText<'a> {
    fn from(report: &'a Report) -> Self {
        Self { text: &report.text, exam: report.exam.as_deref() }
    }
}

/// A stretch of text that someone marked as for or against a condition.
#[derive(Clone, Debug, PartialEq, Serialize, serde::Deserialize)]
pub struct LabelledSpan {
    /// The condition's name.
    pub condition: String,
    /// Which way the text points.
    pub label: Label,
    /// The text.
    #[serde(flatten)]
    pub span: Span,
}

/// Something about where a report's text came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Note {
    /// No final version has arrived.
    Preliminary,
    /// The text was corrected, or replaces an earlier version.
    Corrected,
    /// The text is, or includes, an addendum.
    Addended,
    /// The source holds only the conclusion as text, so the findings were not read.
    ConclusionOnly,
}

impl Note {
    /// The note in words.
    pub fn words(self) -> &'static str {
        match self {
            Self::Preliminary => "preliminary",
            Self::Corrected => "corrected",
            Self::Addended => "addended",
            Self::ConclusionOnly => "conclusion only",
        }
    }
}
