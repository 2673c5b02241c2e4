//! CSV, TSV and their kin.
//!
//! The splitting is our own because of two things that real exports have and general readers pass
//! over in silence: a space between the separator and a quote, and a quote left open, which
//! swallows the rows below.

use std::collections::VecDeque;
use std::io::Read;

use super::lines::Lines;
use super::{File, Flow};
use crate::limits::{COLUMNS, HEADER_ROWS, REPORT_BYTES, ROW_BYTES};
use crate::table::{Name, Row, RowOrFault, Table, find_header, recognise};
use crate::{Fault, FileError, Options};

const SEPARATORS: [char; 4] = [',', ';', '|', '\t'];

pub(super) fn read(file: &mut File, head: &str, utf8: impl Read) -> Flow {
    let (separator, _) = split_head(head, file.options);
    Table::read(file, &mut Rows::new(utf8, separator), None)
}

/// Whether a file with no telling name is a table rather than one report.
pub(super) fn looks_like_table(head: &str, options: &Options) -> bool {
    let (separator, rows) = split_head(head, options);
    let Some((at, layout)) = find_header(&rows, options) else {
        return separator == '\t'
            && rows.len() > 1
            && rows.iter().all(|row| row.cells.len() == rows[0].cells.len().max(3));
    };
    let below = &rows[at + 1..];
    let widths =
        layout.first_result().map_or(layout.names.len(), |at| at.max(1) + 1)..=layout.names.len();
    let fitting = below.iter().filter(|row| widths.contains(&row.cells.len())).count();
    // A report may open with "Report" or "FINDINGS:", or with a small table of the patient's
    // details.
    let is_unknown = |name: &str| recognise(&Name::new(name)).is_none();
    let is_sentence =
        |name: &String| name.ends_with(':') || name.ends_with('.') && is_unknown(name);
    let is_phrase = |name: &String| name.contains(' ') && is_unknown(name);
    match layout.recognised() {
        named if (named == 1 || fitting == 0) && layout.names.iter().any(is_sentence) => false,
        1 if layout.names.len() == 1 => {
            at == 0 && Name::new(&layout.names[0]).as_str().ends_with("text")
        }
        1 if separator != '\t' && (at > 0 || layout.names.iter().any(is_phrase)) => false,
        1 => fitting > 0 && fitting + 1 >= below.len(),
        _ if layout.first_result().is_some() => 2 * fitting >= below.len(),
        _ => 2 * fitting > below.len(),
    }
}

/// The separator under which the header names the most columns, or else the most rows agree in
/// width.
fn split_head(head: &str, options: &Options) -> (char, Vec<Row>) {
    let split = |separator| {
        let rows = Rows::new(head.as_bytes(), separator).map_while(Result::ok).flatten();
        let rows: Vec<_> = rows
            .filter(|row| row.cells.iter().any(|cell| !cell.is_empty()))
            .take(HEADER_ROWS)
            .collect();
        let header = find_header(&rows, options)
            .map(|(_, layout)| (layout.recognised(), layout.names.len()));
        let agreeing = rows
            .windows(2)
            .filter(|pair| pair[0].cells.len() == pair[1].cells.len().max(2))
            .count();
        // A single column is not split at its commas.
        let agreeing = if header.is_some_and(|(_, width)| width == 1) { 0 } else { agreeing };
        ((header, agreeing), separator, rows)
    };
    // The tab comes last and wins a tie, so it stands for a file that has no separator.
    let present = SEPARATORS.into_iter().filter(|&mark| mark == '\t' || head.contains(mark));
    let best = present.map(split).max_by_key(|(fit, ..)| *fit);
    best.map_or(('\t', Vec::new()), |(_, separator, rows)| (separator, rows))
}

/// Rows of trimmed cells, numbered as a spreadsheet shows them.
struct Rows<R> {
    lines: Lines<R>,
    /// Lines to read again, after the quote that seemed to hold them proved to be left open.
    returned: VecDeque<String>,
    separator: char,
    number: u64,
}

impl<R: Read> Rows<R> {
    fn new(utf8: R, separator: char) -> Self {
        Self { lines: Lines::new(utf8, ROW_BYTES), returned: VecDeque::new(), separator, number: 0 }
    }

    fn line(&mut self) -> Result<Option<String>, FileError> {
        match self.returned.pop_front() {
            None => Ok(self.lines.next_line()?.map(str::to_owned)),
            line => Ok(line),
        }
    }

