//! Rows of cells become records, whether they come from CSV, a workbook or JSON objects.

mod layout;
mod names;
mod reading;
mod rows;

pub(crate) use layout::{Layout, Row, parse_label};
pub(crate) use names::{Name, recognise};
pub use reading::{Column, Reading, Role};
pub(crate) use rows::{RowOrFault, Table, find_header};
