//! XLSX workbooks. Every sheet that has report text is read.

use std::io::{Cursor, Read, Seek};
use std::sync::Arc;

use calamine::{DataRef, Reader, SheetType, Style, Xlsx};
use zip::ZipArchive;

use super::{File, Flow, Halt};
use crate::limits::{COLUMNS, REPEATED_TEXT_BYTES, ROW_BYTES, UNPACKED_WORKBOOK_BYTES};
use crate::table::{Row, Sheet, Table};
use crate::{FileError, Pass};

pub(super) fn read(file: &mut File, packed: &[u8], reader: impl Read + Seek) -> Flow {
    // One long string can stand in any number of cells.
    let mut allowance = unpacked_size(packed)? + REPEATED_TEXT_BYTES;
    let mut workbook = Xlsx::new(reader).map_err(|_| FileError::Workbook)?;
    let sheets =
        workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let sheets: Vec<_> = sheets.map(|sheet| sheet.name.clone()).collect();
    let name = file.name.clone();
    let (mut errors, mut any_read, mut last) =
        (Vec::new(), false, Sheet::new(workbook.has_1904_epoch()));
    for sheet in &sheets {
        if sheets.len() > 1 {
            file.name = Arc::from(format!("{name} [{sheet}]"));
        }
        let mut cells = workbook.worksheet_cells_reader(sheet).map_err(|_| FileError::Workbook)?;
        let padding: Vec<_> = cells.styles().iter().map(zero_padding).collect();
        let next_cell = || {
            let cell = cells.next_cell_with_style_id().map_err(|_| FileError::Workbook)?;
            let Some((cell, style)) = cell else { return Ok(None) };
            let text = text(cell.get_value(), *padding.get(style).unwrap_or(&0));
            allowance = allowance.checked_sub(text.len()).ok_or(FileError::Swollen)?;
            Ok(Some((cell.get_position(), text)))
        };
        let mut rows = rows(next_cell).map(|row| row.map(Ok)).peekable();
        if rows.peek().is_some() {
            match Table::read(file, &mut rows, Some(&mut last)) {
                // Only its last cell tells that a workbook is not swollen.
                Ok(()) if file.pass == Pass::Survey => rows.try_for_each(|row| row.map(drop))?,
                Ok(()) => any_read = true,
                Err(Halt::Failed(error)) if error != FileError::Swollen => {
                    let is_unnamed =
                        matches!(error, FileError::NoTextColumn | FileError::NoSuchColumn(_));
                    errors.push((is_unnamed && !last.has_findings, error));
                }
                ended => return ended,
            }
        }
    }
    // A sheet of notes is no fault, so long as another has the reports.
    errors.retain(|&(is_notes, _)| !(any_read && is_notes));
    let error = errors.into_iter().min_by_key(|&(is_notes, _)| is_notes);
    error.map_or(Ok(()), |(_, error)| Err(error.into()))
}

fn unpacked_size(packed: &[u8]) -> Result<usize, FileError> {
    let archive = ZipArchive::new(Cursor::new(packed)).map_err(|_| FileError::Workbook)?;
    let has = |path| archive.index_for_name(path).is_some();
    if has("content.xml") || has("xl/workbook.bin") {
        Err(FileError::Unsupported {
            what: "an OpenDocument or binary Excel file",
            remedy: "save it as .xlsx, CSV or text",
        })
    } else if !has("[Content_Types].xml") {
        Err(FileError::Unsupported {
            what: "a zip archive",
            remedy: "unpack it and give the files inside",
        })
    } else if archive.decompressed_size().is_some_and(|size| size > UNPACKED_WORKBOOK_BYTES as u128)
    {
        Err(FileError::TooLarge { what: "the unpacked workbook", limit: UNPACKED_WORKBOOK_BYTES })
    } else {
        Ok(archive.decompressed_size().map_or(UNPACKED_WORKBOOK_BYTES, |size| size as usize))
    }
}

/// Gathers a stream of `((row, column), text)` into rows, so that a sheet is never held whole.
fn rows(
    mut next_cell: impl FnMut() -> Result<Option<((u32, u32), String)>, FileError>,
) -> impl Iterator<Item = Result<Row, FileError>> {
    let cells = std::iter::from_fn(move || next_cell().transpose());
    let mut cells =
        cells.filter(|cell| !matches!(cell, Ok((_, text)) if text.is_empty())).fuse().peekable();
    std::iter::from_fn(move || {
        let first = match cells.peek()? {
            Ok(((row, _), _)) => *row,
            Err(error) => return Some(Err(error.clone())),
        };
        let mut row = Row { number: u64::from(first) + 1, cells: Vec::new() };
        let mut bytes = 0;
        while let Some(Ok(((_, column), text))) =
            cells.next_if(|cell| matches!(cell, Ok(((row, _), _)) if *row == first))
        {
            bytes += text.len();
            if bytes > ROW_BYTES {
                return Some(Err(FileError::TooLarge { what: "a row", limit: ROW_BYTES }));
            }
            let column = (column as usize).min(COLUMNS);
            row.cells.resize(row.cells.len().max(column + 1), String::new());
            row.cells[column] = text;
        }
        Some(Ok(row))
    })
}

/// The digits that a format such as `00000` shows, so that an id stored as a number keeps its
/// leading zeros.
fn zero_padding(style: &Style) -> usize {
    let code = style.number_format.as_ref().map_or("", |format| &format.format_code);
    if code.bytes().all(|byte| byte == b'0') { code.len().min(32) } else { 0 }
}

fn text(value: &DataRef, width: usize) -> String {
    match value {
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            clean(text)
        }
        DataRef::SharedString(text) => clean(text),
        DataRef::Int(number) => format!("{number:0width$}"),
        DataRef::Float(number) => format!("{number:0width$}"),
        DataRef::Bool(value) => value.to_string(),
        DataRef::DateTime(moment) => {
            let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
            let date = format!("{year}-{month:02}-{day:02}");
            match (hour, minute, second) {
                (0, 0, 0) => date,
                _ => format!("{date} {hour:02}:{minute:02}:{second:02}"),
            }
        }
        DataRef::Error(_) | DataRef::Empty => String::new(),
    }
}

fn clean(text: &str) -> String {
    if text == "NULL" { String::new() } else { text.trim().replace("\r\n", "\n") }
}
