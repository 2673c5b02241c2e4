//! Reads the radiologist's own advice: what to do next, and in how long.

use std::ops::Range;

use enumset::EnumSet;

use crate::token::measure::Measure;
use crate::token::{Lexicon, Unit};
use crate::vocabulary::{Assertion, Modality, Role, Traits};
use crate::{Advice, Span};

/// The most units between "suggest" and what it suggests.
const NEAREST_ACTION: usize = 6;

/// Gives the `follow_up` trait to the word that advises a next step, negated if the step is waived.
pub(crate) fn mark(units: &mut [Unit], lexicon: &Lexicon) {
    let sentence = Steps { units, lexicon };
    let Some((anchor, clause)) = sentence.find() else { return };
    let waived = units[anchor].is_negated() || sentence.wanted(&clause).next().is_none();
    units[anchor].traits |= Traits::FOLLOW_UP;
    units[anchor].assertions = if waived { Assertion::Negated.into() } else { EnumSet::empty() };
}

/// The advice in a sentence that [`mark`] found some in.
pub(crate) fn read(units: &[Unit], lexicon: &Lexicon) -> Option<(Span, Advice)> {
    let sentence = Steps { units, lexicon };
    let (anchor, clause) = sentence.find()?;
    let mut advice = Advice::default();
    let (mut first, mut last) = (anchor, anchor);
    for at in sentence.wanted(&clause) {
        advice.imaging |= !units[at].is(Role::Procedure);
        let modality =
            sentence.modality(at).filter(|modality| !advice.modalities.contains(modality));
        advice.modalities.extend(modality);
        (first, last) = (first.min(at), last.max(at));
    }
    // "6-month follow-up" has its interval just before it.
    let near = first.saturating_sub(2).max(clause.start)..clause.end;
    if let Some((at, from_days, to_days)) = sentence.interval(near) {
        let deadline = at > 0 && units[at - 1].is(Role::Deadline);
        (advice.from_days, advice.to_days) =
            (Some(if deadline { 0 } else { from_days }), Some(to_days));
        (first, last) = (first.min(at), last.max(at));
    }
    Some((units[first].span.to(units[last].span), advice))
}

/// A sentence, searched for next steps.
struct Steps<'a> {
    units: &'a [Unit],
    lexicon: &'a Lexicon,
}

impl Steps<'_> {
    /// The unit that gives the advice, and the units that it is about.
    fn find(&self) -> Option<(usize, Range<usize>)> {
        let end = self.units.len();
        let first_action = (0..end).find(|&at| self.is_action(at))?;
        let advises = |&at: &usize| {
            let action_follows = || (at + 1..end).take(NEAREST_ACTION).any(|at| self.is_action(at));
            self.units[at].is(Role::Advised) || self.units[at].is(Role::Advises) && action_follows()
        };
        let anchor = (0..end)
            .find(advises)
            .or_else(|| self.is_terse(first_action).then_some(first_action))?;

        let opens_clause = |&at: &usize| self.units[at].is(Role::Clause);
        let start = (0..anchor).rfind(opens_clause).map_or(0, |at| at + 1);
        let start = if self.units[anchor].is(Role::Advises) { anchor } else { start };
        let clause = start..(anchor + 1..end).find(opens_clause).unwrap_or(end);
        clause.clone().any(|at| self.is_action(at)).then_some((anchor, clause))
    }

    /// Whether it is advice with no verb, as "Repeat CT in 3 months" is and "CT at 3 months showed" is not.
    fn is_terse(&self, action: usize) -> bool {
        let rest = &self.units[action..];
        // "Follow-up of an abscess after 6 weeks of antibiotics" is a request.
        let is_wait =
            |(at, ..): (usize, _, _)| !self.units.get(at + 1).is_some_and(|next| next.is(Role::Of));
        self.interval(action.saturating_sub(1)..self.units.len()).is_some_and(is_wait)
            && !rest.iter().any(|unit| unit.is(Role::Verb | Role::Reporting | Role::Earlier))
    }

    /// The first length of time in `range` that does not look back, as "2 years ago" does.
    fn interval(&self, mut range: Range<usize>) -> Option<(usize, u32, u32)> {
        range.find_map(|at| {
            let looks_back = self.units.get(at + 1).is_some_and(|next| next.is(Role::Earlier));
            match self.units[at].measure {
                Some(Measure::Time { from_days, to_days }) if !looks_back => {
                    Some((at, from_days, to_days))
                }
                _ => None,
            }
        })
    }

    fn wanted(&self, clause: &Range<usize>) -> impl Iterator<Item = usize> {
        clause.clone().filter(|&at| {
            self.is_action(at) && !self.units[at].is_negated() && !self.is_past_study(at)
        })
    }

    fn is_past_study(&self, at: usize) -> bool {
        self.units[at.saturating_sub(1)].is(Role::Earlier)
    }

    fn is_action(&self, at: usize) -> bool {
        self.units[at].is(Role::Imaging | Role::Procedure) || self.modality(at).is_some()
    }

    fn modality(&self, at: usize) -> Option<Modality> {
        self.lexicon.entry(self.units[at].concept?).concept.modality
    }
}
