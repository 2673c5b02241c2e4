//! The list as a file, before it is encrypted. docs/follow-up.md describes the format.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::sync::Arc;

use radsift_formats::{Date, Register, Report};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::case::{Answer, Case};
use crate::import::{Cache, Choices};
use crate::key::receipt;
use crate::log::Log;
use crate::worklist::Patient;
use crate::{Provenance, Worklist};

const FORMAT: &str = "radsift-list";
/// The version that this release writes. Every release reads all the versions before its own.
const VERSION: u32 = 1;

/// Why a saved list cannot be opened.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum SavedListError {
    #[error("it is not a list that radsift saved")]
    Foreign,
    #[error("it comes from a later release; use a newer radsift")]
    Newer,
    #[error("it is damaged or incomplete; use another copy")]
    Damaged,
}

/// What a saved list holds.
#[derive(Debug, Serialize, Deserialize)]
pub struct SavedList {
    format: String,
    version: u32,
    /// For whoever reads the file without radsift.
    #[serde(skip_deserializing)]
    saved_with: Provenance,
    pub(crate) columns: Choices,
    pub(crate) actions: Log,
    pub(crate) files: Register,
    pub(crate) screened: Receipts,
    pub(crate) cache: Option<Cache>,
}

impl SavedList {
    /// Reads the JSON that [`Worklist::save`] wrote.
    pub fn from_json(json: &[u8]) -> Result<Self, SavedListError> {
        #[derive(Deserialize)]
        struct Header {
            format: String,
            version: u32,
        }
        // The parser's own message may quote a report.
        let list = serde_json::from_slice::<Self>(json).ok();
        let header =
            list.as_ref().map(|list| Header { format: list.format.clone(), version: list.version });
        match header.or_else(|| serde_json::from_slice(json).ok()) {
            Some(Header { format, .. }) if format != FORMAT => Err(SavedListError::Foreign),
            Some(Header { version, .. }) if version > VERSION => Err(SavedListError::Newer),
            Some(_) => list.ok_or(SavedListError::Damaged),
            None => Err(SavedListError::Foreign),
        }
    }
}

/// For each month, a hash of every report that was screened and not kept, so that overlapping
/// exports and colleagues' copies count it once.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Receipts(BTreeMap<String, BTreeSet<String>>);

impl Receipts {
    pub fn merge(&mut self, other: Self) {
        other
            .0
            .into_iter()
            .for_each(|(month, mut own)| self.0.entry(month).or_default().append(&mut own));
    }

    /// How many of a month's reports were screened and are not among these `present` ones.
    pub fn absent<'a>(&self, month: u32, present: impl Iterator<Item = &'a Case>) -> usize {
        let Some(all) = self.0.get(&Date::month_name(month)) else { return 0 };
        let known = present.flat_map(|case| {
            let aliases = case.report.aliases.iter();
            let others =
                aliases.map(|alias| receipt(&alias.id, alias.patient.as_deref(), alias.date));
            others.chain([own_receipt(&case.report)])
        });
        let known: FxHashSet<_> = known.filter(|receipt| all.contains(receipt)).collect();
        all.len() - known.len()
    }
}

fn own_receipt(report: &Report) -> String {
    receipt(&report.id, report.patient_id.as_ref().map(|id| &*id.number), report.date)
}

impl Worklist {
    /// Writes the list as JSON, with only the reports that it needs. Call [`Self::log_reviews`] first.
    ///
    /// `build` must differ between any two programs, since the same one takes its verdicts from the list.
    pub fn save(&self, build: &str, out: impl Write) -> io::Result<()> {
        let (mut needed, mut screened) = (FxHashSet::default(), self.holdings.receipts.clone());
        for patient in &self.patients {
            for (at, case) in self.cases_of(patient).iter().enumerate() {
                if is_needed(case, at, patient) {
                    needed.insert(Arc::as_ptr(&case.report));
                } else if let Some(date) = case.report.date.filter(|_| case.added_by.is_none()) {
                    let month =
                        screened.0.entry(Date::month_name(date.month_number())).or_default();
                    month.insert(own_receipt(&case.report));
                }
            }
        }
        let (register, is_kept) =
            (&self.holdings.register, |report: &Arc<Report>| needed.contains(&Arc::as_ptr(report)));
        let kept: Vec<_> = self.cases.iter().filter(|case| is_kept(&case.report)).collect();
        let list = SavedList {
            format: FORMAT.to_owned(),
            version: VERSION,
            saved_with: self.provenance(),
            columns: self.holdings.choices.clone(),
            actions: self.log.clone(),
            files: register.only(is_kept),
            screened,
            cache: Cache::of(&kept, self, build),
        };
        Ok(serde_json::to_writer(out, &list)?)
    }
}

/// Whether a report is flagged or reviewed, gives an entry, or came while one was open.
fn is_needed(case: &Case, at: usize, patient: &Patient) -> bool {
    let is_notable = |answer: &Answer| answer.awaits_review() || answer.decision.is_some();
    let day = case.report.date;
    case.answers.iter().any(is_notable)
        || patient.entries.iter().any(|entry| {
            [entry.source, entry.later.map(|later| later.0)].contains(&Some(at))
                || day >= entry.need.from
                    && entry.closed_on.is_none_or(|closed| day <= Some(closed))
        })
}
