//! What one sheet of a workbook leaves for the next.

use super::header::width;
use super::{Layout, Row};
use crate::prose::reports;

/// What the reader of a workbook and its tables tell each other. A sheet's rows may have any width.
pub(crate) struct Sheet {
    /// The layout of the last sheet of reports, which the next may continue.
    pub(super) layout: Option<Layout>,
    /// Whether the first rows of the sheet that was last tried report anything.
    pub has_findings: bool,
    /// Whether the workbook counts its days from 1904.
    pub(super) is_1904: bool,
}

impl Sheet {
    pub fn new(is_1904: bool) -> Self {
        Self { layout: None, has_findings: false, is_1904 }
    }

    /// The last sheet's layout, if these rows have no header and their reports lie where its did.
    pub(super) fn continued_by(&self, rows: &[Row]) -> Option<Layout> {
        let layout = self.layout.as_ref()?;
        let holds_report = |row: &Row| {
            row.cells
                .iter()
                .zip(&layout.roles)
                .any(|(cell, role)| role.is_result() && reports(cell))
        };
        let fits = rows.iter().all(|row| width(row) <= layout.names.len());
        (fits && rows.iter().any(holds_report)).then(|| layout.clone())
    }
}
