//! Reads the rows under a table's header.

use super::header::{further_header, unfamiliar_header, width};
use super::{ColumnRole, Layout, Row, Sheet, find_header};
use crate::date::Written;
use crate::identity::ReportName;
use crate::limits::{HEADER_ROWS, ROW_BYTES};
use crate::prose::{is_prose, reports};
use crate::readers::{File, Flow, Halt, Item};
use crate::record::Record;
use crate::{Fault, FileError, Location, PatientId, Unread};

/// A row, or the first cells of one that could not be split.
pub(crate) type RowOrFault = Result<Row, (Row, Fault)>;

/// The most rows that one report can have, where they are not numbered.
const ROWS_PER_REPORT: usize = 100_000;

/// A table whose header has been found.
pub(crate) struct Table {
    layout: Layout,
    is_ragged: bool,
    is_1904: bool,
    /// The rows of the last report, which the next row may continue, and the bytes of their text.
    open: (Vec<Record>, usize),
    /// If the last row could not be read, the id of the report that may lack it; `None` for any.
    broken: Option<Option<String>>,
}

impl Table {
    /// Reads the rows of one table.
    pub fn read(
        file: &mut File,
        rows: &mut dyn Iterator<Item = Result<RowOrFault, FileError>>,
        mut sheet: Option<&mut Sheet>,
    ) -> Flow {
        // Rules of dashes and rows of bare separators hold nothing, but a blank line of a report
        // has its id.
        let is_blank = |row: &Row| {
            row.cells.iter().all(|cell| cell.chars().all(|c| matches!(c, '-' | '=' | '`')))
        };
        let mut rows = rows.filter(|row| !matches!(row, Ok(Ok(row)) if is_blank(row)));
        let head = head(&mut rows)?;
        let sample: Vec<Row> = head.iter().flatten().cloned().collect();
        if head.is_empty() {
            return Ok(());
        }

        let (header, layout) = match find_header(&sample, file.options) {
            Some((at, layout)) => (Some(at), layout),
            None => match sheet.as_ref().and_then(|sheet| sheet.continued_by(&sample)) {
                Some(layout) => (None, layout),
                None => unfamiliar_header(&sample, file.options),
            },
        };
        let (header_row, below) =
            header.map_or((None, &sample[..]), |at| (Some(sample[at].number), &sample[at + 1..]));
        let checked = layout.check(file.options, below);
        file.send(Item::Table(layout.reading(&file.name, header_row, below, checked.is_ok())))?;
        match (&mut sheet, &checked) {
            (Some(sheet), Ok(())) => sheet.layout = Some(layout.clone()),
            (Some(sheet), Err(_)) => {
                sheet.has_findings =
                    sample.iter().flat_map(|row| &row.cells).any(|cell| reports(cell))
            }
            (None, _) => {}
        }
        checked?;
        if layout.ends_survey(file) {
            return Ok(());
        }

        let is_1904 = sheet.as_ref().is_some_and(|sheet| sheet.is_1904);
        let mut table = Self {
            layout,
            is_ragged: sheet.is_some(),
            is_1904,
            open: Default::default(),
            broken: None,
        };
        let flow = head.into_iter().map(Ok).chain(rows).try_for_each(|row| match row? {
            Ok(row) if Some(row.number) < header_row && table.is_report(&row) => {
                table.reject_row(file, &row, Fault::AboveHeader, false)
            }
            Ok(Row { number, .. }) | Err((Row { number, .. }, _)) if Some(number) <= header_row => {
                Ok(())
            }
            // A header comes again on each page, and where files were joined.
            Ok(row) if row.cells == table.layout.names => Ok(()),
            Ok(row) => table.row(file, row),
            Err((row, fault)) => {
                // Such a row may lack its id, so a line may belong to either of its neighbours.
                let is_line = table.layout.position(ColumnRole::Line).is_some();
                table.broken = is_line.then_some(None);
                table.reject_row(file, &row, fault, is_line)
            }
        });
        match flow {
            Err(Halt::Stopped) => return flow,
            Err(_) if table.may_span_rows() => {
                table.mark_open(Unread::new("a row that may belong to it", "the file breaks off"))
            }
            _ => {}
        }
        table.close(file).and(flow)
    }

    fn may_span_rows(&self) -> bool {
        self.open.0.len() > 1 || self.layout.position(ColumnRole::Line).is_some()
    }

    /// Whether a row above the header is no mere title.
    fn is_report(&self, row: &Row) -> bool {
        width(row) >= self.layout.least_width().max(2) && row.cells.iter().any(|cell| reports(cell))
    }

