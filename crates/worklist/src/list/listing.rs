//! Filters and orders the worklist.

use std::cmp::Reverse;
use std::ops::Range;

use radsift_model::Verdict;
use serde::Serialize;

use super::search::Search;
use crate::follow_up::Entry;
use crate::worklist::Patient;
use crate::{EntryId, FollowUp, FollowUpFilter, List, Query, Urgency, VerdictFilter, Worklist};

/// The rows that a query found. Their order is fixed, so that none moves while it is being reviewed.
#[derive(Debug, Default)]
pub struct Listing {
    pub(crate) items: Vec<Item>,
    pub(crate) by_patient: bool,
    /// In place of the items, in a list of entries. Each comes after its patient's position.
    pub(crate) entries: Vec<(usize, EntryId)>,
    arrangement: u64,
}

#[derive(Debug)]
pub(crate) struct Item {
    pub report: usize,
    /// The condition that put the report here.
    pub condition: usize,
}

/// Where a review belongs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Located {
    /// The report's position in the worklist.
    pub report: usize,
    /// The condition's.
    pub condition: usize,
    /// The row that stands for the report, if the list has one.
    pub position: Option<usize>,
}

impl Listing {
    /// The number of rows.
    pub fn count(&self) -> usize {
        self.items.len() + self.entries.len()
    }

    /// The row of an entry.
    pub fn position_of(&self, entry: &EntryId) -> Option<usize> {
        self.entries.iter().position(|(_, id)| id == entry)
    }
}

/// Sorts by urgency, then the latest first, then findings before advice, then by score.
/// A report with no date could be today's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    urgency: Urgency,
    day: Reverse<i32>,
    is_advice: bool,
    score: Reverse<u32>,
    report: usize,
    condition: usize,
}

impl Worklist {
    /// Runs a query.
    pub fn list(&self, query: &Query) -> Listing {
        let conditions = query.condition.map_or(0..self.conditions().len(), |one| one..one + 1);
        let mut search = Search::new(&query.search);
        let mut most_urgent = |reports: Range<usize>, filter: VerdictFilter| {
            let mut answers = self.cases[reports.clone()]
                .iter()
                .flat_map(|case| &case.answers[conditions.clone()]);
            if answers.any(|answer| filter.is_ruled_out_by(answer)) {
                return None;
            }
            let ranks = reports.filter_map(|report| self.rank(report, conditions.clone(), filter));
            ranks.filter(|rank| search.finds(Some(&self.cases[rank.report].report), &[])).min()
        };
        let items = match query.list {
            List::Reports(filter) => in_order(
                (0..self.cases.len()).filter_map(|report| most_urgent(report..report + 1, filter)),
            ),
            List::Patients(filter) => in_order(
                self.patients.iter().filter_map(|own| most_urgent(own.cases.clone(), filter)),
            ),
            List::FollowUps(_) => Vec::new(),
            List::Sample(size) => {
                let item = |report| Item { report, condition: conditions.start };
                self.sample(conditions.start, size).into_iter().map(item).collect()
            }
        };
        let entries = match query.list {
            List::FollowUps(filter) => self.list_entries(query, filter),
            _ => Vec::new(),
        };
        let by_patient = matches!(query.list, List::Patients(_));
        Listing { items, by_patient, entries, arrangement: self.arrangement }
    }

    /// Whether a listing's positions still hold. One whose do not must not be used.
    pub fn is_current(&self, listing: &Listing) -> bool {
        listing.arrangement == self.arrangement
    }

    /// The entries of a listing that lie in `range`, as they stand now; `None` for one that has gone.
    pub fn follow_ups(
        &self,
        listing: &Listing,
        range: Range<usize>,
    ) -> impl Iterator<Item = Option<FollowUp>> {
        let entries = self.listed_entries(listing).take(range.end).skip(range.start);
        entries.map(|own| own.map(|(patient, entry)| self.follow_up(patient, entry)))
    }

