//! Reads a row's cells by the roles of their columns.

use super::parse_label;
use super::{ColumnRole, Layout};
use crate::date::{Written, time_of_day};
use crate::identity::ReportName;
use crate::prose;
use crate::readers::{attachment, former_html, html};
use crate::record::{Line, Linking, Record, Status, filled, key, push_line};
use crate::{ExtraField, Fault, Location, Report, Unread};

/// How R, data frames and spreadsheets write a missing value.
const MISSING: [&str; 5] = ["NA", "<NA>", "NaN", "nan", "#N/A"];

impl Layout {
    /// Turns the cells of report text that hold RTF or HTML into text, and names what it could not.
    pub fn open_documents(&self, cells: &mut [String]) -> Vec<Unread> {
        let mut unread = Vec::new();
        for (at, (cell, role)) in cells.iter_mut().zip(&self.roles).enumerate() {
            if let Some(document) = role.is_prose().then(|| attachment::inline(cell)).flatten() {
                unread.extend(Unread::all(format!("column {}", at + 1), &document));
                *cell = document.text;
            }
        }
        unread
    }

    /// The row as release 0.1.0 read it, if it holds HTML.
    pub fn with_former_html(&self, location: &Location, cells: &[String]) -> Option<Record> {
        if !cells.iter().any(|cell| html::is_html(cell)) {
            return None;
        }
        let text = |cell: &String| match former_html::is_html(cell) {
            true => former_html::to_text(cell),
            false => cell.clone(),
        };
        let roles = self.former_roles.as_ref().unwrap_or(&self.roles);
        fill(location.clone(), cells.iter().map(text).collect(), roles, false).ok()
    }

    /// Reads one row. The text is left untouched, since offsets may point into it.
    pub fn record(&self, location: Location, mut cells: Vec<String>) -> Result<Record, Fault> {
        let is_missing = |cell: &String| MISSING.contains(&&**cell);
        let mut roles = self.roles.iter().zip(&cells);
        let differs = self.former_roles.is_some()
            || self.roles.iter().filter(|&&role| role == ColumnRole::Text).nth(1).is_some()
            || roles.any(|(&role, cell)| role != ColumnRole::Ignore && is_missing(cell));
        let former_roles = self.former_roles.as_ref().unwrap_or(&self.roles);
        let former =
            differs.then(|| fill(location.clone(), cells.clone(), former_roles, false).ok());

        for (at, cell) in cells.iter_mut().enumerate().take(self.roles.len()) {
            // "Critical finding" may be a column of answers.
            let is_answer = || parse_label("", cell).is_ok() || !cell.contains(char::is_alphabetic);
            if is_missing(cell) || self.roles[at].is_prose() && self.is_guessed(at) && is_answer() {
                cell.clear();
            }
        }
        let unfamiliar = (0..cells.len()).filter(|&at| self.may_be_text(at, &cells[at]));
        let unread = unfamiliar
            .map(|at| Unread::new(format!("column {}", at + 1), "it has an unfamiliar name"))
            .collect();
        let mut labels = Vec::new();
        for (condition, at) in &self.labels {
            let label = parse_label(condition, cells.get(*at).map_or("", |cell| cell))?;
            labels.extend(label.map(|label| (condition.clone(), label)));
        }
        let line = self.line(&cells);
        let columns = self.names.iter().zip(&self.roles).zip(&cells).filter(|_| self.keeps_details);
        let is_other = |role| matches!(role, ColumnRole::Ignore | ColumnRole::Label);
        let others = columns.filter(|((name, role), _)| is_other(**role) && !name.is_empty());
        let details = ExtraField::all(others.map(|((name, _), cell)| (&**name, cell)));

        let mut record = fill(location, cells, &self.roles, true)?;
        (record.report.labels, record.report.unread) = (labels.into_iter().collect(), unread);
        record.report.details = details;
        (record.line, record.former) = (line, Vec::from_iter(former.flatten()));
        let has_status = self.position(ColumnRole::Status).is_some();
        record.linking = if has_status { Linking::Versioned } else { Linking::Row };
        Ok(record)
    }

