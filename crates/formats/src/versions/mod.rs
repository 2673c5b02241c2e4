//! Sorts linked records into reports, and makes one report of each one's versions.
//!
//! Nothing here depends on the order in which the records come.

mod chain;
mod join;
mod lost;
mod order;
mod patch;
mod same;
mod wording;

use std::collections::BTreeMap;

use self::chain::Chain;
use self::lost::Lost;
use crate::identity::{Patients, is_rounded};
use crate::prose::Unwrapped;
use crate::record::{Record, Status};
use crate::{Note, Notice, Outcome, PatientId, Unread};

/// How many of a patient's latest reports under one id are searched for a record's own.
const REPORTS_SEARCHED: usize = 64;

/// The most different texts that one report can have had. Further ones start another.
const TEXTS_PER_REPORT: usize = 64;

/// What becomes of one record.
pub(crate) enum Fate {
    /// It stands for its report, which is now whole.
    Report(Box<Record>),
    Left(Notice),
    /// It says nothing new.
    Repeat,
    /// It is an order with no result.
    Pending,
}

impl Fate {
    fn left(record: &Record, outcome: Outcome) -> Self {
        let id = Some(record.report.id.clone()).filter(|id| !id.is_empty());
        Self::Left(Notice { location: record.location.clone(), id, outcome })
    }
}

/// A record, made ready to be compared.
struct Version {
    record: Record,
    /// Whose it is, after merges.
    patient: Option<PatientId>,
    text: Unwrapped,
    /// Its place among the records as they came.
    arrival: usize,
}

impl Version {
    /// Whether it says that it changes an earlier one.
    fn revises(&self) -> bool {
        self.rank() > Status::Final
    }

    /// Its status, or what its own words make it.
    fn rank(&self) -> Status {
        let record = &self.record;
        if record.is_addendum() { Status::Addendum } else { record.status }
    }

    fn includes(&self, other: &Self) -> bool {
        !other.text.is_empty() && self.text.includes(&other.text)
    }

    /// What orders versions that nothing else does. Of two copies, the first is the one that has more ids.
    fn tie_break(&self) -> impl Ord {
        let Record { report, location, names, .. } = &self.record;
        let written = report.patient_id.as_ref().map(|id| std::cmp::Reverse(id.number.len()));
        let ids =
            (names.is_empty(), self.patient.is_none(), written, report.date.is_none(), report.date);
        (
            self.text.len(),
            &self.text,
            ids,
            (&report.id, &report.exam, &report.text),
            (&location.file, location.mark),
            location.number,
        )
    }
}

/// One fate for each record that is not a trace.
pub(crate) fn settle(records: Vec<Record>, patients: &Patients) -> Vec<Fate> {
    let is_lone = records.len() == 1;
    let version = |(arrival, record): (usize, Record)| Version {
        patient: record.report.patient_id.as_ref().map(|id| patients.resolve(id)),
        text: if is_lone { Unwrapped::default() } else { Unwrapped::new(&record.report.text) },
        record,
        arrival,
    };
    let mut versions: Vec<_> = records.into_iter().enumerate().map(version).collect();
    let mut lost = Lost::default();
    for trace in versions.extract_if(.., |version| version.record.is_trace) {
        lost.add(&trace.record.names, &trace.patient);
    }
    let mut reports = reports(versions);
    reports.sort_by_key(|versions| versions.iter().map(|version| version.arrival).max());
    // A correction with no readable text that fits no report is rejected too.
    for versions in reports.iter().filter(|_| !is_lone) {
        let is_unread = |version: &Version| version.text.is_empty() && !version.record.is_blank();
        if versions.iter().all(is_unread) {
            let revisions = versions.iter().filter(|version| version.revises());
            revisions.for_each(|version| lost.add(&version.record.names, &version.patient));
        }
    }
    let mut fates = Vec::new();
    for versions in reports {
        let names = versions.iter().filter(|_| !is_lone).flat_map(|version| &version.record.names);
        let names: Vec<_> = names.cloned().collect();
        if let Some(Version { mut record, patient, .. }) = Chain::settle(versions, &mut fates) {
            let report = &mut record.report;
            if !report.text.trim().is_empty() && lost.concerns(&names, &patient) {
                report.unread.push(Unread::rejected_record());
            }
            if patient.is_none() && report.patient.as_deref().is_some_and(is_rounded) {
                report.notes.push(Note::PatientRounded);
            }
            report.patient = patient.map(|id| patients.label(&id));
            fates.push(Fate::Report(Box::new(record)));
        }
    }
    fates
}

/// The versions of each report.
fn reports(mut versions: Vec<Version>) -> Vec<Vec<Version>> {
    if versions.len() == 1 {
        return vec![versions];
    }
    // A record that names less comes later, so that it cannot bridge two reports.
    let stage = |version: &Version| {
        let Record { names, report, issued, .. } = &version.record;
        (version.patient.is_none(), names.is_empty(), version.revises(), report.date, *issued)
    };
    versions
        .sort_by(|a, b| stage(a).cmp(&stage(b)).then_with(|| a.tie_break().cmp(&b.tie_break())));

    let mut reports: Vec<Found> = Vec::new();
    // Indexed by patient, so that an id used for everyone does not cost quadratic time.
    let mut of_patient: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for mut version in versions {
        let own =
            version.patient.as_ref().map(|id| of_patient.entry(id.stem().to_owned()).or_default());
        let candidates: Vec<usize> = match &own {
            Some(own) => own.iter().rev().take(REPORTS_SEARCHED).copied().collect(),
            None => (0..reports.len()).rev().take(REPORTS_SEARCHED).collect(),
        };
        match choose(&reports, &candidates, &mut version) {
            Some(at) => reports[at].add(version),
            None => {
                own.into_iter().for_each(|own| own.push(reports.len()));
                reports.push(Found { distinct: vec![version], copies: Vec::new() });
            }
        }
    }
    reports
        .into_iter()
        .map(|found| found.distinct.into_iter().chain(found.copies).collect())
        .collect()
}

/// The versions of one report so far.
struct Found {
    distinct: Vec<Version>,
    /// Those that are no different to compare with.
    copies: Vec<Version>,
}

impl Found {
    fn add(&mut self, version: Version) {
        let is_same = |known: &Version| {
            known.text == version.text && known.record.names == version.record.names
        };
        if self.distinct.iter().any(is_same) { &mut self.copies } else { &mut self.distinct }
            .push(version);
    }
}

/// The report that a version fits best. One that fits several equally must erase none of them.
fn choose(reports: &[Found], candidates: &[usize], version: &mut Version) -> Option<usize> {
    let open = candidates.iter().filter(|&&at| reports[at].distinct.len() < TEXTS_PER_REPORT);
    let fit =
        |at: usize| reports[at].distinct.iter().filter_map(|known| same::fit(known, version)).max();
    let fits: Vec<_> = open.filter_map(|&at| Some((fit(at)?, at))).collect();
    let &(best, at) = fits.iter().max()?;
    let mut others = fits.iter().filter(|&&(fit, other)| fit == best && other != at).peekable();
    if others.peek().is_some() && !best.is_copy {
        let patient = |at: usize| &reports[at].distinct[0].patient;
        if version.record.status == Status::Withdrawn
            || others.any(|other| patient(other.1) != patient(at))
        {
            return None;
        }
        version.record.status = Status::Addendum;
    }
    Some(at)
}
