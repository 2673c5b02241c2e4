//! What the caller hands to the reader.

use std::io::{self, Read};

use serde::{Deserialize, Serialize};

use crate::{ColumnRole, DateOrder};

/// One file to read.
#[derive(Clone, Debug)]
pub struct Input<S> {
    /// Its name, for messages and for reports that have no id.
    pub name: String,
    /// Its bytes.
    pub source: S,
    /// How to read it.
    pub options: Options,
}

impl<S> Input<S> {
    /// A file to be read with the default options.
    pub fn new(name: impl Into<String>, source: S) -> Self {
        Self { name: name.into(), source, options: Options::default() }
    }
}

/// Bytes that can be read from the start once in each [`Pass`].
pub trait Source {
    /// Starts reading.
    fn open(&self, pass: Pass) -> io::Result<Box<dyn Read + '_>>;

    /// The number of bytes, for progress; 0 if unknown.
    fn size(&self) -> u64;
}

impl Source for &[u8] {
    fn open(&self, _: Pass) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(*self))
    }

    fn size(&self) -> u64 {
        self.len() as u64
    }
}

/// The reader goes over its inputs twice, so that it need not hold them in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Pass {
    /// Finds the reports that come in several records. It reads only the start of a file that
    /// cannot have any.
    Survey,
    /// Returns the reports.
    Read,
}

/// The user's answers, where the reader's own reading is wrong or it cannot tell.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Options {
    /// The kind of file.
    pub format: Option<Format>,
    /// Roles for columns or JSON keys, each given by its name or its number from 1.
    pub columns: Vec<(String, ColumnRole)>,
    /// How to read a date such as 03/04/2025.
    pub date_order: Option<DateOrder>,
    /// The conditions whose labels and evidence are wanted. A `label` column serves only when there
    /// is one.
    pub conditions: Vec<String>,
    /// Whether to keep each report's [`crate::ExtraField`]s.
    pub details: bool,
}

/// A kind of text file. Workbooks and gzip are always known by their first bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Format {
    /// One report.
    Text,
    /// CSV, TSV and the like.
    Table,
    /// JSON or JSON Lines, of plain rows or FHIR resources.
    Json,
    /// HL7 v2 messages.
    Hl7,
}