    pub(crate) fn listed_entries(
        &self,
        listing: &Listing,
    ) -> impl Iterator<Item = Option<(&Patient, &Entry)>> {
        listing.entries.iter().map(|(at, id)| {
            let patient = &self.patients[*at];
            Some((patient, patient.entries.iter().find(|entry| entry.id == *id)?))
        })
    }

    /// Where the review with this stored name belongs, if its report is still there.
    pub fn locate(&self, listing: &Listing, record: &str) -> Option<Located> {
        let (report, _, condition) = self.named(record)?;
        let is_its_row = |item: &Item| match listing.by_patient {
            true => self.cases[item.report].patient == self.cases[report].patient,
            false => item.report == report,
        };
        Some(Located { report, condition, position: listing.items.iter().position(is_its_row) })
    }

    fn rank(&self, report: usize, conditions: Range<usize>, filter: VerdictFilter) -> Option<Rank> {
        let case = &self.cases[report];
        let day = Reverse(case.report.date.map_or(i32::MAX, |date| date.days()));
        let picked = conditions.filter(|&condition| filter.picks(&case.answers[condition]));
        let ranks = picked.map(|condition| {
            let answer = &case.answers[condition];
            let is_assessed = answer.verdict() != Verdict::NotAssessed;
            // The bits of a float that is not negative sort as it does.
            let score =
                Reverse(if is_assessed { answer.assessment.score.to_bits() + 1 } else { 0 });
            Rank {
                urgency: answer.urgency(),
                day,
                is_advice: answer.is_advice,
                score,
                report,
                condition,
            }
        });
        ranks.min()
    }

    /// Conflicts come first, and then what is urgent. Within a status, advice with a condition comes
    /// last, after that for no flagged finding, and the longest waiting first.
    fn list_entries(&self, query: &Query, filter: FollowUpFilter) -> Vec<(usize, EntryId)> {
        let mut search = Search::new(&query.search);
        let source =
            |at: usize, entry: &Entry| Some(&self.cases_of(&self.patients[at])[entry.source?]);
        let mut is_found = |at: usize, entry: &Entry| {
            let patient = &self.patients[at];
            let details = self.details_of(patient, None).into_iter().map(|detail| detail.value);
            let FollowUp { step, finding, owner, notes, .. } = self.follow_up(patient, entry);
            let own =
                [step, finding].into_iter().chain(owner).chain(notes).chain(patient.label.clone());
            search.finds(
                source(at, entry).map(|case| &*case.report),
                &Vec::from_iter(own.chain(details)),
            )
        };
        let picked = self.entries().filter(|&(at, entry)| {
            filter.picks(entry, self.today)
                && query.condition.is_none_or(|only| entry.need.condition == Some(only))
                && query
                    .owner
                    .as_ref()
                    .is_none_or(|owner| entry.owner().unwrap_or_default() == owner)
                && (query.search.trim().is_empty() || is_found(at, entry))
        });
        let mut picked: Vec<_> = picked.collect();
        picked.sort_by_cached_key(|&(at, entry)| {
            let (need, case, is_open) = (&entry.need, source(at, entry), entry.status.is_open());
            let is_optional = case
                .zip(need.step)
                .is_some_and(|(case, step)| case.steps[step].condition.is_some());
            let is_unflagged =
                case.zip(need.condition).is_some_and(|(case, at)| case.answers[at].is_advice);
            let is_urgent = need.is_urgent && entry.is_today;
            let pressing =
                (!entry.has_conflict, !is_urgent, entry.status, is_optional, is_unflagged);
            let open = is_open.then_some((pressing, entry.due().or(need.from)));
            (!is_open, open, Reverse(entry.closed_on))
        });
        picked.into_iter().map(|(at, entry)| (at, entry.id.clone())).collect()
    }
}

fn in_order(ranks: impl Iterator<Item = Rank>) -> Vec<Item> {
    let mut ranks: Vec<_> = ranks.collect();
    ranks.sort_unstable();
    ranks.into_iter().map(|Rank { report, condition, .. }| Item { report, condition }).collect()
}
