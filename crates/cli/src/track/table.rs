//! The follow-up list as a table for a terminal.

use radsift_worklist::{FollowUp, word};

use crate::terminal;

/// A longer value pushes its own row out of line, not every row.
const MOST_WIDTH: usize = 40;

pub fn write(out: &mut Vec<u8>, entries: impl Iterator<Item = FollowUp>) {
    let cells = |entry: FollowUp| {
        let status = word(entry.status).replace('_', " ");
        let later = entry.later_report.map(|id| match entry.doubt {
            Some(doubt) => format!("{id} (doubt: {})", word(doubt)),
            None => id,
        });
        [
            word(entry.patient),
            word(entry.report),
            status,
            word(entry.due),
            entry.finding,
            entry.step,
            word(later),
        ]
    };
    let names = ["PATIENT", "REPORT", "STATUS", "DUE", "FINDING", "STEP", "LATER REPORT"];
    let rows: Vec<_> = [names.map(str::to_owned)].into_iter().chain(entries.map(cells)).collect();
    let width = |at: usize| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..names.len()).map(|at| width(at).min(MOST_WIDTH)).collect();
    for row in &rows {
        let cells = row.iter().map(|cell| if cell.is_empty() { "-" } else { cell });
        terminal::write_row(out, cells, &widths);
    }
}
