//! Gives each column a role, and reads a row by those roles.

use super::{Column, ColumnRole, Name, TableSummary, recognise};
use crate::date::Written;
use crate::record::{Record, Status, filled, key, push_line};
use crate::{Fault, FileError, Location, Options, Report};

/// The characters of a value that a [`Column`] shows.
const SAMPLE_LENGTH: usize = 80;

/// The mean length in bytes from which a column counts as prose.
const PROSE_LENGTH: usize = 40;

/// A row's cells.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// Its position in the file, from 1.
    pub number: u64,
    pub cells: Vec<String>,
}

/// The roles of a table's columns.
pub(crate) struct Layout {
    pub names: Vec<String>,
    roles: Vec<ColumnRole>,
    /// Whether the user or the column's name gave it a role, even one that another column then won.
    known: Vec<bool>,
    /// Each wanted condition that has a column.
    labels: Vec<(String, usize)>,
}

impl Layout {
    /// With `literal`, a column named exactly for a role beats the usual ranking, as JSON rows
    /// expect.
    pub fn new(names: Vec<String>, options: &Options, literal: bool) -> Self {
        let keys: Vec<_> = names.iter().map(|name| Name::new(name)).collect();
        let claims: Vec<Option<(ColumnRole, usize)>> = (keys.iter().enumerate())
            .map(|(at, name)| {
                match options.columns.iter().rfind(|(column, _)| selects(column, at, name)) {
                    Some(&(_, role)) => Some((role, 0)),
                    None => recognise(name).map(|(role, rank)| {
                        match literal && name.as_str() == role.name() {
                            true => (role, 1),
                            false => (role, rank + 2),
                        }
                    }),
                }
            })
            .collect();
        let mut roles = vec![ColumnRole::Ignore; names.len()];
        for role in ColumnRole::ALL {
            let ranked = claims
                .iter()
                .enumerate()
                .filter_map(|(at, claim)| claim.filter(|c| c.0 == role).map(|c| (c.1, at)));
            let Some(best) = ranked.clone().min() else { continue };
            // Text is never dropped for a better name, only for the user's own choice.
            let shares = |rank| role.is_prose() && (best.0 > 0 || rank == 0);
            ranked
                .filter(|&claim| claim == best || shares(claim.0))
                .for_each(|(_, at)| roles[at] = role);
        }

        let general = roles
            .iter()
            .position(|&role| role == ColumnRole::Label)
            .filter(|_| options.conditions.len() == 1);
        let chosen = general.filter(|&at| claims[at] == Some((ColumnRole::Label, 0)));
        let labels: Vec<_> = (options.conditions.iter())
            .filter_map(|condition| {
                let name = Name::new(condition);
                let own =
                    keys.iter().position(|key| key.as_str().replace("label", "") == name.as_str());
                Some((condition.clone(), chosen.or(own).or(general)?))
            })
            .collect();
        labels.iter().for_each(|&(_, at)| roles[at] = ColumnRole::Label);
        Self { names, roles, known: claims.iter().map(Option::is_some).collect(), labels }
    }

    /// How many columns were recognised.
    pub fn recognised(&self) -> usize {
        self.known.iter().filter(|&&known| known).count()
    }

    pub fn position(&self, role: ColumnRole) -> Option<usize> {
        self.roles.iter().position(|&own| own == role)
    }

    /// The first column that holds the report's result.
    pub fn first_result(&self) -> Option<usize> {
        self.roles.iter().position(|role| role.is_result())
    }

    /// The cells that a row must have, to reach its text and all that identifies it.
    pub fn least_width(&self) -> usize {
        let identifiers =
            [ColumnRole::Id, ColumnRole::Patient, ColumnRole::Date].map(|role| self.position(role));
        identifiers
            .into_iter()
            .chain([self.first_result()])
            .flatten()
            .max()
            .map_or(0, |last| last + 1)
    }

    /// Whether it has a row for each numbered line of a report.
    pub fn numbers_lines(&self) -> bool {
        self.position(ColumnRole::Line).is_some()
    }

    /// Whether a report's rows can lie apart, so that the survey must see them.
    pub fn links_rows(&self) -> bool {
        self.numbers_lines()
            || self.position(ColumnRole::Status).and(self.position(ColumnRole::Id)).is_some()
    }

