//! Applies a reviewer's actions, and the records that were stored of earlier ones.

mod decision;
mod facts;
mod logged;
mod sample;
mod unspaced;

use serde::{Deserialize, Serialize};

use self::decision::CLEARED;
pub use self::decision::{ReviewAction, ReviewDecision};
pub(crate) use self::facts::Remarked;
pub use self::sample::MissEstimate;
use crate::Worklist;
use crate::case::Case;
use crate::key::{parse_record_name, record_name};

/// A decision as it is stored. It holds no text, date or identifier.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct StoredDecision {
    /// The condition's name and the report's salted hash.
    pub name: String,
    /// The decision, with the version of its form; none once it has been taken back.
    pub value: Option<String>,
}

/// What an action did. Store `after`; to undo it, apply and store `before`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Revision {
    /// The record as it was.
    pub before: StoredDecision,
    /// The record as it is now.
    pub after: StoredDecision,
}

impl Worklist {
    /// Takes in records, passing over those of other reports and conditions. Returns how many of
    /// its own it could not read, because they are damaged or from a later release.
    pub fn apply(&mut self, records: &[StoredDecision]) -> usize {
        let (mut decisions, mut unreadable) = (Vec::new(), 0);
        let mut inherited = Vec::new();
        for StoredDecision { name, value } in records {
            if let Some((report, _, condition)) =
                name.strip_prefix(sample::PREFIX).and_then(|name| self.named(name))
            {
                self.cases[report].answers[condition].is_sampled = true;
            }
            let Some((report, alias, condition)) = self.named(name) else { continue };
            let Case { report: source, answers, .. } = &mut self.cases[report];
            let text = alias.map_or(&source.text, |at| &source.aliases[at].text);
            let stored = value.as_ref().filter(|value| *value != CLEARED);
            let decision = stored.and_then(|value| ReviewDecision::from_stored(value, text));
            unreadable += usize::from(stored.is_some() && decision.is_none());
            let answer = &mut answers[condition];
            if alias.is_none() {
                answer.has_own_record = value.is_some();
                decisions.push((report, condition, decision));
            } else if let Some(carried) =
                decision.and_then(|own| own.carried(text, source, &answer.assessment))
            {
                answer.has_alias_record = true;
                inherited.push((report, condition, Some(carried)));
            }
        }
        inherited.retain(|&(report, at, _)| !self.cases[report].answers[at].has_own_record);
        // Where copies of a report were reviewed differently, the flag stands.
        inherited.sort_by_key(|(.., decision)| decision.as_ref().is_some_and(|own| own.flagged));
        decisions.append(&mut inherited);
        self.set_decisions(decisions);
        unreadable
    }

    /// Carries out a reviewer's action on one report's verdict for one condition.
    pub fn decide(&mut self, report: usize, condition: usize, action: ReviewAction) -> Revision {
        let answer = &self.cases[report].answers[condition];
        let (model, mut decision) = (ReviewDecision::of(&answer.assessment), answer.current());
        match action {
            ReviewAction::Confirm => decision.set_flag(answer.flagged(), &model),
            ReviewAction::Reject => decision.set_flag(!answer.flagged(), &model),
            ReviewAction::Mark { sentence, label } => {
                decision.mark(self.layout(report).0[sentence], label)
            }
            ReviewAction::Clear => {}
        }
        let before = self.stored(report, condition);
        self.cases[report].answers[condition].has_own_record = true;
        self.cases[report].answers[condition].is_disputed = false;
        self.set_decisions(vec![(
            report,
            condition,
            (action != ReviewAction::Clear).then_some(decision),
        )]);
        Revision { before, after: self.stored(report, condition) }
    }

    /// A record's report, the alias that it knows the report by if any, and its condition.
    pub(crate) fn named(&self, record: &str) -> Option<(usize, Option<usize>, usize)> {
        let (name, key) = parse_record_name(record)?;
        let (report, alias) = match self.by_key.get(&key) {
            Some(&report) => (report, None),
            None => self.by_alias.get(&key).map(|&(report, alias)| (report, Some(alias)))?,
        };
        Some((report, alias, self.conditions().position(|condition| condition.name == name)?))
    }

    fn stored(&self, report: usize, condition: usize) -> StoredDecision {
        let case = &self.cases[report];
        let answer = &case.answers[condition];
        let cleared = || answer.has_alias_record.then(|| CLEARED.to_owned());
        StoredDecision {
            name: record_name(&self.screener.models()[condition].condition().name, case.key),
            value: answer.decision.as_ref().map(ReviewDecision::to_stored).or_else(cleared),
        }
    }

    fn set_decisions(&mut self, decisions: Vec<(usize, usize, Option<ReviewDecision>)>) {
        let mut patients = Vec::new();
        for (report, at, decision) in decisions {
            let case = &mut self.cases[report];
            let answer = &mut case.answers[at];
            if answer.decision == decision {
                continue;
            }
            answer.decision = decision;
            answer.remarked = Remarked::of(answer, &case.report.text, &self.screener);
            patients.push(case.patient);
        }
        patients.sort_unstable();
        patients.dedup();
        patients.into_iter().for_each(|patient| self.update(patient));
    }
}
