//! Rows of cells become records, whether they come from CSV, a workbook or JSON objects.

mod cells;
mod guess;
mod header;
mod label;
mod layout;
mod names;
mod rows;
mod sheet;
mod summary;

pub(crate) use guess::{guess, words};
pub(crate) use header::find_header;
pub(crate) use label::parse_label;
pub(crate) use layout::{Layout, Naming, Row};
pub(crate) use names::{Name, recognise};
pub(crate) use rows::{RowOrFault, Table};
pub(crate) use sheet::Sheet;
pub use summary::{Column, ColumnRole, TableSummary};
