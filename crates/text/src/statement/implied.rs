//! Knows advice that has no word for advising.

use std::ops::Range;

use super::advice::{AdviceClause, NEAREST_ACTION, Setting};
use super::interval::is_wait;
use crate::token::Unit;
use crate::vocabulary::Role::*;
use crate::vocabulary::{StepAction, Traits};

/// Makes a follow-up of "Timeframe: 3 months" or "This should be done in 3 months", so that it gives
/// the step before it its interval. Returns whether the sentence is such.
pub(super) fn mark_bare_wait(units: &mut [Unit], setting: Setting) -> bool {
    if !setting.concludes && !setting.is_advice {
        return false;
    }
    let gives_wait = |&at: &usize| {
        let (word, joint) = (&units[at], &units[at + 1]);
        let is_advised = || units[..at].last().is_some_and(|last| last.is(Advises | Advised));
        let is_of_step = word.is(Timing) && (joint.is(Locative | Colon) || is_advised())
            || word.is(Advised) && units[0].is(Pronoun);
        is_of_step && is_wait(units, at + 2)
    };
    let observes = |unit: &Unit| {
        unit.is(Past | Reporting) || unit.is_affirmed() && unit.traits != Traits::NONE
    };
    let word = (0..units.len().saturating_sub(2)).find(gives_wait);
    let Some(word) = word.filter(|_| !units.iter().any(observes)) else { return false };
    units[word].roles |= Advised | Imaging;
    units[word].sense.action = Some(StepAction::FollowUp);
    true
}

/// Makes advice of the verbs in "call the surgeons" and "urology to review".
pub(super) fn mark_commands(units: &mut [Unit]) {
    for at in 0..units.len() {
        let role = match &units[..at] {
            _ if !units[at].is(Command) => continue,
            [] => Advises,
            [.., last] if last.is(Dash | Colon | Urgent) => Advises,
            [.., who, to] if who.sense.action == Some(StepAction::Referral) && to.is(Range) => {
                Advised
            }
            _ => continue,
        };
        units[at].roles.insert(role);
    }
}

impl AdviceClause<'_> {
    /// Whether a clause speaks of a study still to be made, in whatever words: "MRI would make sense".
    pub(super) fn looks_ahead(&self, action: usize, clause: Range<usize>) -> bool {
        let words = &self.units[clause.clone()];
        let near = action.saturating_sub(NEAREST_ACTION).max(clause.start)
            ..clause.end.min(action + 2 * NEAREST_ACTION);
        let is_of_images = self.units[action + 1..clause.end]
            .iter()
            .take(3)
            .any(|next| next.is(Summary | Reporting));
        self.units[near].iter().any(|unit| unit.is(Prospective) && !unit.is_negated())
            && !is_of_images
            && !words.iter().any(|unit| unit.is(Stock | Unseen) || unit.is(General) && !unit.is(If))
    }

    /// Whether it is advice with no word for advising: "Repeat CT in 3 months", "lung nodule, for follow-up".
    pub(super) fn is_terse(&self, action: usize, scope: Range<usize>) -> bool {
        let (lead, rest) = (&self.units[scope.start..action], &self.units[action..scope.end]);
        let starts_clause = |unit: &Unit| {
            unit.is(If | Reason | Relative | Halts | Clause)
                || unit.is(Conjunction) && !unit.is(Preposition | Earlier)
        };
        let own = || rest.iter().take_while(|unit| !starts_clause(unit));
        let has_wait = (scope.start..scope.end).any(|at| is_wait(self.units, at));
        // An infinitive, as in "to confirm", gives the purpose.
        let is_purpose_of = |unit: &Unit| unit.is(Preposition) && unit.is(Range);
        let tells = own().zip(rest.iter().take(1).chain(rest)).any(|(unit, before)| {
            unit.is(Verb | Reporting) && !is_purpose_of(before) || unit.traits.any(Traits::NORMAL)
        }) || lead
            .iter()
            .any(|unit| unit.traits.any(Traits::NORMAL | Traits::STABLE) || unit.is(Reporting))
            || rest.get(1).is_some_and(|next| {
                next.is(Colon | Opens)
                    || next.is(Of) && rest[0].is(Imaging) && !self.setting.concludes && !has_wait
            });

        let follows_finding =
            scope.start > 0 && self.units[..scope.start].iter().any(Unit::is_finding);
        let is_bare = lead.len() <= 5
            && !own().any(|unit| {
                unit.is_finding() && unit.is_affirmed() && !has_wait && !self.setting.concludes
            });
        let is_purpose = lead.last().is_some_and(|unit| {
            unit.is(Preposition) && !unit.is(Locative | Of | Source) || unit.is(Verb)
        });
        let is_next = rest[0].is(Imaging | Procedure)
            || is_purpose
            || lead.iter().any(|unit| unit.is(Urgent))
            || rest.iter().any(|unit| unit.is(If | Halts | Imaging));
        // "Enlarged - for urological evaluation".
        let is_tagged = self.units[..action].windows(2).rev().take(3).any(|pair| {
            pair[0].is(Comma | Dash | Open) && pair[1].is(Lasting) && pair[1].traits == Traits::NONE
        });
        let is_conditional =
            lead.is_empty() && rest[0].is(Imaging) && rest.iter().any(|unit| unit.is(If));
        let asks = is_tagged
            || is_bare && is_next && (follows_finding || is_conditional || self.setting.concludes);
        !tells && (self.setting.is_advice || has_wait || asks)
            || self.setting.is_advice && rest[0].is_negated()
    }
}
