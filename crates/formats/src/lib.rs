//! Turns files into reports, and results into files. It opens nothing itself.
//!
//! [`read`] takes text, CSV, TSV, XLSX, JSON Lines, HL7 v2 and FHIR, gzipped or not, and tells them
//! apart by content. Every record ends in one of the [`RecordCounts`], and a [`Report`] names any
//! part of it that is [`Unread`]. A [`Register`] does the same for files that come week by week.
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
mod identity;
mod import;
mod input;
pub mod limits;
mod prose;
mod readers;
mod record;
mod report;
mod screen;
mod table;
mod versions;

pub use date::{Date, DateOrder};
pub use error::{DateQuestion, Fault, FileError};
pub use event::{Event, Failure, Import, Location, Notice, Outcome, Progress, RecordCounts};
pub use identity::PatientId;
pub use import::{Added, FileMark, Register, Settlement, Standing, read, read_all};
pub use input::{Format, Input, Options, Pass, Source};
pub use readers::isolate::{DocumentReader, set_document_reader};
pub use report::{Alias, ExtraField, LabelledSpan, Note, Report, Unread};
pub use screen::Screened;
pub use table::{Column, ColumnRole, TableSummary};
