//! One entry in full: its reports, its history and the rest of its patient.

use std::sync::Arc;

use radsift_formats::ExtraField;
use radsift_text::{OffsetUnit, Offsets, Span};
use serde::Serialize;

use super::coverage::describes;
use super::entry::FIELDS;
use super::{Entry, EntryId, FollowUp};
use crate::log::{Action, Change, Stamp};
use crate::{Heading, Worklist};

/// The most of the patient's other entries and of the patient's reports that are listed: the latest.
const LISTED: usize = 50;

/// One entry in full.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct EntryDetail {
    /// Its line.
    pub follow_up: FollowUp,
    /// The files' other columns, each as the patient's latest report has it, or the entry's own.
    pub details: Vec<ExtraField>,
    /// The report that asks for it, unless it was added by hand or that report has gone.
    pub source: Option<Excerpted>,
    /// The report that settles it, or may.
    pub later: Option<Excerpted>,
    /// What people did to it, oldest first.
    pub history: Vec<Recorded>,
    /// The patient's other entries.
    pub others: Vec<FollowUp>,
    /// The patient's reports.
    pub reports: Vec<Heading>,
}

/// A report, with the sentences that bear on an entry.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Excerpted {
    /// What identifies it.
    pub heading: Heading,
    /// Its whole text.
    pub text: String,
    /// In UTF-16 units.
    pub marked: Vec<Span>,
}

/// One action in an entry's history.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Recorded {
    /// Who and when.
    pub stamp: Stamp,
    /// What was done.
    #[cfg_attr(feature = "typescript", tsify(type = "EntryChange"))]
    pub change: Change,
    /// Who took it back, and when.
    pub undone: Option<Stamp>,
    /// Whether it stands against a colleague's.
    pub in_conflict: bool,
}

impl Worklist {
    /// One entry in full, if it is still there.
    pub fn entry(&self, id: &EntryId) -> Option<EntryDetail> {
        let (at, entry) = self.find_entry(id)?;
        let patient = &self.patients[at];
        let start = patient.cases.start;
        let source = entry.source.map(|at| start + at);
        let others = patient.entries.iter().rev().filter(|other| other.id != *id).take(LISTED);
        Some(EntryDetail {
            follow_up: self.follow_up(patient, entry),
            details: self.details_of(patient, source),
            source: source
                .map(|report| self.excerpted(report, entry, entry.need.sentences.clone())),
            later: entry.later.map(|(at, _)| self.excerpted(start + at, entry, Vec::new())),
            history: self.history(entry, start),
            others: others.map(|other| self.follow_up(patient, other)).collect(),
            reports: patient.cases.clone().rev().take(LISTED).map(|at| self.heading(at)).collect(),
        })
    }

    /// Marks the `given` sentences, and those about the entry's finding or else about its organ.
    fn excerpted(&self, report: usize, entry: &Entry, mut marked: Vec<Span>) -> Excerpted {
        let case = &self.cases[report];
        let is_source = !marked.is_empty();
        if let Ok(document) = self.screener.read(&case.report.text) {
            for target in &entry.need.targets {
                let lesion =
                    if is_source { target.lesion.as_ref() } else { describes(target, case) };
                let is_about = |&at: &usize| match lesion.and_then(|lesion| lesion.finding) {
                    Some(id) => document.mentions[at].finding == Some(id),
                    None => {
                        let named = document.statements[document.mentions[at].statement].organs;
                        !is_source && named.any(target.site.organs)
                    }
                };
                let mentions = (0..document.mentions.len()).filter(is_about);
                marked.extend(mentions.map(|at| document.sentences[document.sentence_of(at)].span));
            }
        }
        let offsets = Offsets::new(&case.report.text, OffsetUnit::Utf16);
        let marked = marked.into_iter().map(|span| offsets.from_bytes(span)).collect();
        Excerpted { heading: self.heading(report), text: case.report.text.clone(), marked }
    }

    /// The entry's actions, after any that added its reports. The patient's first is at `start`.
    fn history(&self, entry: &Entry, start: usize) -> Vec<Recorded> {
        let conflicts: Vec<_> =
            FIELDS.iter().flat_map(|&field| entry.work.conflict(field)).collect();
        let recorded = |action: &Arc<Action>, undoing: Option<&Arc<Action>>| Recorded {
            stamp: action.stamp.clone(),
            change: action.change.clone(),
            undone: undoing.map(|undoing| undoing.stamp.clone()),
            in_conflict: conflicts.contains(&action),
        };
        let reports = entry.source.into_iter().chain(entry.later.map(|later| later.0));
        let additions = reports.filter_map(|at| self.cases[start + at].added_by.as_ref());
        let own = entry.work.0.iter().map(|(action, undoing)| recorded(action, undoing.as_ref()));
        additions.map(|action| recorded(action, None)).chain(own).collect()
    }
}
