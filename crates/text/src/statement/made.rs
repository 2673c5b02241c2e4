//! Tells a study or procedure that was made from one that is still to be.

use std::ops::Range;

use super::advice::{AdviceClause, NEAREST_ACTION};
use crate::token::Unit;
use crate::vocabulary::Role::*;
use crate::vocabulary::StepAction;

/// The most units in the name of a study, beside its kind.
const LONGEST_NAME: usize = 5;

impl AdviceClause<'_> {
    /// Whether nothing in its clause says that a named study or procedure was made. Advice has too many
    /// wordings to list, and a report has few other reasons to name a study that is not its own.
    pub(super) fn is_unmade(&self, action: usize, clause: Range<usize>) -> bool {
        let (unit, words) = (&self.units[action], &self.units[clause.clone()]);
        let is_named = unit.sense.modality.is_some() || unit.is(Procedure);
        // "The CT finding", "the site of biopsy".
        let lead = &self.units[clause.start..action];
        let is_known = lead
            .iter()
            .rev()
            .take(3)
            .take_while(|unit| !unit.is_connector())
            .any(|unit| unit.is(Definite))
            || lead.last().is_some_and(|last| last.is(Of) || last.is(Times) && !unit.is(Procedure));
        let is_title = !self.setting.concludes
            && words.iter().all(|unit| {
                unit.is(Comma | And)
                    || unit.is_site()
                    || !self.lexicon.regions(unit).is_empty()
                    || unit.sense.action.is_some()
            });
        let is_own = unit
            .sense
            .modality
            .is_some_and(|kind| self.setting.study.is_none_or(|own| own == kind));
        let is_made =
            |unit: &Unit| unit.is(Past | Earlier | Now | Made | Stock | Unseen) || unit.is_dating();
        let mut rest = self.units[action + 1..clause.end]
            .iter()
            .take(NEAREST_ACTION)
            .take_while(|unit| !unit.is(Comma | Open | Dash));
        let tells = rest.any(|unit| unit.is(Reporting | Summary | Colon | Opens));
        is_named && !is_own && !is_known && !is_title && !tells && !words.iter().any(is_made)
    }

    /// Whether an action names a study that was made, or only guides another: "seen on CT", "previous
    /// MRI", "the CT report", "ultrasound-guided".
    pub(super) fn is_past_study(&self, at: usize) -> bool {
        let (before, after) = (&self.units[..at], &self.units[at + 1..]);
        let next = after.first();
        let is_advised = after.iter().take(2).any(|unit| unit.is(Advised));
        let mut phrase = before.iter().rev().take(4);
        let is_told = match phrase
            .find(|unit| unit.is_connector() || unit.is(Earlier | Now | Pronoun | Advises))
        {
            Some(word) if word.is(Earlier | Source | Beside) => true,
            // "This MRI", but not "for this MRI is advised".
            Some(word) if word.is(Now) || word.is(Pronoun) && word.is(Definite) => {
                !is_advised && !self.units[at].is(Advised)
            }
            Some(word) if word.is(Locative) && !word.is(Deadline) => {
                was_seen_on(before, is_advised)
            }
            _ => false,
        };
        let is_result = before.last().is_some_and(|last| last.is(Definite | Made))
            && next.is_some_and(|next| next.is(Summary));
        is_told || is_result || next.is_some_and(|next| next.is(Guidance)) || self.has_report(at)
    }

    /// Whether the words around a study point to its report: "see CT", "CT of the chest is reported separately".
    fn has_report(&self, at: usize) -> bool {
        let is_own = |unit: &&Unit| {
            unit.is(Of) || !unit.is_connector() && !unit.is(Advises | Advised | Indefinite)
        };
        let before = self.units[..at].iter().rev().take(LONGEST_NAME).take_while(is_own);
        let after = self.units[at + 1..].iter().take(LONGEST_NAME).take_while(is_own);
        // To see a specialist, or the follow-up guidelines, is advice.
        let is_study = !matches!(
            self.units[at].sense.action,
            Some(StepAction::Referral | StepAction::FollowUp)
        );
        before.filter(|_| is_study).chain(after).any(|unit| unit.is(Documented))
    }
}

/// Whether the words before "on CT" tell what a study showed, and not what one is to show.
/// `is_advised` is whether a word of advice follows the study.
fn was_seen_on(before: &[Unit], is_advised: bool) -> bool {
    let clause =
        before.iter().rev().take(NEAREST_ACTION).take_while(|unit| !unit.is(Comma | Dash | Clause));
    if is_advised && !clause.clone().any(|unit| unit.is(Reporting) || unit.is_finding()) {
        return false;
    }
    // "The lesion seen on CT" is told, whatever is advised for it; "would be seen on CT" is not.
    let mut lead = clause.skip_while(|unit| {
        !unit.is(Imaging | Examining | Advises | Advised | Prospective | Reporting | Past)
    });
    match lead.next() {
        Some(word) if word.is(Reporting | Past) => !lead
            .take_while(|unit| !unit.is_finding() && !unit.is(Relative | Reason))
            .any(|unit| unit.is(Advised | Prospective)),
        word => word.is_none(),
    }
}
