//! Carries reviews in the log, so that a colleague who opens the list sees the same flags.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{ReviewDecision, StoredDecision};
use crate::Worklist;
use crate::case::find_report;
use crate::key::{digest, record_name};
use crate::log::{Action, Change, Field, Stamp, Work};
use crate::worklist::Patient;

/// The decision that stands. Where colleagues disagree, it is the one with the flag.
fn standing<'a>(work: &'a Work, condition: &str) -> Option<Option<&'a ReviewDecision>> {
    let decision = |action: &'a Arc<Action>| match &action.change {
        Change::Review { decision, .. } => Some(decision.as_ref()),
        _ => None,
    };
    let all = work.standing(Field::Review(condition)).into_iter().filter_map(decision);
    all.max_by_key(|decision| decision.map_or(1, |decision| 2 * u8::from(decision.flagged)))
}

impl Worklist {
    /// Adds to the log each review that it lacks, and returns those actions.
    pub fn log_reviews(&mut self, stamp: &Stamp) -> Vec<Arc<Action>> {
        let mut added = Vec::new();
        for at in 0..self.patients.len() {
            let (patient, before) = (&self.patients[at], added.len());
            let (logged, none) = (self.reviews_of(patient), Work::default());
            for (report, case) in patient.cases.clone().zip(self.cases_of(patient)) {
                if logged.is_empty() && case.answers.iter().all(|answer| answer.decision.is_none())
                {
                    continue;
                }
                let work = logged.get(&(report, case.digest())).unwrap_or(&none);
                for answer in &case.answers {
                    let condition = answer.assessment.condition.to_string();
                    let is_settled =
                        !answer.is_disputed && !work.conflict(Field::Review(&condition)).is_empty();
                    if is_settled
                        || standing(work, &condition).flatten() != answer.decision.as_ref()
                    {
                        let change =
                            Change::Review { condition, decision: answer.decision.clone() };
                        let stamp =
                            Stamp { id: format!("{}-{}", stamp.id, added.len()), ..stamp.clone() };
                        let replaces = work.replaced_by(&change);
                        added.push(Arc::new(Action {
                            stamp,
                            subject: case.subject(),
                            change,
                            replaces,
                        }));
                    }
                }
            }
            self.patients[at].actions.extend_from_slice(&added[before..]);
        }
        added.iter().for_each(|action| self.log.add(action.clone()));
        added
    }

    /// Puts the log's reviews in place of this browser's.
    pub(crate) fn apply_logged_reviews(&mut self) {
        let (mut records, mut disputed) = (Vec::new(), Vec::new());
        for ((report, logged), work) in self.patients.iter().flat_map(|own| self.reviews_of(own)) {
            let case = &self.cases[report];
            let is_current = case.digest() == logged;
            let alias =
                || case.report.aliases.iter().position(|alias| digest(&alias.text) == logged);
            let key = is_current.then_some(case.key).or_else(|| Some(case.keys.aliases[alias()?]));
            for (at, condition) in self.conditions().enumerate() {
                let Some((key, decision)) = key.zip(standing(&work, &condition.name)) else {
                    continue;
                };
                let (name, value) =
                    (record_name(&condition.name, key), decision.map(ReviewDecision::to_stored));
                records.push(StoredDecision { name, value });
                let differ = !work.conflict(Field::Review(&condition.name)).is_empty();
                disputed.push((report, at, is_current && differ));
            }
        }
        self.apply(&records);
        disputed
            .into_iter()
            .for_each(|(report, at, is)| self.cases[report].answers[at].is_disputed = is);
    }

    /// A patient's logged reviews, by the report's position and the digest of the text that was seen.
    fn reviews_of<'a>(&self, patient: &'a Patient) -> BTreeMap<(usize, &'a str), Work> {
        let mut all: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for action in
            patient.actions.iter().filter(|own| matches!(own.change, Change::Review { .. }))
        {
            let Some(logged) = &action.subject.report else { continue };
            if let Some(at) = find_report(self.cases_of(patient), logged) {
                all.entry((patient.cases.start + at, &*logged.digest)).or_default().push(action);
            }
        }
        all.into_iter().map(|(place, actions)| (place, Work::of(actions))).collect()
    }
}
