//! The screened reports, by patient.

use std::ops::Range;
use std::rc::Rc;

use radsift_formats::Date;
use radsift_model::{Condition, Model, Screener, Verdict};
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::case::Case;
use crate::key::Key;
use crate::{Counts, timeline};

/// Screened reports and the decisions made on them. Methods panic on a position that is out of range.
#[derive(Debug)]
pub struct Worklist {
    pub(crate) screener: Rc<Screener>,
    /// By patient, then by date, with the undated last.
    pub(crate) cases: Vec<Case>,
    /// Each patient's cases.
    pub(crate) patients: Vec<Range<usize>>,
    pub(crate) by_key: FxHashMap<Key, usize>,
    /// The case and the place of each alias.
    pub(crate) by_alias: FxHashMap<Key, (usize, usize)>,
    pub(crate) today: Date,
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
}

impl Worklist {
    pub(crate) fn new(screener: Rc<Screener>, mut cases: Vec<Case>, today: Date) -> Self {
        let mut patients: Vec<Range<usize>> = Vec::new();
        for own in cases.chunk_by_mut(|a, b| a.patient == b.patient) {
            let start = patients.last().map_or(0, |last| last.end);
            own.iter_mut().for_each(|case| case.patient = patients.len());
            patients.push(start..start + own.len());
        }
        let by_key = cases.iter().map(|case| case.key).zip(0..).collect();
        let aliases = cases.iter().zip(0..).flat_map(|(case, report)| {
            case.alias_keys.iter().zip(0..).map(move |(&key, at)| (key, (report, at)))
        });
        let by_alias = aliases.collect();
        let mut worklist = Self { screener, cases, patients, by_key, by_alias, today };
        worklist.update_timelines();
        worklist
    }

    /// Moves the day against which follow-up falls due, as when a page stays open overnight.
    pub fn set_today(&mut self, today: Date) {
        if std::mem::replace(&mut self.today, today) != today {
            self.update_timelines();
        }
    }

    /// The worklist in figures.
    pub fn overview(&self) -> Overview {
        let count = |test: fn(&Case) -> bool| self.cases.iter().filter(|case| test(case)).count();
        Overview {
            counts: Counts::of(&self.cases),
            patients: self.patients.len(),
            reviewed: count(|case| case.answers.iter().any(|answer| answer.decision.is_some())),
            without_patient: count(|case| case.report.patient.is_none()),
            without_date: count(|case| case.report.date.is_none()),
            not_assessed: count(|case| {
                case.answers.iter().all(|answer| answer.verdict() == Verdict::NotAssessed)
            }),
        }
    }

    pub(crate) fn conditions(&self) -> impl ExactSizeIterator<Item = &Condition> {
        self.screener.models().iter().map(Model::condition)
    }

    /// Brings one patient's alerts and follow-ups up to date.
    pub(crate) fn update_timeline(&mut self, patient: usize) {
        let cases = &mut self.cases[self.patients[patient].clone()];
        timeline::update(cases, self.screener.models(), self.today);
    }

    fn update_timelines(&mut self) {
        (0..self.patients.len()).for_each(|patient| self.update_timeline(patient));
    }
}
