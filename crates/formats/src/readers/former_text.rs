//! The patient and the date that release 0.1.0 found in a text file. Reviews were stored under them,
//! so this must never change. It is only used for aliases.

use crate::date::Written;
use crate::record::filled;
use crate::table::{Name, recognise};
use crate::{ColumnRole, Date, DateOrder};

/// The lines at the top that it searched.
const HEADER_LINES: usize = 20;

pub(super) fn header(text: &str, order: Option<DateOrder>) -> (Option<String>, Option<Date>) {
    let is_id =
        |value: &&str| value.chars().filter(char::is_ascii_digit).count() * 2 >= value.len().max(1);
    let day = |value| Written::parse(value).ok()??.under(order);
    let patient = fields(text, ColumnRole::Patient).find(is_id).and_then(filled);
    (patient, fields(text, ColumnRole::Date).next().and_then(day))
}

/// The values of `Name: value` fields at the top that have this role, surest name first.
fn fields(text: &str, role: ColumnRole) -> impl Iterator<Item = &str> {
    let lines = text.split(['\r', '\n']).filter(|line| !line.is_empty()).take(HEADER_LINES);
    let mut found: Vec<_> = (lines
        .flat_map(|line| line.split(['\t', '|']))
        .flat_map(|part| part.split("   ")))
    .filter_map(|field| {
        let (name, value) =
            field.split_once(':').filter(|(name, value)| name.len() <= 30 && value.len() <= 100)?;
        recognise(&Name::new(name))
            .filter(|claim| claim.0 == role)
            .map(|(_, rank)| (rank, value.trim()))
    })
    .collect();
    found.sort_by_key(|&(rank, _)| rank);
    found.into_iter().map(|(_, value)| value)
}
