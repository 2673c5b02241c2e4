//! The screened reports and the log, by patient.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use radsift_formats::Date;
use radsift_model::{Condition, Model, Screener, Verdict};
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::case::Case;
use crate::follow_up::{self, Entry};
use crate::import::Holdings;
use crate::key::Key;
use crate::log::{Action, Log};
use crate::{Counts, EntryId, EntryStatus, alerts};

/// Screened reports and what people did about them. Methods panic on a position that is out of range.
#[derive(Debug)]
pub struct Worklist {
    pub(crate) screener: Rc<Screener>,
    /// The random text under which this browser stores its reviews.
    pub(crate) salt: String,
    pub(crate) holdings: Holdings,
    pub(crate) log: Log,
    /// By patient, then by date, with the undated last.
    pub(crate) cases: Vec<Case>,
    pub(crate) patients: Vec<Patient>,
    pub(crate) by_key: FxHashMap<Key, usize>,
    /// The case and the place of each alias.
    pub(crate) by_alias: FxHashMap<Key, (usize, usize)>,
    pub(crate) today: Date,
    /// Counts the times that positions have changed.
    pub(crate) arrangement: u64,
}

/// One person, or one report that has no patient id.
#[derive(Debug, Default)]
pub(crate) struct Patient {
    pub label: Option<String>,
    /// None if only the log knows of the patient.
    pub cases: Range<usize>,
    /// The log's actions on the patient's reports and entries.
    pub actions: Vec<Arc<Action>>,
    pub entries: Vec<Entry>,
}

/// The worklist in figures.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    /// The reports, and what they call for. The worklist knows of no study after the latest.
    pub counts: Counts,
    /// The patients, with one for each report that has no patient id.
    pub patients: usize,
    /// The reports with a decision.
    pub reviewed: usize,
    /// The reports with no patient id.
    pub without_patient: usize,
    /// The reports with no date.
    pub without_date: usize,
    /// The reports that were assessed for no condition.
    pub not_assessed: usize,
    /// The entries that are still on the list.
    pub open: usize,
    /// Those on which colleagues disagree.
    pub conflicts: usize,
    /// Whoever owns one, in order.
    pub owners: Vec<String>,
}

impl Worklist {
    /// One with no reports.
    pub fn empty(screener: Rc<Screener>, today: Date) -> Self {
        let (salt, holdings, log, cases, patients, by_key, by_alias) = Default::default();
        Self {
            screener,
            salt,
            holdings,
            log,
            cases,
            patients,
            by_key,
            by_alias,
            today,
            arrangement: 0,
        }
    }

    /// Moves the day against which follow-up falls due, as when a page stays open overnight.
    pub fn set_today(&mut self, today: Date) {
        if std::mem::replace(&mut self.today, today) != today {
            (0..self.patients.len()).for_each(|patient| self.update(patient));
        }
    }

    /// The worklist in figures.
    pub fn overview(&self) -> Overview {
        let count = |test: fn(&Case) -> bool| self.cases.iter().filter(|case| test(case)).count();
        let entries = || self.entries().map(|(_, entry)| entry);
        let open = || entries().filter(|entry| entry.status.is_open());
        let owners: BTreeSet<_> = open().filter_map(Entry::owner).collect();
        Overview {
            counts: Counts::of(&self.cases, entries(), self.today),
            patients: self.patients.iter().filter(|patient| !patient.cases.is_empty()).count(),
            reviewed: count(|case| case.answers.iter().any(|answer| answer.decision.is_some())),
            without_patient: count(|case| case.report.patient.is_none()),
            without_date: count(|case| case.report.date.is_none()),
            not_assessed: count(|case| {
                case.answers.iter().all(|answer| answer.verdict() == Verdict::NotAssessed)
            }),
            open: open().count(),
            conflicts: open().filter(|entry| entry.has_conflict).count(),
            owners: owners.into_iter().map(str::to_owned).collect(),
        }
    }

    pub(crate) fn conditions(&self) -> impl ExactSizeIterator<Item = &Condition> {
        self.screener.models().iter().map(Model::condition)
    }

    /// A patient's cases, which is what the positions in an entry count.
    pub(crate) fn cases_of(&self, patient: &Patient) -> &[Case] {
        &self.cases[patient.cases.clone()]
    }

    /// Every entry, after its patient's position.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (usize, &Entry)> {
        let patients = self.patients.iter().enumerate();
        patients.flat_map(|(at, patient)| patient.entries.iter().map(move |entry| (at, entry)))
    }

    pub(crate) fn find_entry(&self, id: &EntryId) -> Option<(usize, &Entry)> {
        self.entries().find(|(_, entry)| entry.id == *id)
    }

    /// Brings one patient's alerts and entries up to date.
    pub(crate) fn update(&mut self, patient: usize) {
        let (patient, models) = (&mut self.patients[patient], self.screener.models());
        let cases = &mut self.cases[patient.cases.clone()];
        for (at, model) in models.iter().enumerate() {
            alerts::set(cases, at, model.condition());
        }
        patient.entries = follow_up::of_patient(cases, &patient.actions, models, self.today);
        patient.entries.shrink_to_fit();
        cases.iter_mut().flat_map(|case| &mut case.answers).for_each(|own| own.is_due = false);
        let is_due =
            |entry: &&Entry| (EntryStatus::Overdue..=EntryStatus::Undated).contains(&entry.status);
        for entry in patient.entries.iter().filter(is_due) {
            if let Some((case, condition)) = entry.source.zip(entry.need.condition) {
                cases[case].answers[condition].is_due = true;
            }
        }
    }
}
