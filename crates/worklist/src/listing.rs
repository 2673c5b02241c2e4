//! Filters and orders the worklist.

use std::cmp::Reverse;
use std::ops::Range;

use radsift_model::Verdict;

use crate::search::Search;
use crate::{FollowUpFilter, List, Query, Urgency, VerdictFilter, Worklist};

/// The rows that a query found. Their order is fixed, so that none moves while it is being reviewed.
#[derive(Debug, Default)]
pub struct Listing {
    pub(crate) items: Vec<Item>,
    pub(crate) by_patient: bool,
}

#[derive(Debug)]
pub(crate) struct Item {
    pub report: usize,
    /// The condition that put the report here.
    pub condition: usize,
    /// In a list of follow-ups, which of the report's steps.
    pub step: Option<usize>,
}

impl Listing {
    /// The number of rows.
    pub fn count(&self) -> usize {
        self.items.len()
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
            ranks.filter(|rank| search.finds(&self.cases[rank.report].report)).min()
        };
        let items = match query.list {
            List::Reports(filter) => in_order(
                (0..self.cases.len()).filter_map(|report| most_urgent(report..report + 1, filter)),
            ),
            List::Patients(filter) => {
                in_order(self.patients.iter().filter_map(|own| most_urgent(own.clone(), filter)))
            }
            List::FollowUps(filter) => self.follow_ups(conditions, filter, &mut search),
            List::Sample(size) => {
                let item = |report| Item { report, condition: conditions.start, step: None };
                self.sample(conditions.start).into_iter().take(size).map(item).collect()
            }
        };
        Listing { items, by_patient: matches!(query.list, List::Patients(_)) }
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

    fn follow_ups(
        &self,
        conditions: Range<usize>,
        filter: FollowUpFilter,
        search: &mut Search,
    ) -> Vec<Item> {
        let mut found = Vec::new();
        for (report, case) in self.cases.iter().enumerate() {
            for condition in conditions.clone() {
                let answer = &case.answers[condition];
                for follow_up in &answer.follow_ups {
                    if filter.picks(follow_up.state) && search.finds(&case.report) {
                        let order = (
                            follow_up.state,
                            !follow_up.step.urgent,
                            answer.is_advice,
                            Reverse(follow_up.days_late),
                        );
                        let step = Some(follow_up.position);
                        found.push((order, Item { report, condition, step }));
                    }
                }
            }
        }
        found.sort_by_key(|(order, _)| *order);
        found.into_iter().map(|(_, item)| item).collect()
    }
}

fn in_order(ranks: impl Iterator<Item = Rank>) -> Vec<Item> {
    let mut ranks: Vec<_> = ranks.collect();
    ranks.sort_unstable();
    ranks
        .into_iter()
        .map(|Rank { report, condition, .. }| Item { report, condition, step: None })
        .collect()
}