    fn row(&mut self) -> Result<Option<RowOrFault>, FileError> {
        let Some(first) = self.line()? else { return Ok(None) };
        self.number += 1;
        let mut splitter =
            Splitter { separator: self.separator, cells: Vec::with_capacity(8), quoted: None };
        let (mut state, mut taken, mut bytes) = (splitter.feed(&first), Vec::new(), 0);
        while state == State::InQuotes && bytes <= REPORT_BYTES {
            let Some(line) = self.line()? else { break };
            (state, bytes) = (splitter.feed(&line), bytes + line.len() + 1);
            taken.push(line);
        }
        if splitter.cells.len() > COLUMNS {
            return Err(FileError::TooMany { what: "a row", parts: "cells", limit: COLUMNS });
        } else if state == State::Done {
            return Ok(Some(Ok(Row { number: self.number, cells: splitter.cells })));
        }
        taken.into_iter().rev().for_each(|line| self.returned.push_front(line));
        Ok(Some(Err((Row { number: self.number, cells: splitter.cells }, Fault::OpenQuote))))
    }
}

impl<R: Read> Iterator for Rows<R> {
    type Item = Result<RowOrFault, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.row().transpose()
    }
}

#[derive(PartialEq)]
enum State {
    Done,
    InQuotes,
    /// A quoted cell has run into the opening quote of another.
    LeftOpen,
}

/// Splits one row, a line at a time.
struct Splitter {
    separator: char,
    cells: Vec<String>,
    /// The quoted cell that the last line ended in.
    quoted: Option<String>,
}

impl Splitter {
    fn feed(&mut self, line: &str) -> State {
        let mut rest = Some(line);
        while let Some(text) = rest.filter(|_| self.cells.len() <= COLUMNS) {
            let carried = self.quoted.take();
            let runs_on = carried.is_some();
            let inside =
                if runs_on { Some(text) } else { text.trim_start_matches(' ').strip_prefix('"') };
            if let Some(inside) = inside {
                let mut cell = carried.unwrap_or_default();
                match self.close_quote(inside, &mut cell, runs_on) {
                    Ok(after) => {
                        self.push(&cell);
                        rest = after;
                        continue;
                    }
                    // `"Definite" tumour` is a bare cell that happens to begin with a quotation.
                    Err(State::Done) => {}
                    Err(state) => {
                        self.quoted = Some(cell + "\n");
                        return state;
                    }
                }
            }
            let (cell, after) = text
                .split_once(self.separator)
                .map_or((text, None), |(cell, after)| (cell, Some(after)));
            // `="00417"` is how exports keep leading zeros from a spreadsheet.
            self.push(
                cell.strip_prefix("=\"").and_then(|cell| cell.strip_suffix('"')).unwrap_or(cell),
            );
            rest = after;
        }
        State::Done
    }

    /// Reads up to a closing quote and returns what follows its separator, or the state in which
    /// the line ends.
    fn close_quote<'a>(
        &self,
        mut text: &'a str,
        cell: &mut String,
        runs_on: bool,
    ) -> Result<Option<&'a str>, State> {
        let mut is_quotation = None;
        while let Some((before, after)) = text.split_once('"') {
            cell.push_str(before);
            let next = after.trim_start_matches(' ');
            if let Some(after) = after.strip_prefix('"') {
                text = after;
            } else if next.is_empty() || next.starts_with(self.separator) {
                return Ok(next.get(1..));
            } else if runs_on
                && (before.ends_with(self.separator) || before.is_empty() && cell.ends_with('\n'))
            {
                return Err(State::LeftOpen);
            } else {
                let word = before.rsplit(' ').next().unwrap_or_default();
                let is_inches = word != before && word.parse::<f32>().is_ok();
                is_quotation.get_or_insert(!before.ends_with([' ', '(']) && !is_inches);
                text = after;
            }
            cell.push('"');
        }
        cell.push_str(text);
        Err(if !runs_on && is_quotation == Some(true) { State::Done } else { State::InQuotes })
    }

    fn push(&mut self, cell: &str) {
        let cell = cell.trim_matches(|c: char| c.is_whitespace() || c == '\0' || c == '\x1a');
        // Databases export a missing value as this word.
        self.cells.push(if cell == "NULL" { String::new() } else { cell.to_owned() });
    }
}
