//! Groups the actions of one piece of advice into steps, each with its interval.

use std::ops::Range;

use borsh::{BorshDeserialize, BorshSerialize};
use enumset::EnumSet;
use serde::Serialize;

use crate::Span;
use crate::token::measure::{Measure, number};
use crate::token::{Lexicon, Unit, date};
use crate::vocabulary::Role::*;
use crate::vocabulary::{Modality, Organs, Region, StepAction};

/// The most units in an item of a list of actions.
const LONGEST_ITEM: usize = 4;

/// One thing that a report asks to be done.
#[derive(Clone, Debug, Default, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Step {
    /// The words that ask for it.
    #[serde(flatten)]
    pub span: Span,
    /// What is to be done; any one of these will do.
    #[cfg_attr(feature = "typescript", tsify(type = "StepAction[]"))]
    #[borsh(serialize_with = "crate::set_bits::write", deserialize_with = "crate::set_bits::read")]
    pub actions: EnumSet<StepAction>,
    /// The parts of the body that it names, or else its finding's.
    pub regions: Vec<Region>,
    /// The start of the stated interval, in days; 0 for "within".
    pub from_days: Option<u32>,
    /// Its end.
    pub days: Option<u32>,
    /// The month that is stated in place of an interval.
    pub month: Option<Month>,
    /// The words of its condition, such as "if symptoms persist".
    pub condition: Option<Span>,
    /// Whether it is asked for urgently.
    pub urgent: bool,
    /// The finding that it is for, as an index into the document's; none if it is the report's.
    pub finding: Option<usize>,
    /// The organs that it names.
    #[serde(skip)]
    pub organs: Organs,
    /// Whether it asks for another study of the report's own kind.
    #[serde(skip)]
    pub(crate) is_same_kind: bool,
    /// Whether it is worded as regular screening.
    #[serde(skip)]
    pub(crate) is_regular: bool,
}

/// A month of the calendar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Month {
    /// The year.
    pub year: u16,
    /// The month, from 1.
    pub month: u8,
}

impl Step {
    /// Whether it names no kind of action.
    pub fn is_generic(&self) -> bool {
        self.actions == StepAction::FollowUp
    }

    /// The kinds of imaging among its actions.
    pub fn modalities(&self) -> impl Iterator<Item = Modality> {
        self.actions.iter().filter_map(StepAction::modality)
    }

    pub(crate) fn names_imaging(&self) -> bool {
        self.modalities().next().is_some()
    }

    /// Makes "rescan" ask for a study of the report's `own` kind.
    pub(crate) fn take_kind(&mut self, own: Option<Modality>) {
        if let Some(own) = own.filter(|_| self.is_same_kind && self.is_generic()) {
            self.actions = own.action().into();
        }
    }
}

/// The steps that the `wanted` units of `scope` make up. The unit at `anchor` advises them.
pub(super) fn group(
    text: &str,
    units: &[Unit],
    wanted: &[(usize, StepAction)],
    anchor: usize,
    scope: Range<usize>,
    lexicon: &Lexicon,
) -> Vec<Step> {
    // Each step, with its first and its last action.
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
            continues(step, action, &units[*last + 1..at], &units[at + 1..scope.end])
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

    let mut all = Vec::new();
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

/// Whether the unit at `at` is a time to wait, and not one that has passed or that something lasts.
pub(super) fn is_wait(units: &[Unit], at: usize) -> bool {
    let (before, next) =
        (units[..at].iter().rev().find(|unit| !unit.is(Approximate)), units.get(at + 1));
    matches!(units[at].measure, Some(Measure::Time { .. }))
        && !units[at].is_negated()
        && !next.is_some_and(|next| {
            next.is(Earlier | Request) && !next.is(If | Advised)
                || next.is(Of) && !before.is_some_and(|before| before.is(Preposition))
        })
        && !before.is_some_and(|before| before.is(Over | Lasting))
}

/// The step once for each of its intervals: "CT at 6-12 months, then at 18-24".
fn at_each_interval(
    text: &str,
    step: Step,
    units: &[Unit],
    own: Range<usize>,
    lexicon: &Lexicon,
) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    let (mut in_reason, mut follows_on) = (false, true);
    // "After ten days of antibiotics" is the wait only if no other is given.
    let is_duration = |at: usize| units.get(at + 1).is_some_and(|next| next.is(Of));
    let has_plain_wait = own.clone().any(|at| is_wait(units, at) && !is_duration(at));
    for at in own.filter(|&at| !(has_plain_wait && is_duration(at))) {
        let unit = &units[at];
        in_reason = unit.is(Reason | If)
            || unit.is(Relative) && unit.span.start > step.span.start
            || in_reason && !unit.is(Comma | Close | Advises | Advised | Then);
        follows_on |= unit.is(Then | And | Comma);
        let days = match unit.measure {
            Some(Measure::Time { from_days, to_days }) if is_wait(units, at) => {
                Some((from_days, to_days))
            }
            _ if !steps.is_empty() => bare_months(text, units, at, lexicon),
            _ => None,
        };
        let Some((from, to)) = days.filter(|_| !in_reason && follows_on) else { continue };
        let from = if at > 0 && units[at - 1].is(Deadline) { 0 } else { from };
        let span = Span {
            start: step.span.start.min(unit.span.start),
            end: step.span.end.max(unit.span.end),
        };
        if steps.last().is_none_or(|last| last.days < Some(to)) {
            steps.push(Step { span, from_days: Some(from), days: Some(to), ..step.clone() });
        }
        follows_on = false;
    }
    if steps.is_empty() { vec![step] } else { steps }
}

/// "At 18-24", after an interval that gave the unit.
fn bare_months(text: &str, units: &[Unit], at: usize, lexicon: &Lexicon) -> Option<(u32, u32)> {
    let days =
        |unit: &Unit| number(text, unit, lexicon).map(|months| (months * 30.44).round() as u32);
    let ends = units.get(at + 1).is_none_or(|next| next.is(Stop | Comma | Close | Clause));
    let to = days(&units[at]).filter(|_| ends)?;
    match &units[..at] {
        [.., word, from, dash] if word.is(Locative) && dash.is(Range) => Some((days(from)?, to)),
        [.., word] if word.is(Locative) => Some((to, to)),
        _ => None,
    }
}

/// "In March 2028".
fn month(text: &str, words: &[Unit], lexicon: &Lexicon) -> Option<Month> {
    words.windows(3).find_map(|words| {
        let month =
            date::month(text, &words[1], lexicon).filter(|_| words[0].is(Locative | Times))?;
        let year =
            number(text, &words[2], lexicon).filter(|year| (2000.0..2200.0).contains(year))?;
        Some(Month { year: year as u16, month })
    })
}

/// "If symptoms persist".
pub(super) fn condition(words: &[Unit]) -> Option<Span> {
    let start = words.iter().position(|unit| unit.is(If))?;
    let rest = words[start + 1..]
        .iter()
        .take_while(|unit| !unit.is(Comma | Close | Stop | Then | Advises));
    Some(words[start].span.to(rest.last().unwrap_or(&words[start]).span))
}
