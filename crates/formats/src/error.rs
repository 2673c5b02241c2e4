//! Why a file or a record could not be read. No message quotes report text.

use std::io;

use serde::Serialize;
use thiserror::Error;

use crate::limits::{REPEATED_TEXT_BYTES, REPORT_BYTES};
use crate::{Date, DateOrder, Unread};

/// Why a file, or the rest of it, could not be read.
#[derive(Clone, Debug, PartialEq, Error, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", content = "detail", rename_all = "snake_case")]
pub enum FileError {
    /// The bytes could not be fetched or unpacked.
    #[error("it cannot be read: {0}")]
    Io(String),
    /// There is nothing in it.
    #[error("it is empty")]
    Empty,
    /// It was understood, and has no report.
    #[error("it holds no reports")]
    NoReports,
    /// A document or picture.
    #[error(
        "it is {0}, which radsift cannot read; open it and paste the text, or save it as plain text"
    )]
    PasteTheText(&'static str),
    /// A container that the user can convert.
    #[error("it is {what}; {remedy}")]
    Unsupported {
        /// The kind of file.
        what: &'static str,
        /// What to do.
        remedy: &'static str,
    },
    /// Past one of the [`crate::limits`].
    #[error("{what} is over the limit of {} MB; split the file", limit >> 20)]
    TooLarge {
        /// The part that is too large.
        what: &'static str,
        /// The limit in bytes.
        limit: usize,
    },
    /// Past one of the [`crate::limits`] on the number of parts.
    #[error("{what} has over {limit} {parts}, which is the limit")]
    TooMany {
        /// The part that has too many.
        what: &'static str,
        /// What it has too many of.
        parts: &'static str,
        /// The limit.
        limit: usize,
    },
    /// A workbook that is far larger in its cells than in its file.
    #[error("its cells repeat over {} MB of text, which is the limit", REPEATED_TEXT_BYTES >> 20)]
    Swollen,
    /// A JSON document with a syntax error.
    #[error("it is not valid JSON: {0}")]
    Json(String),
    /// A workbook that does not open.
    #[error("the workbook is damaged; save it again as .xlsx or CSV")]
    Workbook,
    /// The user must give a column the role [`crate::ColumnRole::Text`].
    #[error(
        "no column has a usual name for report text, such as text, report, findings or impression"
    )]
    NoTextColumn,
    /// The user must give this column, numbered from 1, a role.
    #[error("column {0} has an unfamiliar name and may hold report text")]
    UnfamiliarText(usize),
    /// [`crate::Options::columns`] names a column that is not there.
    #[error("it has no column \"{0}\"")]
    NoSuchColumn(String),
    /// The user must set [`crate::Options::date_order`].
    #[error("its dates could be day-first or month-first: {} could be {} or {}", .0.written, .0.day_first, .0.month_first)]
    AmbiguousDates(DateQuestion),
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        Self::Io(error.to_string())
    }
}

/// A date from a file in which none settles the order of day and month.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct DateQuestion {
    /// As the file has it.
    pub written: String,
    /// Its meaning if the day comes first.
    #[cfg_attr(feature = "typescript", tsify(type = "string"))]
    pub day_first: Date,
    /// Its meaning if the month comes first.
    #[cfg_attr(feature = "typescript", tsify(type = "string"))]
    pub month_first: Date,
}

/// Why one record could not be read.
#[derive(Clone, Debug, PartialEq, Error)]
pub enum Fault {
    /// The text is blank or missing.
    #[error("it has no report text")]
    NoText,
    /// All its text is in a part that could not be read.
    #[error("it has no other text, and {0}")]
    Unread(Unread),
    /// The text is too long to be one report.
    #[error("its text is over the limit of {} MB", REPORT_BYTES >> 20)]
    TooLong,
    /// A row that looks like a report stands above the column names.
    #[error("it stands above the row of column names")]
    AboveHeader,
    /// A row does not line up with the header.
    #[error(
        "its cells number {found} and the header's {expected}; text with separators or line breaks needs quotes"
    )]
    Width {
        /// The row's cells.
        found: usize,
        /// The header's cells.
        expected: usize,
    },
    /// A quoted cell runs on into other rows.
    #[error("it opens a quote that is never closed")]
    OpenQuote,
    /// The date, of which only digits and punctuation are shown, has no meaning.
    #[error("its date \"{0}\" is not a date; write it like 2025-03-14")]
    Date(String),
    /// The date is impossible in the file's order.
    #[error("its date cannot be {0}, as the file's other dates are")]
    DateOrder(DateOrder),
    /// The label for this condition has an unknown spelling.
    #[error(
        "its label for {0} is not understood; write yes or no (or Y/N, 1/0, true/false), or leave it blank"
    )]
    Label(String),
    /// This JSON key has the wrong shape.
    #[error("its \"{key}\" must be {expected}")]
    Shape {
        /// The key.
        key: &'static str,
        /// The right shape.
        expected: &'static str,
    },
    /// A line of JSON Lines has a syntax error.
    #[error("it is not valid JSON: {0}")]
    Json(String),
    /// A JSON value is not an object.
    #[error("it is not a JSON object")]
    NotObject,
    /// An HL7 fragment whose first part is not before it in the file.
    #[error("it continues a message that is not in the file")]
    Fragment,
    /// The file ends in the middle of this HL7 message.
    #[error("the file ends in the middle of it")]
    CutShort,
    /// An HL7 message cannot be taken apart.
    #[error("a segment is missing, damaged or wrapped onto a second line")]
    Hl7Segment,
}
