//! A report, as every reader returns it.

use std::collections::BTreeMap;
use std::fmt;

use radsift_model::{Label, ReportText};
use radsift_text::Span;
use serde::{Deserialize, Serialize};

use crate::readers::attachment::Document;
use crate::record::key;
use crate::{Date, PatientId};

/// One radiology report in its latest version. Its spans count bytes of `text`.
#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Report {
    /// The accession number or other id; where the file has none, the report's place in it.
    pub id: String,
    /// Who it is about: the same for all of one patient's reports, and for no one else's, among
    /// the files that were read together.
    pub patient: Option<String>,
    /// The patient's id as the report itself has it, whatever other files say.
    pub patient_id: Option<PatientId>,
    /// The day of the study.
    pub date: Option<Date>,
    /// The study's description, such as "CT chest".
    pub exam: Option<String>,
    /// What else the file says, such as the patient's name, if [`crate::Options::details`] asks for it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub details: Vec<ExtraField>,
    /// The whole text.
    pub text: String,
    /// The parts that `text` lacks. A report that has any is never "nothing flagged".
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<Unread>,
    /// Where `text` has several versions because nothing tells which is the later, each one's place.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub versions: Vec<Span>,
    /// The texts that it had before a correction or an addendum.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub earlier: Vec<String>,
    /// The other forms in which it may have been reviewed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<Alias>,
    /// What a reader of the result should know about this text.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Note>,
    /// Known answers by condition, for those in [`crate::Options::conditions`]. Absent is unknown.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub labels: BTreeMap<String, bool>,
    /// Labelled sentences, for the same conditions.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub evidence: Vec<LabelledSpan>,
    /// Words whose assertion the caller wants judged.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub targets: Vec<Span>,
}

impl Report {
    /// A hash of all of it, by which another worker or a saved list can tell what it found in it.
    pub fn fingerprint(&self) -> u64 {
        key(self)
    }

    /// Takes in the labels of another part or copy of it. A positive one prevails.
    pub(crate) fn add_labels(&mut self, labels: BTreeMap<String, bool>) {
        for (condition, label) in labels {
            *self.labels.entry(condition).or_default() |= label;
        }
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

/// The most details of one report, and the most characters in each.
const DETAILS: usize = 64;
const DETAIL_LENGTH: usize = 300;

/// A value that came with a report and is not screened.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ExtraField {
    /// The name of its column or field.
    pub name: String,
    /// The value, on one line.
    pub value: String,
}

impl ExtraField {
    /// Those of these names and values that are not blank.
    pub(crate) fn all<'a>(pairs: impl Iterator<Item = (&'a str, impl AsRef<str>)>) -> Vec<Self> {
        let detail = |(name, value): (&str, _)| {
            let words: Vec<_> = AsRef::<str>::as_ref(&value).split_whitespace().collect();
            let mut value = words.join(" ");
            if let Some((end, _)) = value.char_indices().nth(DETAIL_LENGTH) {
                value.replace_range(end.., "…");
            }
            (!value.is_empty()).then(|| Self { name: name.trim().to_owned(), value })
        };
        pairs.filter_map(detail).take(DETAILS).collect()
    }
}

/// A report as another file has it, or as an earlier release read it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[allow(missing_docs, reason = "they mirror `Report`")]
pub struct Alias {
    pub id: String,
    pub patient: Option<String>,
    pub date: Option<Date>,
    pub text: String,
}

/// A part of a report that could not be read, in words that quote none of it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Unread(String);

impl Unread {
    /// Such as `Unread::new("page 3", "it is a picture with no text")`.
    pub fn new(part: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self(format!("{part} was not read, because {cause}"))
    }

    /// A rejected row, message or resource that names the report, or stands beside it.
    pub(crate) fn rejected_record() -> Self {
        Self::new("a record that may belong to it", "that record is damaged")
    }

    /// Each reason why a document that makes this `part` is not whole.
    pub(crate) fn all(part: impl fmt::Display, document: &Document) -> impl Iterator<Item = Self> {
        let some = if document.text.trim().is_empty() { "" } else { "part of " };
        let part = format!("{some}{part}");
        document
            .unread
            .iter()
            .map(move |cause| Self::new(&part, format_args!("it is {}", cause.what())))
    }
}

impl fmt::Display for Unread {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

/// A stretch of text that someone marked as for or against a condition.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    /// The text has several versions, and nothing tells which is the later.
    Unordered,
    /// The source says that a later version exists, and that has not arrived.
    Superseded,
    /// A spreadsheet rounded the patient's id, so it identifies nobody.
    PatientRounded,
}

impl Note {
    /// The note in words.
    pub fn words(self) -> &'static str {
        match self {
            Self::Preliminary => "preliminary",
            Self::Corrected => "corrected",
            Self::Addended => "addended",
            Self::ConclusionOnly => "conclusion only",
            Self::Unordered => "versions in unknown order",
            Self::Superseded => "superseded",
            Self::PatientRounded => "patient id rounded by a spreadsheet",
        }
    }
}
