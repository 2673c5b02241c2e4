//! Groups the actions of one piece of advice into steps.

use std::ops::Range;

use super::Step;
use super::interval::{at_each_interval, is_wait, month};
use crate::token::{Lexicon, Unit};
use crate::vocabulary::Role::*;
use crate::vocabulary::{Modality, Region, StepAction, Traits};

/// The most units in an item of a list of actions.
const LONGEST_ITEM: usize = 4;

/// The steps that the `wanted` units of `scope` make up. The unit at `anchor` advises them.
pub(super) fn group(
    text: &str,
    units: &[Unit],
    wanted: &[(usize, StepAction)],
    anchor: usize,
    scope: Range<usize>,
    lexicon: &Lexicon,
) -> Vec<Step> {
    let steps = join(units, wanted, scope.end);
    let (mut all, mut is_routine) = (Vec::new(), false);
    for (index, (step, first, last)) in steps.iter().enumerate() {
        let joint = |from: usize, to: usize| {
            (from..to).rfind(|&at| units[at].is(And | Comma | Then)).unwrap_or(to)
        };
        let start =
            index.checked_sub(1).map_or(scope.start, |before| joint(steps[before].2, *first));
        let end = steps.get(index + 1).map_or(scope.end, |next| joint(steps[index].2, next.1));
        let own = start..end;
        let mut step = step.clone();
        let is_in_slices = |unit: &Unit| unit.is(CrossSectional);
        if units[*first..=*last].iter().any(is_in_slices)
            && !step.modalities().any(|kind| kind == Modality::Ct || kind == Modality::Mri)
        {
            step.actions = (step.actions - StepAction::FollowUp) | StepAction::Ct | StepAction::Mri;
        }

        step.urgent = units[own.clone()].iter().any(|unit| unit.is(Urgent) && !unit.is_negated());
        let mut at_first = units[own.clone()]
            .iter()
            .take_while(|unit| !unit.is(Then) || unit.span.start < step.span.start);
        // "Regular mammography and ultrasound".
        let shares_words = index > 0 && *first == steps[index - 1].2 + 2;
        step.is_regular = at_first.any(|unit| unit.is(Regular))
            || shares_words && all.last().is_some_and(|last: &Step| last.is_regular);
        // A routine ultrasound may only be one that can wait, so its finding decides.
        let goes_on = |unit: &Unit| {
            unit.traits.any(Traits::ROUTINE)
                && !unit.is_negated()
                && (!unit.is(Regular) || step.is_generic())
        };
        is_routine = is_routine && shares_words || units[own.clone()].iter().any(goes_on);
        if is_routine {
            continue;
        }
        let named = units[own.clone()]
            .iter()
            .take_while(|unit| unit.span.start <= step.span.end || !unit.is(Halts | Reason | If));
        for unit in named.filter(|unit| !unit.is_finding()) {
            step.organs |= unit.organs;
            Region::add_to(&mut step.regions, lexicon.regions(unit).iter().copied());
        }
        step.month = month(text, &units[own.clone()], lexicon);
        // In "PET and a consultation are advised within two weeks" the interval is for both.
        let is_shared =
            wanted.iter().all(|&(at, _)| at < anchor) && !own.clone().any(|at| is_wait(units, at));
        let timed = if is_shared { anchor..scope.end } else { own };
        all.extend(at_each_interval(text, step, units, timed, lexicon));
    }
    all
}

/// Each step with only its actions, and the units of the first and the last of them.
fn join(units: &[Unit], wanted: &[(usize, StepAction)], end: usize) -> Vec<(Step, usize, usize)> {
    let mut steps: Vec<(Step, usize, usize)> = Vec::new();
    for (index, &(at, action)) in wanted.iter().enumerate() {
        // In "MRI and follow-up chest CT" the follow-up is the CT.
        let qualified = wanted.get(index + 1).filter(|&&(next, _)| {
            let is_name = |unit: &Unit| !unit.is(And | Or | Comma | Then);
            action == StepAction::FollowUp
                && next - at <= LONGEST_ITEM
                && units[at..next].iter().all(is_name)
        });
        let continued = steps.last_mut().filter(|(step, _, last)| {
            let action = qualified.map_or(action, |next| next.1);
            continues(step, action, &units[*last + 1..at], &units[at + 1..end])
        });
        let (step, _, last) = match continued {
            Some(step) => step,
            None => steps.push_mut((Step { span: units[at].span, ..Step::default() }, at, at)),
        };
        // "Follow-up or a consultation" offers a choice; "follow-up CT" names the kind.
        let is_choice = step.actions.is_empty() || units[*last..at].iter().any(|unit| unit.is(Or));
        step.actions.insert(action);
        if step.actions.len() > 1 && !(is_choice && action == StepAction::Referral) {
            step.actions.remove(StepAction::FollowUp);
        }
        step.is_same_kind |= units[at].is(SameKind);
        (step.span.end, *last) = (units[at].span.end, at);
    }
    steps
}

/// Whether an action belongs to the step before it, with these words between and after.
fn continues(step: &Step, action: StepAction, between: &[Unit], after: &[Unit]) -> bool {
    let next_joint =
        after.iter().take(LONGEST_ITEM).find(|unit| unit.is(And | Or | Then) && !unit.is(Slash));
    let joint =
        between.iter().rfind(|unit| unit.is(And | Or | Comma | Then | Past) && !unit.is(Verb));
    let has_wait = (0..between.len()).any(|at| is_wait(between, at));
    match joint {
        _ if between.iter().any(|unit| unit.is(Then)) => false,
        Some(or) if or.is(Or | Past) => true,
        // "CT at 3 months, PET or biopsy".
        Some(comma) if comma.is(Comma) && next_joint.is_some_and(|joint| joint.is(Or)) => true,
        // "Further evaluation, such as an MRI".
        Some(comma) if comma.is(Comma) => {
            // "CT, preferably PET-CT".
            let mut lead = between.iter().rev().take_while(|unit| !unit.is(Comma));
            let is_named_again = step.actions.contains(action)
                || lead.any(|unit| unit.is(Link | Prospective))
                || between.iter().any(|unit| unit.is(Or));
            !has_wait
                && (step.is_generic()
                    || action == StepAction::FollowUp
                    || step.names_imaging()
                        && is_named_again
                        && !between.iter().any(|unit| unit.is(And)))
        }
        Some(_) => {
            !has_wait
                && action == StepAction::FollowUp
                && (step.is_generic() || step.names_imaging())
        }
        None => {
            step.is_generic() || action == StepAction::FollowUp || step.actions.contains(action)
        }
    }
}
