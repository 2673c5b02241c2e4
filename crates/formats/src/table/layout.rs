//! Gives each column a role.

use super::guess::{When, when};
use super::{Column, ColumnRole, Name, TableSummary, guess, recognise};
use crate::prose::{is_prose, reports};
use crate::readers::File;
use crate::record::filled;
use crate::{FileError, Options, Pass};

/// The characters of a value that a [`Column`] shows.
const SAMPLE_LENGTH: usize = 80;

/// The mean length in bytes from which a column counts as prose, whatever its shape.
const PROSE_LENGTH: usize = 40;

/// A row's cells.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// Its position in the file, from 1.
    pub number: u64,
    pub cells: Vec<String>,
}

/// What kind of names a table has.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Naming {
    Header,
    /// JSON keys, of which those from this place on lead into nested values. A key that is exactly
    /// a role's name beats the usual ranking.
    Keys {
        nested_from: usize,
    },
}

/// Why a column has a claim to a role, the strongest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Ground {
    Chosen,
    Literal,
    /// Its name is a usual one, with this rank.
    Usual(usize),
    Guessed,
}

type Claim = Option<(ColumnRole, Ground)>;

/// The roles of a table's columns.
#[derive(Clone)]
pub(crate) struct Layout {
    pub names: Vec<String>,
    pub(super) roles: Vec<ColumnRole>,
    /// What the user or the column's name made it, even if another column then won that role.
    claims: Vec<Claim>,
    /// Each wanted condition that has a column.
    pub(super) labels: Vec<(String, usize)>,
    /// The roles under release 0.1.0, which guessed none, if they differ.
    pub(super) former_roles: Option<Vec<ColumnRole>>,
    /// Whether it is radsift's own form of JSON, whose `text` is the whole report by definition.
    is_own_form: bool,
    pub(super) keeps_details: bool,
}

impl Layout {
    pub fn new(names: Vec<String>, options: &Options, naming: Naming) -> Self {
        let keys: Vec<_> = names.iter().map(|name| Name::new(name)).collect();
        let claims: Vec<Claim> =
            (0..names.len()).map(|at| claim(&names[at], at, options, naming)).collect();
        let usual: Vec<Claim> =
            claims.iter().map(|claim| claim.filter(|claim| claim.1 != Ground::Guessed)).collect();
        let (mut roles, mut former_roles) = (assign(&claims), assign(&usual));
        choose_dates(&mut roles, &claims, &names);

        let general = roles
            .iter()
            .position(|&role| role == ColumnRole::Label)
            .filter(|_| options.conditions.len() == 1);
        let chosen = general.filter(|&at| claims[at] == Some((ColumnRole::Label, Ground::Chosen)));
        let labels: Vec<_> = (options.conditions.iter())
            .filter_map(|condition| {
                let own = keys.iter().position(|key| super::label::is_for(key, condition));
                Some((condition.clone(), chosen.or(own).or(general)?))
            })
            .collect();
        labels.iter().for_each(|&(_, at)| {
            (roles[at], former_roles[at]) = (ColumnRole::Label, ColumnRole::Label)
        });
        let is_same = |(now, before): (&ColumnRole, &ColumnRole)| {
            now == before
                || *before == ColumnRole::Ignore
                    && matches!(now, ColumnRole::Issued | ColumnRole::Authority)
        };
        let former_roles = (!roles.iter().zip(&former_roles).all(is_same)).then_some(former_roles);
        let is_own_form = claims.contains(&Some((ColumnRole::Text, Ground::Literal)));
        Self {
            names,
            roles,
            claims,
            labels,
            former_roles,
            is_own_form,
            keeps_details: options.details,
        }
    }

