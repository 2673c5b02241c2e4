//! Finds a table's header, and reads the rows under it.

use super::{ColumnRole, Layout, Name, Row, recognise};
use crate::limits::HEADER_ROWS;
use crate::readers::{File, Flow, Item, html};
use crate::record::Record;
use crate::{Fault, FileError, Location, Options, Pass};

/// A row, or the number of one that could not be split into cells.
pub(crate) type RowOrFault = Result<Row, (u64, Fault)>;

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
        let layout = Layout::new(row.cells.clone(), &by_name, false);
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
    best.map(|at| (at, Layout::new(rows[at].cells.clone(), options, false)))
}

/// Whether it has more digits than a name such as `Text2` does.
fn has_digits(cell: &str) -> bool {
    cell.chars().filter(char::is_ascii_digit).count() > 2
}

/// The cells up to the last that is filled.
fn width(row: &Row) -> usize {
    row.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
}

/// For a table with no familiar name: its first full row is a header only if it cannot be data.
fn unfamiliar_header(rows: &[Row], options: &Options) -> (Option<usize>, Layout) {
    let widest = rows.iter().map(width).max().unwrap_or(0);
    let is_name =
        |cell: &String| cell.len() <= NAME_LENGTH && !cell.ends_with('.') && !has_digits(cell);
    let header = rows
        .iter()
        .position(|row| width(row) == widest)
        .filter(|&at| rows[at].cells.iter().all(is_name));
    let names = header.map_or_else(|| vec![String::new(); widest], |at| rows[at].cells.clone());
    (header, Layout::new(names, options, false))
}

/// A table whose header has been found.
pub(crate) struct Table {
    layout: Layout,
    /// The last report, which the next row may continue.
    open: Option<Record>,
}

impl Table {
    /// Reads the rows of one table. `ragged` allows rows of any width, as in a workbook.
    pub fn read(
        file: &mut File,
        rows: &mut dyn Iterator<Item = Result<RowOrFault, FileError>>,
        ragged: bool,
    ) -> Flow {
        // Rules of dashes and rows of bare separators hold nothing, but a blank line of a report
        // has its id.
        let is_blank = |row: &Row| {
            row.cells.iter().all(|cell| cell.chars().all(|c| matches!(c, '-' | '=' | '`')))
        };
        let mut rows = rows.filter(|row| !matches!(row, Ok(Ok(row)) if is_blank(row)));
        let head = rows.by_ref().take(2 * HEADER_ROWS).collect::<Result<Vec<_>, _>>()?;
        let sample: Vec<Row> = head.iter().flatten().cloned().collect();
        if head.is_empty() {
            return Ok(());
        }

        let (header, layout) = match find_header(&sample, file.options) {
            Some((at, layout)) => (Some(at), layout),
            None => unfamiliar_header(&sample, file.options),
        };
        let (header_row, sample) =
            header.map_or((None, &sample[..]), |at| (Some(sample[at].number), &sample[at + 1..]));
        let checked = layout.check(file.options, sample);
        file.send(Item::Table(layout.reading(&file.name, header_row, sample, checked.is_ok())))?;
        checked?;
        if file.pass == Pass::Survey && !layout.links_rows() {
            return Ok(());
        }

        let mut table = Self { layout, open: None };
        let flow = head.into_iter().map(Ok).chain(rows).try_for_each(|row| match row? {
            Ok(Row { number, .. }) | Err((number, _)) if Some(number) <= header_row => Ok(()),
            // A header comes again on each page, and where files were joined.
            Ok(row) if row.cells == table.layout.names => Ok(()),
            Ok(row) => table.row(file, row, ragged),
            Err((number, fault)) => file.send(Item::Rejected(file.location("row", number), fault)),
        });
        table.open.map_or(Ok(()), |record| file.send(Item::Record(record))).and(flow)
    }

    fn row(&mut self, file: &mut File, row: Row, ragged: bool) -> Flow {
        if file.pass == Pass::Survey && self.layout.numbers_lines() {
            let key = self.layout.key(&file.name, &row.cells);
            return key.map_or(Ok(()), |key| file.send(Item::Key(key)));
        }
        let location = file.location("row", row.number);
        let record = match self.record(location.clone(), row, ragged) {
            Ok(record) => record,
            Err(fault) => return file.send(Item::Rejected(location, fault)),
        };
        match &mut self.open {
            Some(open) if continues(&self.layout, open, &record) => {
                open.join(record);
                file.send(Item::Joined)
            }
            open => open.replace(record).map_or(Ok(()), |record| file.send(Item::Record(record))),
        }
    }

    fn record(&self, location: Location, mut row: Row, ragged: bool) -> Result<Record, Fault> {
        let (found, expected) = (row.cells.len(), self.layout.names.len());
        // Some programs leave off empty cells at the end of a row.
        let too_short = found < self.layout.least_width();
        if !ragged && (width(&row) > expected || too_short) {
            return Err(Fault::Width { found, expected });
        }
        for cell in row.cells.iter_mut().filter(|cell| html::is_html(cell)) {
            *cell = html::to_text(cell);
        }
        self.layout.record(location, row.cells)
    }
}

/// Whether a row holds more of the report in the row above it, in a table that does not number the
/// lines.
fn continues(layout: &Layout, open: &Record, next: &Record) -> bool {
    let (above, row) = (&open.report, &next.report);
    if row.id.is_empty() && row.patient.is_none() && next.date.is_none() {
        // Merged cells name the report on its first row only.
        let identifiers = [ColumnRole::Id, ColumnRole::Patient, ColumnRole::Date]
            .iter()
            .filter_map(|&role| layout.position(role));
        return !above.id.is_empty()
            && row.exam.is_none()
            && (identifiers.count() > 1 || next.line > Some(1));
    }
    let same_study = (&row.id, &row.patient, &row.exam) == (&above.id, &above.patient, &above.exam);
    let is_line =
        !row.text.contains('\n') && next.sections.iter().all(|(_, text)| !text.contains('\n'));
    let same_report =
        same_study && !row.id.is_empty() && next.date == open.date && next.status == open.status;
    same_report && !next.is_line && (is_line || next.is_addendum())
}
