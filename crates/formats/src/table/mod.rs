//! Rows of cells become records, whether they come from CSV, a workbook or JSON objects.

mod layout;
mod names;
mod rows;
mod summary;

pub(crate) use layout::{Layout, Row, parse_label};
pub(crate) use names::{Name, recognise};
pub(crate) use rows::{RowOrFault, Table, find_header};
pub use summary::{Column, ColumnRole, TableSummary};
