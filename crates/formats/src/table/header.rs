//! Finds a table's row of column names.

use super::{Layout, Name, Naming, Row, recognise};
use crate::Options;
use crate::limits::HEADER_ROWS;

/// The longest cell that can be a column's name.
const NAME_LENGTH: usize = 60;

/// The row that names the most columns, and the layout it gives.
pub(crate) fn find_header(rows: &[Row], options: &Options) -> Option<(usize, Layout)> {
    // A choice by number fits every row, so it cannot point to the header.
    let mut by_name = options.clone();
    by_name.columns.retain(|(column, _)| column.parse::<usize>().is_err());
    let is_named = |cell: &String| {
        !by_name.columns.is_empty()
            || cell.len() <= NAME_LENGTH && recognise(&Name::new(cell)).is_some()
    };
    let (mut best, mut best_score) = (None, 0);
    for (at, row) in rows.iter().enumerate().take(HEADER_ROWS) {
        if !row.cells.iter().any(is_named)
            || row.cells.iter().any(|cell| cell.len() > 4 * NAME_LENGTH)
        {
            continue;
        }
        // Export details, such as "Report:, CT chest", look like names but stand above wider rows.
        let next_width = rows.get(at + 1).map_or(0, width);
        let layout = Layout::new(row.cells.clone(), &by_name, Naming::Header);
        let score = match layout.recognised() {
            0 => 0,
            // One familiar word beside numbers is data, such as a line that reads "Findings".
            1 if row.cells.iter().any(|cell| has_digits(cell)) => 0,
            named => 2 * named + usize::from(width(row) >= next_width),
        };
        if score > best_score {
            (best, best_score) = (Some(at), score);
        }
    }
    best.map(|at| (at, Layout::new(rows[at].cells.clone(), options, Naming::Header)))
}

/// Whether it has more digits than a name such as `Text2` does.
fn has_digits(cell: &str) -> bool {
    cell.chars().filter(char::is_ascii_digit).count() > 2
}

/// The cells up to the last that is filled.
pub(super) fn width(row: &Row) -> usize {
    row.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
}

/// For a table with no familiar name: its first full row is a header only if it cannot be data.
pub(super) fn unfamiliar_header(rows: &[Row], options: &Options) -> (Option<usize>, Layout) {
    let widest = rows.iter().map(width).max().unwrap_or(0);
    let is_name =
        |cell: &String| cell.len() <= NAME_LENGTH && !cell.ends_with('.') && !has_digits(cell);
    let header = rows
        .iter()
        .position(|row| width(row) == widest)
        .filter(|&at| rows[at].cells.iter().all(is_name));
    let names = header.map_or_else(|| vec![String::new(); widest], |at| rows[at].cells.clone());
    (header, Layout::new(names, options, Naming::Header))
}

/// The layout that a row gives, if it is the header of a further table, as where files were joined.
pub(super) fn further_header(row: &Row, options: &Options) -> Option<Layout> {
    let is_name = |cell: &String| cell.len() <= NAME_LENGTH && !has_digits(cell);
    if !row.cells.iter().all(is_name) {
        return None;
    }
    let layout = Layout::new(row.cells.clone(), options, Naming::Header);
    let named = row.cells.iter().filter(|cell| recognise(&Name::new(cell)).is_some()).count();
    (named >= 2 && 2 * named >= width(row).min(6) && layout.first_result().is_some())
        .then_some(layout)
}
