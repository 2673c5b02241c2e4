//! A row, message or resource: a report, or a part or version of one.

mod body;
pub(crate) mod parts;
mod status;

use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};
use twox_hash::XxHash64;

pub(crate) use self::body::{Body, has_heading, headed, opens_with, push_line};
use self::parts::Part;
pub(crate) use self::status::Status;
use crate::date::Written;
use crate::identity::{PatientId, ReportName, is_rounded};
use crate::prose::{self, DISTINCTIVE};
use crate::{Alias, ColumnRole, Location, Report};

/// The bytes at the start of a text in which it may call itself an addendum.
const ADDENDUM_WITHIN: usize = 160;

/// What a reader found at one place. The fields that are not stored are empty after [`Self::finish`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub location: Location,
    /// The report so far. Its id is empty if the source has none, and its text lacks `sections`.
    pub report: Report,
    pub status: Status,
    /// When this version was issued, in seconds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub issued: Option<i64>,
    /// A hash that it shares with the other messages of its file, if they are in the order of sending.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub feed: Option<u64>,
    pub linking: Linking,
    /// What other records may know its report by, its own name first. By default that is its id.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<ReportName>,
    /// Who gave out the patient's id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub authority: Option<String>,
    /// The code of the study.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    /// What its text was composed of, where those can be corrected singly.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Part>,
    /// Whether it only tells which report a rejected record named. It is no version, and in no count.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_trace: bool,
    /// Text from columns such as Findings, kept apart until the report's rows are joined.
    #[serde(skip)]
    pub sections: Vec<(ColumnRole, String)>,
    #[serde(skip)]
    pub date: Option<Written>,
    /// The days and seconds at which a row was signed or changed, which give `issued`.
    #[serde(skip)]
    pub signed: Vec<(Written, i64)>,
    #[serde(skip)]
    pub line: Option<Line>,
    /// How release 0.1.0 read it, where that differs. Each becomes an [`Alias`].
    #[serde(skip)]
    pub former: Vec<Record>,
}

/// How far a record looks for other versions of its report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Linking {
    /// It is a file of its own.
    Alone,
    /// It has no status, and its id may be a mere row number.
    Row,
    /// Its source sends corrections, which may name nothing but the id.
    Versioned,
    /// As `Versioned`, and it may be a copy of a report that has another id.
    Copy,
}

/// A row of a table that numbers the lines of each report.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Line {
    /// A hash that it shares with the other lines of its report.
    pub of: u64,
    /// Its number, if that can be read.
    pub number: Option<u64>,
}

impl Record {
    pub fn new(location: Location, report: Report) -> Self {
        Self {
            location,
            report,
            status: Status::Final,
            issued: None,
            feed: None,
            linking: Linking::Alone,
            names: Vec::new(),
            authority: None,
            code: None,
            parts: Vec::new(),
            is_trace: false,
            sections: Vec::new(),
            date: None,
            signed: Vec::new(),
            line: None,
            former: Vec::new(),
        }
    }

    /// This record with another text and nothing but what an [`Alias`] needs.
    pub fn with_text(&self, text: String) -> Self {
        let Report { id, patient, date, .. } = &self.report;
        let (id, patient) = (id.clone(), patient.clone());
        let report = Report { id, patient, date: *date, text, ..Report::default() };
        Self { date: self.date.clone(), ..Self::new(self.location.clone(), report) }
    }

    /// What is kept of it when it is rejected.
    pub fn into_trace(mut self) -> Self {
        (self.report.text, self.sections, self.parts, self.former) = Default::default();
        Self { is_trace: true, ..self }
    }

    /// Keeps of the ids, as they were written, those that identify anything.
    pub fn identify(&mut self) {
        let report = &mut self.report;
        report.patient_id =
            report.patient.as_deref().and_then(|id| PatientId::new(id, self.authority.as_deref()));
        if self.names.is_empty() && self.linking != Linking::Alone {
            self.names.extend(ReportName::accession(&report.id));
        }
    }

    /// Its id, or else its place.
    pub fn id(&self) -> String {
        match self.report.id.is_empty() {
            true => format!("{}:{}", self.location.file, self.location.number),
            false => self.report.id.clone(),
        }
    }

    /// Whether it brings neither text nor word of any that could not be read.
    pub fn is_blank(&self) -> bool {
        self.report.text.trim().is_empty()
            && self.sections.is_empty()
            && self.report.unread.is_empty()
    }

    /// Whether it is an order that has no result yet.
    pub fn is_pending(&self) -> bool {
        self.status <= Status::Preliminary && self.is_blank()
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

    /// One record of the rows of a report, with any word that was cut between two of them made whole.
    pub fn joined(mut rows: Vec<Self>) -> Self {
        if rows.len() == 1 {
            return rows.remove(0);
        }
        let texts: Vec<&str> = rows.iter().map(|row| &*row.report.text).collect();
        let cuts = prose::cuts(&texts);
        let as_read = |row: &Self| row.former.first().unwrap_or(row).clone();
        let former = (!cuts.is_empty() || rows.iter().any(|row| !row.former.is_empty()))
            .then(|| Self::join(rows.iter().map(as_read), &[]));
        Self { former: Vec::from_iter(former), ..Self::join(rows.into_iter(), &cuts) }
    }

    fn join(mut rows: impl Iterator<Item = Self>, cuts: &[usize]) -> Self {
        let mut whole = rows.next().expect("a report has a row");
        for (row, at) in rows.zip(1..) {
            match cuts.binary_search(&at) {
                Ok(_) => whole.report.text.push_str(&row.report.text),
                Err(_) => push_line(&mut whole.report.text, &row.report.text),
            }
            whole.report.unread.extend(row.report.unread);
            whole.issued = whole.issued.max(row.issued);
            for (role, text) in row.sections {
                match whole.sections.iter_mut().find(|(own, _)| *own == role) {
                    // Exports repeat a whole section beside each line of the narrative.
                    Some((_, own)) if *own == text => {}
                    Some((_, own)) => push_line(own, &text),
                    None => whole.sections.push((role, text)),
                }
            }
            whole.report.add_labels(row.report.labels);
        }
        whole
    }

    /// Makes it a whole version of its report, once its rows are joined and its dates are known.
    pub fn finish(mut self) -> Self {
        self.compose();
        for mut former in std::mem::take(&mut self.former) {
            former.compose();
            self.report.aliases.push(former.alias());
        }
        // A stored review may know it by an id that proved to identify nothing.
        let is_rounded = is_rounded(&self.report.id);
        let number = self.report.patient_id.as_ref().map(|id| &id.number);
        if is_rounded || self.report.patient.as_ref() != number {
            self.report.aliases.push(self.alias());
        }
        if is_rounded {
            self.report.id.clear();
        }
        (self.date, self.line) = (None, None);
        self
    }

    pub fn alias(&self) -> Alias {
        let Report { patient, date, text, .. } = &self.report;
        Alias { id: self.id(), patient: patient.clone(), date: *date, text: text.clone() }
    }

    /// Moves the sections into the text. They follow it, because text after "INDICATION:" would
    /// read as history.
    fn compose(&mut self) {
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
    let mut hasher = XxHash64::with_seed(0);
    identity.hash(&mut hasher);
    hasher.finish()
}

/// A trimmed value, unless it is blank.
pub(crate) fn filled(value: &str) -> Option<String> {
    Some(value.trim()).filter(|value| !value.is_empty()).map(str::to_owned)
}