    /// The trace of a row, in case it is rejected. If its cells are out of line, its id is counted
    /// from either end and its patient is unknown.
    pub fn trace(&self, location: Location, cells: &[String]) -> Option<Record> {
        let at = self.position(ColumnRole::Id)?;
        let mut record = Record::new(location, Report::default());
        if cells.len() == self.names.len() {
            let cell = |role| filled(&cells[self.position(role)?]);
            record.report.patient = cell(ColumnRole::Patient);
            record.authority = cell(ColumnRole::Authority);
        }
        let places = [Some(at), (at + cells.len()).checked_sub(self.names.len())];
        let ids = places.into_iter().filter_map(|at| cells.get(at?));
        record.names = ids.filter_map(|id| ReportName::accession(id)).collect();
        record.names.dedup();
        record.linking = Linking::Versioned;
        (!record.names.is_empty()).then(|| record.into_trace())
    }

    /// The row's number and its report, in a table that numbers the lines.
    fn line(&self, cells: &[String]) -> Option<Line> {
        self.position(ColumnRole::Line)?;
        let cell =
            |role| self.position(role).and_then(|at| cells.get(at)).map_or("", |cell| cell.trim());
        let (id, patient) =
            (cell(ColumnRole::Id), (cell(ColumnRole::Patient), cell(ColumnRole::Authority)));
        let of = match ReportName::accession(id) {
            _ if id.is_empty() && patient.0.is_empty() => return None,
            Some(_) => key((id, patient)),
            // Without an id, the patient, the day and the study tell one report from another.
            None => key((id, patient, cell(ColumnRole::Date), cell(ColumnRole::Exam))),
        };
        Some(Line { of, number: self.line_number(cells) })
    }

    pub(super) fn line_number(&self, cells: &[String]) -> Option<u64> {
        // Spreadsheets write whole numbers as 1.0 or 1E+00 too.
        let number: f64 = cells.get(self.position(ColumnRole::Line)?)?.trim().parse().ok()?;
        (number.fract() == 0.0).then_some(number as u64)
    }
}

/// With `mends`, the columns of text are joined as they were cut.
fn fill(
    location: Location,
    cells: Vec<String>,
    roles: &[ColumnRole],
    mends: bool,
) -> Result<Record, Fault> {
    let (mut record, mut texts) = (Record::new(location, Report::default()), Vec::new());
    for (cell, &role) in cells.into_iter().zip(roles) {
        let report = &mut record.report;
        match role {
            ColumnRole::Id => report.id = filled(&cell).unwrap_or_default(),
            ColumnRole::Patient => report.patient = filled(&cell),
            ColumnRole::Authority => record.authority = filled(&cell),
            ColumnRole::Date => record.date = Written::parse(&cell)?,
            ColumnRole::Exam => report.exam = filled(&cell),
            ColumnRole::Status => record.status = Status::from_words(&cell),
            ColumnRole::Issued => {
                let day = Written::parse(&cell).ok().flatten();
                record.signed.extend(day.map(|day| (day, time_of_day(&cell))));
            }
            ColumnRole::Line | ColumnRole::Label | ColumnRole::Ignore => {}
            ColumnRole::Text => texts.push(cell),
            _ => record.sections.extend(filled(&cell).map(|text| (role, text))),
        }
    }
    if texts.len() == 1 {
        record.report.text = texts.remove(0);
        return Ok(record);
    }
    let pieces: Vec<&str> = texts.iter().map(String::as_str).collect();
    let filled = pieces.iter().rposition(|piece| !piece.is_empty()).map_or(0, |last| last + 1);
    let cuts = if mends { prose::cuts(&pieces[..filled]) } else { Vec::new() };
    let text = &mut record.report.text;
    for (at, piece) in pieces.into_iter().enumerate() {
        if cuts.contains(&at) {
            text.push_str(piece);
        } else {
            push_line(text, piece);
        }
    }
    Ok(record)
}
