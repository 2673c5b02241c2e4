//! A text file is one report.

use std::io::Read;

use super::{File, Flow, Item};
use crate::date::Written;
use crate::limits::REPORT_BYTES;
use crate::record::{Record, filled};
use crate::table::{Name, recognise};
use crate::{ColumnRole, FileError, Pass, Report};

/// The lines at the top that may name the patient, the date and the study.
const HEADER_LINES: usize = 20;

pub(super) fn read(file: &mut File, utf8: &mut dyn Read) -> Flow {
    if file.pass == Pass::Survey {
        return Ok(());
    }
    let mut bytes = Vec::new();
    if utf8.take(REPORT_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(FileError::from)?
        > REPORT_BYTES
    {
        return Err(FileError::TooLarge {
            what: "a text file is one report, and this one",
            limit: REPORT_BYTES,
        }
        .into());
    }
    let text = String::from_utf8_lossy(&bytes).into_owned();
    // "Patient:" is followed by a name as often as by an id.
    let is_id =
        |value: &&str| value.chars().filter(char::is_ascii_digit).count() * 2 >= value.len().max(1);
    // A lone ambiguous date stays unknown: there are no others to settle it, and the verdict does
    // not need it.
    let day = |value| Written::parse(value).ok()??.under(file.options.date_order);
    let report = Report {
        id: file.name.to_string(),
        patient: fields(&text, ColumnRole::Patient).find(is_id).and_then(filled),
        exam: fields(&text, ColumnRole::Exam).find_map(filled),
        ..Report::default()
    };
    let date = fields(&text, ColumnRole::Date).next().and_then(day).map(Written::Plain);
    file.send(Item::Record(Record {
        date,
        ..Record::new(file.location("line", 1), Report { text, ..report })
    }))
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