    /// How many columns have a usual name, or one that the user gave.
    pub fn recognised(&self) -> usize {
        self.claims.iter().flatten().filter(|claim| claim.1 != Ground::Guessed).count()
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

    /// Whether the survey can stop at the header, because no row can bear on another. A pipe is
    /// surveyed only where a report would otherwise fall apart, since that keeps it in memory.
    pub fn ends_survey(&self, file: &File) -> bool {
        file.pass == Pass::Survey && (file.context.is_lone_and_held || self.stands_alone(file))
    }

    /// Whether its rows are linked to no others.
    pub fn stands_alone(&self, file: &File) -> bool {
        let has = |role| self.position(role).is_some();
        let has_parts = has(ColumnRole::Line) || has(ColumnRole::Status) && has(ColumnRole::Id);
        let may_overlap = has(ColumnRole::Patient) || has(ColumnRole::Date);
        !has_parts && (file.context.is_lone_pipe || !may_overlap)
    }

    /// Whether nothing says what the column at this place holds. It may lie past the last name.
    fn is_unfamiliar(&self, at: usize) -> bool {
        !self.is_own_form
            && self.claims.get(at).is_none_or(Option::is_none)
            && self.roles.get(at) != Some(&ColumnRole::Label)
    }

    /// Whether a cell that is not read may be part of the report. Comments are usually the
    /// user's own, but may be the radiologist's.
    pub(super) fn may_be_text(&self, at: usize, cell: &str) -> bool {
        let is_comment = || {
            matches!(self.claims.get(at), Some(Some((ColumnRole::Ignore, Ground::Usual(_)))))
                && ["comment", "remark"]
                    .iter()
                    .any(|word| Name::new(&self.names[at]).as_str().starts_with(word))
        };
        match self.is_unfamiliar(at) {
            true => is_prose(cell),
            false => !self.is_own_form && is_comment() && reports(cell),
        }
    }

    /// Whether its role comes only from the words of its name.
    pub(super) fn is_guessed(&self, at: usize) -> bool {
        matches!(self.claims[at], Some((_, Ground::Guessed)))
    }

    /// Refuses a reading under which part of each report could go unread.
    pub fn check(&self, options: &Options, sample: &[Row]) -> Result<(), FileError> {
        let exists = |column| {
            self.names.iter().enumerate().any(|(at, name)| selects(column, at, &Name::new(name)))
        };
        if let Some((column, _)) = options.columns.iter().find(|(column, _)| !exists(column)) {
            return Err(FileError::NoSuchColumn(column.clone()));
        } else if self.recognised() == 0 && self.first_result().is_none() {
            return Err(FileError::NoTextColumn);
        }
        let cells = |at: usize| sample.iter().filter_map(move |row| row.cells.get(at));
        let bytes = |at: usize| cells(at).map(String::len).sum::<usize>();
        let columns = || 0..self.names.len();
        let read: usize = columns().filter(|&at| self.roles[at].is_result()).map(bytes).sum();
        let is_long = |at: usize| bytes(at) > read.max(PROSE_LENGTH * sample.len());
        // A guess that it is a mere detail does not hold for the longest column.
        let is_doubtful = |at: usize| {
            self.is_guessed(at) && self.roles[at] == ColumnRole::Ignore && !self.is_own_form
        };
        let is_chosen = options.columns.iter().any(|(_, role)| role.is_result());
        let may_be_text = |&at: &usize| {
            cells(at).any(|cell| self.may_be_text(at, cell))
                || (self.is_unfamiliar(at) || is_doubtful(at)) && !is_chosen && is_long(at)
        };
        match columns().find(may_be_text) {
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
}

fn claim(written: &str, at: usize, options: &Options, naming: Naming) -> Claim {
    let name = Name::new(written);
    if let Some(&(_, role)) = options.columns.iter().rfind(|(column, _)| selects(column, at, &name))
    {
        return Some((role, Ground::Chosen));
    }
    let Some((role, rank)) = recognise(&name) else {
        return guess(written).map(|role| (role, Ground::Guessed));
    };
    let ground = match naming {
        Naming::Keys { nested_from } if at >= nested_from => Ground::Guessed,
        Naming::Keys { .. } if name.as_str() == role.name() => Ground::Literal,
        _ => Ground::Usual(rank),
    };
    Some((role, ground))
}

/// Gives each role to the column with the best claim.
fn assign(claims: &[Claim]) -> Vec<ColumnRole> {
    let mut roles = vec![ColumnRole::Ignore; claims.len()];
    for role in ColumnRole::ALL {
        let ranked = (claims.iter().enumerate())
            .filter_map(|(at, claim)| claim.filter(|c| c.0 == role).map(|c| (c.1, at)));
        let Some(best) = ranked.clone().min() else { continue };
        // Text is never dropped for a better name, only for the user's own choice.
        let is_shared = role.is_prose() || role == ColumnRole::Issued;
        let shares = |ground| is_shared && (best.0 > Ground::Chosen || ground == Ground::Chosen);
        ranked
            .filter(|&claim| claim == best || shares(claim.0))
            .for_each(|(_, at)| roles[at] = role);
    }
    roles
}

/// The study's date is the day on which it was performed. Those of the report order its versions.
fn choose_dates(roles: &mut [ColumnRole], claims: &[Claim], names: &[String]) {
    let dates = claims.iter().enumerate().filter_map(|(at, claim)| match *claim {
        Some((ColumnRole::Date, ground)) => Some((at, ground, when(&names[at]))),
        _ => None,
    });
    let rank = |&(at, ground, when): &(usize, Ground, When)| {
        // A name such as "Exam time" often has only the time of day.
        let name = Name::new(&names[at]);
        let is_time = name.as_str().ends_with("time") && !name.as_str().contains("date");
        (ground.min(Ground::Usual(0)), is_time, when, ground, at)
    };
    let best = dates.clone().min_by_key(rank).map(|date| date.0);
    for (at, _, when) in dates {
        roles[at] = match when {
            _ if Some(at) == best => ColumnRole::Date,
            When::Reported => ColumnRole::Issued,
            _ => ColumnRole::Ignore,
        };
    }
}

/// Whether the user's `column` means the one at this position.
fn selects(column: &str, at: usize, name: &Name) -> bool {
    column.parse::<usize>().map_or_else(|_| Name::new(column) == *name, |number| number == at + 1)
}