    /// Refuses a reading under which part of each report could go unread.
    pub fn check(&self, options: &Options, sample: &[Row]) -> Result<(), FileError> {
        let exists = |column| {
            self.names.iter().enumerate().any(|(at, name)| selects(column, at, &Name::new(name)))
        };
        if let Some((column, _)) = options.columns.iter().find(|(column, _)| !exists(column)) {
            return Err(FileError::NoSuchColumn(column.clone()));
        }
        if self.recognised() == 0 {
            return Err(FileError::NoTextColumn);
        }
        if options.columns.iter().any(|(_, role)| role.is_result()) {
            return Ok(());
        }
        let bytes = |at: usize| {
            sample.iter().filter_map(|row| row.cells.get(at)).map(String::len).sum::<usize>()
        };
        let columns = || 0..self.names.len();
        let read: usize = columns().filter(|&at| self.roles[at].is_result()).map(bytes).sum();
        let unfamiliar = columns()
            .find(|&at| !self.known[at] && bytes(at) > read.max(PROSE_LENGTH * sample.len()));
        match unfamiliar {
            Some(at) => Err(FileError::UnfamiliarText(at + 1)),
            None => self.first_result().map(drop).ok_or(FileError::NoTextColumn),
        }
    }

    pub fn reading(
        &self,
        file: &str,
        header_row: Option<u64>,
        sample: &[Row],
        used: bool,
    ) -> TableSummary {
        let column = |(at, name): (usize, &String)| {
            let value =
                sample.iter().filter_map(|row| row.cells.get(at)).find(|cell| !cell.is_empty());
            Column {
                name: filled(name).unwrap_or_else(|| (at + 1).to_string()),
                role: self.roles[at],
                sample: value
                    .map(|value| value.chars().take(SAMPLE_LENGTH).collect())
                    .unwrap_or_default(),
            }
        };
        let columns = self.names.iter().enumerate().map(column).collect();
        TableSummary {
            input: 0,
            file: file.to_owned(),
            header_row,
            columns,
            date_order: None,
            used,
        }
    }

    /// Reads one row. The text is left untouched, since offsets may point into it.
    pub fn record(&self, location: Location, cells: Vec<String>) -> Result<Record, Fault> {
        let key = self.key(&location.file, &cells);
        let mut record = Record {
            key,
            is_line: key.is_some() && self.numbers_lines(),
            ..Record::new(location, Report::default())
        };
        for (condition, at) in &self.labels {
            if let Some(label) = parse_label(condition, cells.get(*at).map_or("", |cell| cell))? {
                record.report.labels.insert(condition.clone(), label);
            }
        }
        for (cell, &role) in cells.into_iter().zip(&self.roles) {
            let report = &mut record.report;
            match role {
                ColumnRole::Id => report.id = filled(&cell).unwrap_or_default(),
                ColumnRole::Patient => report.patient = filled(&cell),
                ColumnRole::Date => record.date = Written::parse(&cell)?,
                ColumnRole::Exam => report.exam = filled(&cell),
                ColumnRole::Line => {
                    // Spreadsheets write whole numbers as 1.0 or 1E+00 too.
                    let number = cell.parse::<f64>().ok().filter(|number| number.fract() == 0.0);
                    record.line = number.map(|number| number as u64);
                }
                ColumnRole::Status => record.status = Status::from_words(&cell),
                ColumnRole::Label | ColumnRole::Ignore => {}
                ColumnRole::Text if report.text.is_empty() => report.text = cell,
                ColumnRole::Text => push_line(&mut report.text, &cell),
                _ => record.sections.extend(filled(&cell).map(|text| (role, text))),
            }
        }

        Ok(record)
    }

    /// What a row shares with the other rows of its report, in a table where they can lie apart.
    pub fn key(&self, file: &str, cells: &[String]) -> Option<u64> {
        if !self.links_rows() {
            return None;
        }
        let cell =
            |role| self.position(role).and_then(|at| cells.get(at)).map_or("", |cell| cell.trim());
        match (cell(ColumnRole::Id), cell(ColumnRole::Patient), self.numbers_lines()) {
            ("", "", _) | ("", _, false) => None,
            // Without an id, the patient, the day and the study tell one report from another.
            ("", patient, true) => {
                Some(key((file, patient, cell(ColumnRole::Date), cell(ColumnRole::Exam))))
            }
            // An id without a patient may be a row number, which means nothing in another file.
            (id, patient @ "", _) | (id, patient, true) => Some(key((file, id, patient))),
            (id, _, false) => Some(key(id)),
        }
    }
}

/// Whether the user's `column` means the one at this position.
fn selects(column: &str, at: usize, name: &Name) -> bool {
    column.parse::<usize>().map_or_else(|_| Name::new(column) == *name, |number| number == at + 1)
}

/// Reads yes or no in any usual spelling. Blank is unknown.
pub(crate) fn parse_label(condition: &str, written: &str) -> Result<Option<bool>, Fault> {
    match written.trim().to_ascii_lowercase().as_str() {
        "yes" | "y" | "1" | "1.0" | "true" | "t" | "positive" => Ok(Some(true)),
        "no" | "n" | "0" | "0.0" | "false" | "f" | "negative" => Ok(Some(false)),
        "" => Ok(None),
        _ => Err(Fault::Label(condition.to_owned())),
    }
}
