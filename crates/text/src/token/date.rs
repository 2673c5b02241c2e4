//! Reads dates closely enough to tell how long ago an earlier study was.

use std::ops::RangeInclusive;

use super::measure::{number, value};
use super::{Lexicon, TokenKind, Unit};
use crate::vocabulary::{Role, Value};

const YEARS: RangeInclusive<f32> = 1990.0..=2099.0;

/// The month that a word before a year names. The vocabulary has "may" only as a hedge.
pub(crate) fn month(text: &str, unit: &Unit, lexicon: &Lexicon) -> Option<u8> {
    match value(unit, lexicon) {
        Some(Value::Month(month)) => Some(month),
        _ => unit.span.of(text).eq_ignore_ascii_case("may").then_some(5),
    }
}

/// The days, from year 0, that the date at `at` may stand for: all of a bare year, or either order of
/// day and month.
pub(crate) fn days_at(
    text: &str,
    units: &[Unit],
    at: usize,
    lexicon: &Lexicon,
) -> Option<RangeInclusive<i32>> {
    let day = |year: f32, month: f32| (year * 365.25 + (month - 1.0) * 30.44) as i32;
    let unit = &units[at];
    let (year, months) = match unit.kind {
        TokenKind::Date => {
            let mut parts =
                unit.span.of(text).split(['.', '/', '-']).map(|part| part.parse::<f32>().ok());
            match (parts.next()??, parts.next()??, parts.next()??) {
                (year, month, _) if year > 31.0 => (year, (month, month)),
                (first, second, year) => {
                    let (low, high) = (first.min(second), first.max(second));
                    let year = if year < 100.0 { year + 2000.0 } else { year };
                    (year, (low, if high > 12.0 { low } else { high }))
                }
            }
        }
        TokenKind::Number if unit.span.end - unit.span.start == 4 => {
            let month = units[..at]
                .iter()
                .rev()
                .take(3)
                .find_map(|unit| month(text, unit, lexicon))
                .map(f32::from);
            (number(text, unit, lexicon)?, month.map_or((1.0, 12.0), |month| (month, month)))
        }
        _ => return None,
    };
    YEARS.contains(&year).then(|| day(year, months.0)..=day(year, months.1))
}

/// The first day of the latest date that no advice looks forward to.
pub(crate) fn latest(text: &str, units: &[Unit], lexicon: &Lexicon) -> Option<i32> {
    let is_planned = |at: usize| {
        let before = units[..at].iter().rev().take(12).take_while(|unit| !unit.is(Role::Stop));
        let after = units[at..].iter().take(6).take_while(|unit| !unit.is(Role::Stop));
        before.chain(after).any(|unit| unit.is(Role::Advises | Role::Advised | Role::Imaging))
    };
    let numerals = (0..units.len()).filter(|&at| units[at].is_numeral());
    let dates = numerals.filter_map(|at| Some((at, days_at(text, units, at, lexicon)?)));
    // A bare year may be part of any number.
    let is_full = |(at, days): &(usize, RangeInclusive<i32>)| {
        units[*at].kind == TokenKind::Date || days.start() == days.end()
    };
    dates.filter(is_full).filter(|date| !is_planned(date.0)).map(|date| *date.1.start()).max()
}
