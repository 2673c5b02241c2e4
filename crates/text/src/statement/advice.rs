//! Finds the clauses in which the radiologist advises something, and the actions in them.

use std::ops::Range;

use enumset::EnumSet;

use super::Step;
use super::grouping::group;
use super::implied::{mark_bare_wait, mark_commands};
use crate::Span;
use crate::token::{Lexicon, Unit};
use crate::vocabulary::Role::*;
use crate::vocabulary::{Assertion, Modality, StepAction, Traits};

/// The most units between "suggest" and what it suggests.
pub(super) const NEAREST_ACTION: usize = 10;
/// The most units in a clause that are searched for advice.
const LONGEST_CLAUSE: usize = 80;

/// Where a sentence stands.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    /// Under a header such as "Recommendation".
    pub is_advice: bool,
    /// In an impression or an addendum.
    pub concludes: bool,
    /// Before the first observation, where a title or a request stands.
    pub opens: bool,
    /// The kind of the report's own study.
    pub study: Option<Modality>,
}

/// The steps that a sentence asks for, each with the index of the unit that advises it. That unit
/// gets the `follow_up` trait, negated if the advice is waived.
pub(super) fn read(
    text: &str,
    units: &mut [Unit],
    setting: Setting,
    lexicon: &Lexicon,
) -> Vec<(usize, Step)> {
    if !units.iter().any(|unit| unit.sense.action.is_some()) && !mark_bare_wait(units, setting) {
        return Vec::new();
    }
    mark_commands(units);
    let (mut steps, mut start) = (Vec::new(), 0);
    while start < units.len() {
        let rest = units[start + 1..].iter().take(LONGEST_CLAUSE);
        let end = start + 1 + rest.take_while(|unit| !unit.is(Clause) || unit.is(If)).count();
        let clause = AdviceClause { units, setting, lexicon };
        let Some((anchor, scope)) = clause.find(start..end) else {
            start = end;
            continue;
        };
        let wanted: Vec<(usize, StepAction)> = clause.wanted(anchor, scope.clone()).collect();
        let is_denied = |at: usize| {
            units[at].sense.action.is_some() && units[at].is_negated() && !clause.is_past_study(at)
        };
        let waived =
            units[anchor].is_negated() || wanted.is_empty() && scope.clone().any(is_denied);
        if !waived {
            let found = group(text, units, &wanted, anchor, scope.clone(), lexicon);
            let condition = condition(&units[start..scope.end]);
            // In "CT at 3 months and, if stable, at 12" the condition is the later step's alone.
            let follows =
                |step: &Step| condition.is_some_and(|condition| step.span.end > condition.start);
            let is_shared = !found.iter().any(follows);
            steps.extend(found.into_iter().map(|step| {
                let condition = condition.filter(|_| is_shared || follows(&step));
                (anchor, Step { condition, ..step })
            }));
        }
        if waived || !wanted.is_empty() {
            // To waive a biopsy is not to say that nothing is needed.
            let is_test = waived && !units[scope.clone()].iter().any(|unit| unit.is(Imaging));
            let kinds: Traits = wanted.iter().map(|&(_, action)| traits_of(action)).collect();
            let word = &mut units[anchor];
            word.traits |= Traits::FOLLOW_UP | if is_test { Traits::TEST } else { kinds };
            word.assertions = if waived { Assertion::Negated.into() } else { EnumSet::empty() };
        }
        start = scope.end.max(anchor + 1);
    }
    // "It needs characterising; suggest ultrasound" asks for one thing.
    if steps.iter().any(|(_, step)| step.names_imaging()) {
        steps.retain(|(_, step)| !step.is_generic() || step.days.is_some());
    }
    steps
}

/// "If symptoms persist".
fn condition(words: &[Unit]) -> Option<Span> {
    let start = words.iter().position(|unit| unit.is(If))?;
    let rest = words[start + 1..]
        .iter()
        .take_while(|unit| !unit.is(Comma | Close | Stop | Then | Advises));
    Some(words[start].span.to(rest.last().unwrap_or(&words[start]).span))
}

fn traits_of(action: StepAction) -> Traits {
    match action {
        StepAction::FollowUp => Traits::NONE,
        StepAction::Referral => Traits::REFERRAL,
        _ => Traits::TEST,
    }
}

/// A sentence, searched for advice.
pub(super) struct AdviceClause<'a> {
    pub units: &'a [Unit],
    pub setting: Setting,
    pub lexicon: &'a Lexicon,
}

