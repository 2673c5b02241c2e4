//! A report, as every reader returns it.

use std::collections::BTreeMap;
use std::fmt;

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
    /// The parts that `text` lacks. A report that has any is never "nothing flagged".
    pub unread: Vec<Unread>,
    /// What a reader of the result should know about this text.
    pub notes: Vec<Note>,
    /// Known answers by condition, for those in [`crate::Options::conditions`]. Absent is unknown.
    pub labels: BTreeMap<String, bool>,
    /// Labelled sentences, for the same conditions.
    pub evidence: Vec<LabelledSpan>,
    /// Words whose assertion the caller wants judged.
    pub targets: Vec<Span>,
}

impl Report {
    /// Its notes and unread parts, in words.
    pub fn remarks(&self) -> impl Iterator<Item = &str> {
        let notes = self.notes.iter().map(|note| note.words());
        notes.chain(self.unread.iter().map(|part| &*part.0))
    }
}

impl<'a> From<&'a Report> for ReportText<'a> {
    fn from(report: &'a Report) -> Self {
        Self {
            text: &report.text,
            exam: report.exam.as_deref(),
            is_whole: report.unread.is_empty(),
        }
    }
}

/// A part of a report that could not be read, in words that quote none of it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, serde::Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Unread(String);

impl Unread {
    /// Such as `Unread::new("page 3", "it is a picture with no text")`.
    pub fn new(part: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self(format!("{part} was not read, because {cause}"))
    }
}

impl fmt::Display for Unread {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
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
