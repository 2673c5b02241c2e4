//! A row, message or resource: a report, or a part or version of one.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::date::Written;
use crate::{ColumnRole, Location, Report};

/// The bytes at the start of a text in which it may call itself an addendum.
const ADDENDUM_WITHIN: usize = 160;

/// The bytes from which a section that is found in the whole text cannot be there by chance.
const DISTINCTIVE: usize = 60;

/// What a reader found at one place.
#[derive(Debug)]
pub(crate) struct Record {
    pub location: Location,
    /// The report so far. Its id is empty if the source has none, and its text lacks `sections`.
    pub report: Report,
    /// Text from columns such as Findings, kept apart until the report's rows are joined.
    pub sections: Vec<(ColumnRole, String)>,
    pub date: Option<Written>,
    pub status: Status,
    /// When this version was issued, in seconds.
    pub issued: Option<i64>,
    /// Whether it is a row of a table that numbers the lines of each report.
    pub is_line: bool,
    /// Its line number there, if that can be read.
    pub line: Option<u64>,
    /// A hash that it shares with the other records of its report, if it can have any.
    pub key: Option<u64>,
    /// Whether its id can belong to no other study of this patient's, as an accession number can.
    pub id_is_unique: bool,
}

/// What a record says about its report's history, in the order in which versions come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Preliminary,
    Final,
    Corrected,
    Addendum,
    Withdrawn,
}

impl Status {
    /// Reads FHIR's codes and the words that tables use. An unknown word must not lose a report, so
    /// it is final.
    pub fn from_words(words: &str) -> Self {
        let letters: String = words
            .chars()
            .filter(char::is_ascii_alphabetic)
            .collect::<String>()
            .to_ascii_lowercase();
        let begins = |starts: &[&str]| starts.iter().any(|start| letters.starts_with(start));
        if begins(&[
            "enteredinerror",
            "inerror",
            "cancel",
            "deleted",
            "void",
            "withdrawn",
            "retracted",
        ]) {
            Self::Withdrawn
        } else if begins(&["addend", "append"]) {
            Self::Addendum
        } else if begins(&["correct", "amend", "modified", "edited", "revised"]) {
            Self::Corrected
        } else if begins(&[
            "prelim",
            "partial",
            "registered",
            "draft",
            "provisional",
            "interim",
            "unverified",
        ]) {
            Self::Preliminary
        } else {
            Self::Final
        }
    }
}

impl Record {
    pub fn new(location: Location, report: Report) -> Self {
        let status = Status::Final;
        Self {
            location,
            report,
            sections: Vec::new(),
            date: None,
            status,
            issued: None,
            is_line: false,
            line: None,
            key: None,
            id_is_unique: false,
        }
    }

    /// Whether it is an order that has no result yet.
    pub fn is_pending(&self) -> bool {
        self.status == Status::Preliminary && self.report.text.trim().is_empty()
    }

    /// Whether it is marked as an addendum, or says that it is one before its first sentence ends.
    pub fn is_addendum(&self) -> bool {
        let opening = &self.report.text[..self.report.text.floor_char_boundary(ADDENDUM_WITHIN)];
        let announces =
            |(before, _): (&str, &str)| !before.contains(". ") && !before.contains(".\n");
        self.status == Status::Addendum
            || self.status != Status::Withdrawn
                && opening.to_ascii_lowercase().split_once("addend").is_some_and(announces)
    }

    /// Adds the next row of the same report.
    pub fn join(&mut self, next: Self) {
        push_line(&mut self.report.text, &next.report.text);
        self.report.unread.extend(next.report.unread);
        for (role, text) in next.sections {
            match self.sections.iter_mut().find(|(own, _)| *own == role) {
                // Exports repeat a whole section beside each line of the narrative.
                Some((_, own)) if *own == text => {}
                Some((_, own)) => push_line(own, &text),
                None => self.sections.push((role, text)),
            }
        }
        for (condition, label) in next.report.labels {
            *self.report.labels.entry(condition).or_default() |= label;
        }
    }

    /// Moves the sections into the text. They follow it, because text after "INDICATION:" would
    /// read as history.
    pub fn compose(&mut self) {
        self.sections.sort_by_key(|(role, _)| *role);
        let whole = self.report.text.len();
        for (role, section) in self.sections.drain(..) {
            let text = &self.report.text[..whole];
            let is_repeat =
                text.ends_with(&section) || section.len() >= DISTINCTIVE && text.contains(&section);
            if !is_repeat {
                push_line(&mut self.report.text, &headed(role, &section));
            }
        }
    }
}

/// 64 bits make a clash among a million reports a chance of one in thirty million.
pub(crate) fn key(identity: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    identity.hash(&mut hasher);
    hasher.finish()
}

pub(crate) fn push_line(text: &mut String, line: &str) {
    if !text.is_empty() {
        text.push('\n');
    }
    text.push_str(line);
}

/// Whether the first word of `text`, after any rule of stars or dashes, names this section.
fn opens_with(role: ColumnRole, text: &str) -> bool {
    let words = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    words.get(..role.name().len()).is_some_and(|start| start.eq_ignore_ascii_case(role.name()))
}

/// A section's text under its heading.
pub(crate) fn headed(role: ColumnRole, text: &str) -> String {
    // "Findings suggest…" is a sentence, and still needs the heading.
    let first_line = text.lines().next().unwrap_or_default();
    let heading = first_line.split(':').next().unwrap_or_default();
    if opens_with(role, heading)
        && (role == ColumnRole::Addendum || heading.split_whitespace().count() == 1)
    {
        text.to_owned()
    } else {
        format!("{}: {text}", role.name().to_ascii_uppercase())
    }
}

/// A trimmed value, unless it is blank.
pub(crate) fn filled(value: &str) -> Option<String> {
    Some(value.trim()).filter(|value| !value.is_empty()).map(str::to_owned)
}
