//! Reads sizes and lengths of time.

use super::{Lexicon, TokenKind, Unit};
use crate::vocabulary::{Role, Traits, Value};

/// The most numbers in one measurement: three dimensions, or a range.
const MOST_NUMBERS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Measure {
    /// `mm` is the longest dimension or the last end of a range, and `from_mm` the first end.
    Size {
        mm: f32,
        from_mm: Option<f32>,
    },
    Time {
        from_days: u32,
        to_days: u32,
    },
}

/// The last of `units` has this `value`: folds it and the numbers before it into one measurement.
pub(crate) fn fold(text: &str, units: &mut Vec<Unit>, value: Value, lexicon: &Lexicon) {
    let last = units.len() - 1;
    let read = match value {
        Value::Number(_) => None,
        Value::UnderMm(mm) => Some((last, Measure::Size { mm, from_mm: Some(0.0) })),
        Value::EveryDays(days) => {
            Some((last, Measure::Time { from_days: days as u32, to_days: days as u32 }))
        }
        Value::Mm(scale) => {
            amount(text, &units[..last], scale, lexicon).map(|amount| size(units, amount))
        }
        Value::Days(scale) => {
            amount(text, &units[..last], scale, lexicon).map(|Amount { start, most, from }| {
                (
                    start,
                    Measure::Time {
                        from_days: from.unwrap_or(most).round() as u32,
                        to_days: most.round() as u32,
                    },
                )
            })
        }
    };
    let Some((start, measure)) = read else { return };
    let (span, end) = (units[start].span.to(units[last].span), units[last].tokens.end);
    units.truncate(start + 1);
    let unit = &mut units[start];
    (unit.span, unit.tokens.end, unit.concept, unit.measure) = (span, end, None, Some(measure));
    unit.roles.clear();
    unit.traits = if unit.is_size() { Traits::SIZED } else { Traits::NONE };
}

/// The numbers that lead up to a unit of measurement.
struct Amount {
    start: usize,
    most: f32,
    from: Option<f32>,
}

fn amount(text: &str, before: &[Unit], scale: f32, lexicon: &Lexicon) -> Option<Amount> {
    let scaled = |unit: &Unit| {
        number(text, unit, lexicon).map(|number| (number * scale * 100.0).round() / 100.0)
    };
    let mut amount =
        Amount { start: before.len().checked_sub(1)?, most: scaled(before.last()?)?, from: None };
    for _ in 1..MOST_NUMBERS {
        let [.., earlier, joint] = &before[..amount.start] else { break };
        let value = match earlier.measure {
            Some(Measure::Size { mm, from_mm: None }) if joint.is(Role::Times) => Some(mm),
            _ => scaled(earlier),
        };
        match value {
            Some(value) if joint.is(Role::Times) => amount.most = amount.most.max(value),
            Some(value) if joint.is(Role::Range) && amount.from.is_none() => {
                amount.from = Some(value)
            }
            _ => break,
        }
        amount.start -= 2;
    }
    amount.most.is_finite().then_some(amount)
}

fn size(units: &[Unit], Amount { start, most, from }: Amount) -> (usize, Measure) {
    match units[..start].last() {
        Some(bound) if bound.is(Role::Under) => {
            (start - 1, Measure::Size { mm: most, from_mm: Some(0.0) })
        }
        _ => (start, Measure::Size { mm: most, from_mm: from }),
    }
}

/// The number that a unit is, in digits or as a word.
pub(crate) fn number(text: &str, unit: &Unit, lexicon: &Lexicon) -> Option<f32> {
    match unit.concept.map(|id| lexicon.entry(id).concept.value) {
        Some(Some(Value::Number(number))) => Some(number),
        None if unit.kind == TokenKind::Number && unit.measure.is_none() => {
            unit.span.of(text).replace(',', ".").parse().ok()
        }
        _ => None,
    }
}