    fn row(&mut self, file: &mut File, row: Row) -> Flow {
        if let Some(layout) = further_header(&row, file.options) {
            self.layout = layout;
            return self.close(file);
        }
        let location = file.location("row", row.number);
        // Where a quote or a line end has broken a cell, its rest begins a row of its own.
        let is_rest =
            row.cells.first().is_some_and(|first| is_prose(first) || first.ends_with('"'))
                && self
                    .layout
                    .first_result()
                    .is_some_and(|at| at > 0 || row.cells.len() < self.layout.names.len())
                || row.cells.len() < self.layout.least_width() && is_prose(&row.cells.join(" "));
        let number = self.layout.line_number(&row.cells);
        let id = self.layout.position(ColumnRole::Id).and_then(|at| row.cells.get(at)).cloned();
        let trace = self.layout.trace(location.clone(), &row.cells);
        let mut record = match self.record(location.clone(), row) {
            Ok(record) => record,
            Err(fault) => {
                let id = id.filter(|id| !id.is_empty());
                let is_own =
                    self.open.0.first().is_some_and(|open| Some(&open.report.id) == id.as_ref());
                self.broken = id.map(Some);
                return self.reject(file, location, fault, trace, is_rest || is_own);
            }
        };
        if self.broken.take().is_some_and(|id| id.is_none_or(|id| id == record.report.id)) {
            record.report.unread.push(Unread::rejected_record());
        }
        let (rows, bytes) = &self.open;
        if is_rest && record.is_blank() && record.line.is_none() {
            return self.reject(file, location, Fault::NoText, None, true);
        } else if rows.len() < ROWS_PER_REPORT
            && *bytes < ROW_BYTES
            && continues(&self.layout, rows, &record, number)
        {
            file.send(Item::Joined)?;
        } else {
            self.close(file)?;
        }
        self.open.1 += record.report.text.len()
            + record.sections.iter().map(|(_, text)| text.len()).sum::<usize>();
        self.open.0.push(record);
        Ok(())
    }

    fn reject_row(&mut self, file: &mut File, row: &Row, fault: Fault, is_rest: bool) -> Flow {
        let location = file.location("row", row.number);
        let trace = self.layout.trace(location.clone(), &row.cells);
        self.reject(file, location, fault, trace, is_rest)
    }

    fn reject(
        &mut self,
        file: &mut File,
        location: Location,
        fault: Fault,
        trace: Option<Record>,
        is_rest: bool,
    ) -> Flow {
        if is_rest {
            self.mark_open(Unread::rejected_record());
        }
        file.reject(location, fault, trace.filter(|_| !self.layout.stands_alone(file)))
    }

    fn mark_open(&mut self, part: Unread) {
        if let Some(above) = self.open.0.last_mut() {
            above.report.unread.push(part);
        }
    }

    fn close(&mut self, file: &mut File) -> Flow {
        let (rows, _) = std::mem::take(&mut self.open);
        if rows.is_empty() { Ok(()) } else { file.send(Item::Record(Record::joined(rows))) }
    }

    fn record(&self, location: Location, mut row: Row) -> Result<Record, Fault> {
        let (found, expected) = (row.cells.len(), self.layout.names.len());
        // Some programs leave off empty cells at the end of a row.
        let too_short = found < self.layout.least_width();
        if !self.is_ragged && (width(&row) > expected || too_short) {
            return Err(Fault::Width { found, expected });
        }
        let former = self.layout.with_former_html(&location, &row.cells);
        let unread = self.layout.open_documents(&mut row.cells);
        let written = self.layout.position(ColumnRole::Date).and_then(|at| row.cells.get(at));
        let recounted =
            written.filter(|_| self.is_1904).and_then(|cell| Written::serial_from_1904(cell));
        let mut record = self.layout.record(location, row.cells)?;
        if let Some(former) = former {
            record.former = vec![former];
        }
        if recounted.is_some() {
            record.former = vec![record.former.first().unwrap_or(&record).clone()];
            record.date = recounted;
        }
        record.report.unread.extend(unread);
        Ok(record)
    }
}

/// The rows that are searched for the header, and shown as a sample.
fn head(
    rows: &mut impl Iterator<Item = Result<RowOrFault, FileError>>,
) -> Result<Vec<RowOrFault>, FileError> {
    let (mut head, mut bytes) = (Vec::new(), 0);
    while head.len() < 2 * HEADER_ROWS
        && bytes < ROW_BYTES
        && let Some(row) = rows.next().transpose()?
    {
        bytes += row
            .iter()
            .flat_map(|row| &row.cells)
            .map(|cell| cell.len() + size_of::<String>())
            .sum::<usize>();
        head.push(row);
    }
    Ok(head)
}

/// Whether a row holds more of the report in the rows above it, in a table that does not number the
/// lines or gives their report only once. `number` is the row's line number.
fn continues(layout: &Layout, rows: &[Record], next: &Record, number: Option<u64>) -> bool {
    let Some(open) = rows.first() else { return false };
    let (above, row) = (&open.report, &next.report);
    if row.id.is_empty() && row.patient.is_none() && next.date.is_none() {
        // Merged cells name the report on its first row only.
        let identifiers = [ColumnRole::Id, ColumnRole::Patient, ColumnRole::Date]
            .iter()
            .filter_map(|&role| layout.position(role));
        return !above.id.is_empty()
            && row.exam.is_none()
            && (identifiers.count() > 1 || number > Some(1));
    }
    let same_study = (&row.id, &row.patient, &row.exam) == (&above.id, &above.patient, &above.exam);
    let is_line =
        !row.text.contains('\n') && next.sections.iter().all(|(_, text)| !text.contains('\n'));
    let same_report = same_study
        && !row.id.is_empty()
        && (ReportName::accession(&row.id).is_some()
            || row.patient.as_deref().and_then(|id| PatientId::new(id, None)).is_some())
        && (&next.date, next.status, &next.authority) == (&open.date, open.status, &open.authority);
    let is_copy = rows.len() == 1 && row.text == above.text && next.sections == open.sections;
    let is_later = next.signed != open.signed;
    same_report && next.line.is_none() && !is_copy && !is_later && (is_line || next.is_addendum())
}