impl AdviceClause<'_> {
    /// The first unit of a clause that gives advice, and the units that it is about.
    fn find(&self, clause: Range<usize>) -> Option<(usize, Range<usize>)> {
        let is_action =
            |&at: &usize| self.units[at].sense.action.is_some() && !self.is_past_study(at);
        let first_action = clause.clone().find(is_action)?;
        let scope = |at: usize| match &self.units[at] {
            unit if unit.is(Advised) => Some(self.subject_start(clause.start, at)..clause.end),
            // A participle with no object: "CT suggested".
            unit if unit.is(Advises)
                && self.units.get(at + 1).is_none_or(|next| next.is(Stop | Close)) =>
            {
                Some(self.subject_start(clause.start, at)..clause.end)
            }
            // "These features suggest an abscess on CT" advises nothing.
            unit if unit.is(Advises) => {
                let mut object = (at + 1..clause.end)
                    .take(NEAREST_ACTION)
                    .take_while(|&at| !unit.is(Link) || !self.units[at].is_finding());
                let is_someone =
                    |at: usize| self.units[at].sense.action == Some(StepAction::Referral);
                object
                    .any(|at| is_action(&at) && (!unit.is(HandsOver) || is_someone(at)))
                    .then_some(at..clause.end)
            }
            _ => None,
        };
        let mut stated = clause.clone().filter_map(|at| Some((at, scope(at)?)));
        if let Some((anchor, scope)) =
            stated.find(|(_, scope)| scope.clone().any(|at| is_action(&at)))
        {
            return Some((anchor, scope.start..self.own_end(anchor, scope.end)));
        }
        let lead = self.subject_start(clause.start, first_action);
        let asks = self.is_terse(first_action, lead..clause.end)
            || self.looks_ahead(first_action, clause.clone());
        let unmade =
            || clause.clone().filter(is_action).find(|&at| self.is_unmade(at, clause.clone()));
        let anchor = if asks { first_action } else { unmade()? };
        (!self.setting.opens)
            .then_some((anchor, self.subject_start(clause.start, anchor)..clause.end))
    }

    /// Where the subject of "is recommended" starts: after whatever an earlier verb or a finding took.
    fn subject_start(&self, floor: usize, anchor: usize) -> usize {
        let words = &self.units[floor..anchor];
        let own = words.iter().rev().take_while(|unit| unit.is(Verb)).count();
        let words = &words[..words.len() - own];
        let first_action =
            words.iter().position(|unit| unit.sense.action.is_some()).unwrap_or(words.len());
        let is_other = |(at, unit): &(usize, &Unit)| {
            unit.is(Verb | Reporting) || *at < first_action && (unit.is_finding() || unit.is_size())
        };
        let Some((other, _)) = words.iter().enumerate().rfind(is_other) else { return floor };
        let joint = words[other..]
            .iter()
            .position(|unit| unit.is(And | Comma | Dash | Colon | Open | Relative | Question));
        joint.map_or(floor, |joint| floor + other + joint)
    }

    /// Where advice gives way to a clause with its own: "CT is advised, and biopsy is not needed".
    fn own_end(&self, anchor: usize, end: usize) -> usize {
        let is_joint = |&at: &usize| self.units[at].is(And | Comma);
        let next = (anchor + 1..end)
            .find(|&at| self.units[at].is(Advised) && (anchor + 1..at).any(|at| is_joint(&at)));
        let has_action =
            |&joint: &usize| self.units[joint..end].iter().any(|unit| unit.sense.action.is_some());
        next.and_then(|next| (anchor + 1..next).find(is_joint)).filter(has_action).unwrap_or(end)
    }

    fn wanted(
        &self,
        anchor: usize,
        scope: Range<usize>,
    ) -> impl Iterator<Item = (usize, StepAction)> {
        // In "MRI is advised, as CT cannot tell" the reason names no step.
        let reason = (anchor + 1..scope.end).find(|&at| {
            self.units[at].is(Reason)
                && self.units[at + 1..scope.end].iter().any(|unit| unit.is(Verb))
        });
        let mut in_condition = false;
        (scope.start..reason.unwrap_or(scope.end)).filter_map(move |at| {
            let unit = &self.units[at];
            in_condition =
                unit.is(If) || in_condition && !unit.is(Comma | Close | Then) && at != anchor;
            let is_supposed = in_condition
                && self.units[at + 1..scope.end]
                    .iter()
                    .take(3)
                    .any(|unit| unit.is(Verb) && !unit.is(Advised));
            let action = unit.sense.action?;
            // "To be evaluated with the laboratory data" is correlation, in the words of a step.
            let is_correlation = unit.is(Advised)
                && self.units[at + 1..scope.end]
                    .iter()
                    .any(|unit| unit.is(Correlates | Earlier | Halts));
            let is_wanted = !unit.is_negated() && !is_supposed && !is_correlation;
            (is_wanted && !self.is_past_study(at)).then_some((at, action))
        })
    }
}
