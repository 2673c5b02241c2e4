//! Reads when a step is due.

use std::ops::Range;

use super::{Month, Step};
use crate::Span;
use crate::token::measure::{Measure, number};
use crate::token::{Lexicon, Unit, date};
use crate::vocabulary::Role::*;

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
pub(super) fn at_each_interval(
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
pub(super) fn month(text: &str, words: &[Unit], lexicon: &Lexicon) -> Option<Month> {
    words.windows(3).find_map(|words| {
        let month =
            date::month(text, &words[1], lexicon).filter(|_| words[0].is(Locative | Times))?;
        let year =
            number(text, &words[2], lexicon).filter(|year| (2000.0..2200.0).contains(year))?;
        Some(Month { year: year as u16, month })
    })
}
