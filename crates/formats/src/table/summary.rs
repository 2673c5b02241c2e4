//! The reader's reading of a table, for the user to check and change.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::DateOrder;

/// What a column holds. Text and its sections are joined in the order listed here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum ColumnRole {
    /// The report's id or accession number.
    Id,
    /// The patient's id.
    Patient,
    /// Who gave out the patient's id, where one number can be several people's.
    Authority,
    /// The date of the study.
    Date,
    /// The study's description.
    Exam,
    /// The line number, in a table with a row for each line of a report.
    Line,
    /// Whether the report is preliminary, final, corrected, an addendum or entered in error.
    Status,
    /// When this version of the report was signed or changed.
    Issued,
    /// The known answer for the one condition being trained or scored.
    Label,
    /// Nothing that radsift reads.
    Ignore,
    /// The report's text.
    Text,
    /// The history and the referrer's question.
    Indication,
    /// How the study was done.
    Technique,
    /// The earlier studies.
    Comparison,
    /// The findings.
    Findings,
    /// The conclusion.
    Impression,
    /// The advice.
    Recommendation,
    /// A later addition.
    Addendum,
}

impl ColumnRole {
    /// Every role.
    pub const ALL: [Self; 18] = {
        use ColumnRole::*;
        [
            Id,
            Patient,
            Authority,
            Date,
            Exam,
            Line,
            Status,
            Issued,
            Label,
            Ignore,
            Text,
            Indication,
            Technique,
            Comparison,
            Findings,
            Impression,
            Recommendation,
            Addendum,
        ]
    };

    /// Its name in flags and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Id => "id",
            Self::Patient => "patient",
            Self::Authority => "authority",
            Self::Date => "date",
            Self::Exam => "exam",
            Self::Line => "line",
            Self::Status => "status",
            Self::Issued => "issued",
            Self::Label => "label",
            Self::Ignore => "ignore",
            Self::Text => "text",
            Self::Indication => "indication",
            Self::Technique => "technique",
            Self::Comparison => "comparison",
            Self::Findings => "findings",
            Self::Impression => "impression",
            Self::Recommendation => "recommendation",
            Self::Addendum => "addendum",
        }
    }

    /// Whether it is part of the report's text. Several columns can share such a role.
    pub(crate) fn is_prose(self) -> bool {
        self >= Self::Text
    }

    /// Whether it holds what the radiologist saw, so that a table needs no other text.
    pub(crate) fn is_result(self) -> bool {
        matches!(self, Self::Text | Self::Findings | Self::Impression)
    }
}

/// How one table, sheet or file of JSON rows was read. [`crate::Options`] overrides it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct TableSummary {
    /// The file's position among the inputs.
    pub input: usize,
    /// The file's name, followed by the sheet's in a workbook of several.
    pub file: String,
    /// The row of column names, from 1; none for JSON, or if the table starts with data.
    pub header_row: Option<u64>,
    /// The columns, from left to right.
    pub columns: Vec<Column>,
    /// The order of day and month, if the user gave it or the dates showed it.
    pub date_order: Option<DateOrder>,
    /// Whether its rows were read. A sheet of notes beside the data is not.
    pub used: bool,
}

/// One column of a [`TableSummary`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Column {
    /// Its name, or its number from 1 if it has none.
    pub name: String,
    /// What it was taken to hold.
    pub role: ColumnRole,
    /// The start of its first value, to show to the user. It may be report text: never log it.
    pub sample: String,
}

impl fmt::Display for TableSummary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if !self.used {
            return write!(out, "{}: not read; its columns are {}", self.file, self.names());
        }
        let used = self.columns.iter().filter(|column| column.role != ColumnRole::Ignore);
        let mut parts: Vec<_> =
            used.map(|column| format!("{}={}", column.role.name(), column.name)).collect();
        parts.extend(self.date_order.map(|order| format!("dates {order}")));
        write!(out, "{}: {}", self.file, parts.join(", "))
    }
}

impl TableSummary {
    /// The columns' names, unless none was recognised: the row taken for a header may then be
    /// report text.
    fn names(&self) -> String {
        if self.columns.iter().all(|column| column.role == ColumnRole::Ignore) {
            return format!("numbered 1 to {}", self.columns.len());
        }
        self.columns.iter().map(|column| &*column.name).collect::<Vec<_>>().join(", ")
    }
}
