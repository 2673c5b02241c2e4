//! Turns files into reports, and results into files. It opens nothing itself.
//!
//! [`read`] takes text, CSV, TSV, XLSX, JSON Lines, HL7 v2 and FHIR, gzipped or not, and tells them
//! apart by content. Every record ends as a [`Report`] or a [`Notice`], and the [`RecordCounts`]
//! add up.
//!
//! ```
//! use radsift_formats::{Input, read_all};
//!
//! let table = "Accession;MRN;Exam Date;Report\nA1;00417;14.03.2025;No focal lesion.\n";
//! let import = read_all(&[Input::new("export.csv", table.as_bytes())]);
//! assert_eq!(import.reports[0].patient.as_deref(), Some("00417"));
//! assert_eq!(import.reports[0].date.unwrap().to_string(), "2025-03-14");
//! ```

mod date;
mod error;
mod event;
pub mod export;
mod import;
mod input;
pub mod limits;
mod readers;
mod record;
mod report;
mod table;

pub use date::{Date, DateOrder};
pub use error::{DateQuestion, Fault, FileError};
pub use event::{Event, Failure, Import, Location, Notice, Outcome, Progress, RecordCounts};
pub use import::{read, read_all};
pub use input::{Format, Input, Options, Pass, Source};
pub use readers::isolate::{DocumentReader, set_document_reader};
pub use report::{LabelledSpan, Note, Report, Unread};
pub use table::{Column, ColumnRole, TableSummary};
