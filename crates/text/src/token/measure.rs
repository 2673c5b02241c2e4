//! Reads sizes and lengths of time.

use super::unit::Sense;
use super::{Gap, Lexicon, TokenKind, Unit};
use crate::vocabulary::{Role, Traits, Value};

/// The most numbers in one measurement: three dimensions, a range, or a short list.
const MOST_NUMBERS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Measure {
    /// `mm` is the longest dimension or the last end of a range, and `from_mm` the first end, which
    /// is 0 for an upper bound.
    Size {
        mm: f32,
        from_mm: Option<f32>,
        is_threshold: bool,
    },
    Time {
        from_days: u32,
        to_days: u32,
    },
}

impl Measure {
    fn time(from: f32, to: f32) -> Self {
        Self::Time { from_days: from.round() as u32, to_days: to.round() as u32 }
    }

    pub fn size(mm: f32) -> Self {
        Self::Size { mm, from_mm: None, is_threshold: false }
    }
}

/// Whether a unit is of a kind that can end a measurement.
pub(super) fn may_end_with(unit: &Unit) -> bool {
    unit.sense.has_value || unit.kind == TokenKind::Number || unit.is(Role::Onwards)
}

/// Folds the last of `units` and those before it into one measurement, if it ends one.
pub(crate) fn fold(text: &str, units: &mut Vec<Unit>, lexicon: &Lexicon) {
    let reader = Reader { text, lexicon };
    let Some((start, measure)) = reader.ending(units) else { return };
    let last = units.len() - 1;
    if let Some(Value::Days(scale)) = value(&units[last], lexicon) {
        reader.time_listed(&mut units[..start], scale);
    }
    let (span, end) = (units[start].span.to(units[last].span), units[last].tokens.end);
    units.truncate(start + 1);
    (units[start].span, units[start].tokens.end) = (span, end);
    units[start].set_measure(measure);
}

impl Unit {
    pub(crate) fn set_measure(&mut self, measure: Measure) {
        (self.concept, self.sense, self.measure) = (None, Sense::default(), Some(measure));
        self.roles &= Role::Regular;
        self.traits = if self.is_size() { Traits::SIZED } else { Traits::NONE };
    }
}

/// The number that a unit is, in digits or as a word.
pub(crate) fn number(text: &str, unit: &Unit, lexicon: &Lexicon) -> Option<f32> {
    match value(unit, lexicon) {
        Some(Value::Number(number)) => Some(number),
        _ if unit.kind == TokenKind::Number && unit.concept.is_none() && unit.measure.is_none() => {
            let digits = unit.span.of(text);
            digits.parse().or_else(|_| digits.replace(',', ".").parse()).ok()
        }
        _ => None,
    }
}

pub(crate) fn value(unit: &Unit, lexicon: &Lexicon) -> Option<Value> {
    lexicon.entry(unit.concept.filter(|_| unit.sense.has_value)?).concept.value
}

/// The numbers that lead up to a unit of measurement.
struct Amount {
    start: usize,
    most: f32,
    from: Option<f32>,
}

impl Amount {
    fn time(&self) -> Measure {
        Measure::time(self.from.unwrap_or(self.most), self.most)
    }
}

struct Reader<'a> {
    text: &'a str,
    lexicon: &'a Lexicon,
}

impl Reader<'_> {
    /// Gives each earlier number of "at 3, 6 and 12 months" its own time.
    fn time_listed(&self, before: &mut [Unit], scale: f32) {
        if !before.last().is_some_and(|last| last.is(Role::And)) {
            return;
        }
        let (mut end, mut listed) = (before.len(), Vec::new());
        while listed.len() < MOST_NUMBERS {
            let joints = before[..end]
                .iter()
                .rev()
                .take(2)
                .take_while(|unit| unit.is(Role::And | Role::Comma));
            let item = end - joints.count();
            let Some(amount) = self.amount(&before[..item], scale, false).filter(|_| item < end)
            else {
                break;
            };
            end = amount.start;
            listed.push((item - 1, amount.time()));
        }
        if before[..end].last().is_some_and(|word| word.is(Role::Preposition)) {
            listed.into_iter().for_each(|(at, time)| before[at].set_measure(time));
        }
    }

    /// The measurement that `units` end with, and where it starts.
    fn ending(&self, units: &[Unit]) -> Option<(usize, Measure)> {
        let (last, before) = units.split_last()?;
        match value(last, self.lexicon) {
            Some(Value::UnderMm(mm)) => {
                Some((before.len(), Measure::Size { mm, from_mm: Some(0.0), is_threshold: false }))
            }
            Some(Value::EveryDays(days)) => Some((before.len(), Measure::time(days, days))),
            Some(Value::Mm(scale)) => Some(bounded(before, self.amount(before, scale, true)?)),
            Some(Value::Days(scale)) => {
                self.amount(before, scale, false).map(|amount| (amount.start, amount.time()))
            }
            _ if last.is(Role::Onwards) => match before.last()?.measure? {
                Measure::Size { mm, from_mm, .. } => {
                    let from_mm = if last.is(Role::Under) { Some(0.0) } else { from_mm };
                    Some((before.len() - 1, Measure::Size { mm, from_mm, is_threshold: true }))
                }
                Measure::Time { .. } => None,
            },
            _ => self.after_its_unit(units).or_else(|| self.shorthand(units)),
        }
    }

    /// British shorthand: "in 3/12" is three months, and "in 6/52" six weeks.
    fn shorthand(&self, units: &[Unit]) -> Option<(usize, Measure)> {
        let [before @ .., slash, last] = units else { return None };
        let scale = match number(self.text, last, self.lexicon).filter(|_| slash.is(Role::Slash))? {
            12.0 => 30.44,
            52.0 => 7.0,
            7.0 => 1.0,
            _ => return None,
        };
        let amount = self.amount(before, scale, false)?;
        before[..amount.start].last()?.is(Role::Locative).then(|| (amount.start, amount.time()))
    }

    /// "Size (mm): 23".
    fn after_its_unit(&self, units: &[Unit]) -> Option<(usize, Measure)> {
        let [.., before, joint, last] = units else { return None };
        if last.kind != TokenKind::Number || !joint.is(Role::Colon) || !before.is(Role::Close) {
            return None;
        }
        let [.., open, scale, _, _, _] = units else { return None };
        let Value::Mm(scale) = value(scale, self.lexicon).filter(|_| open.is(Role::Open))? else {
            return None;
        };
        Some((units.len() - 1, Measure::size(self.scaled(last, scale)?)))
    }

    /// With `takes_list`, the largest of "3, 4 and 11" stands for them all.
    fn amount(&self, before: &[Unit], scale: f32, takes_list: bool) -> Option<Amount> {
        let (start, most) = self.last_number(before, scale)?;
        let mut amount = Amount { start, most, from: None };
        let mut listed = false;
        for _ in 1..MOST_NUMBERS {
            let [rest @ .., joint] = &before[..amount.start] else { break };
            let joins_dimensions = joint.is(Role::Times | Role::Slash);
            listed = takes_list && joint.is(Role::And) || listed && joint.is(Role::Comma);
            let earlier = match without_axis(rest) {
                [
                    rest @ ..,
                    Unit { measure: Some(Measure::Size { mm, from_mm: None, .. }), .. },
                ] if joint.is(Role::Times) => Some((rest.len(), *mm)),
                _ => self.last_number(rest, scale),
            };
            // In "image 33 and 4 mm" the first number is another noun's.
            let is_free = |start: usize| {
                rest[..start].last().is_none_or(|word| {
                    word.concept.is_some()
                        && !word.is(Role::Generic | Role::Particular)
                        && !word.is_finding()
                })
            };
            match earlier {
                Some((start, value)) if joins_dimensions || listed && is_free(start) => {
                    (amount.start, amount.most) = (start, amount.most.max(value))
                }
                Some((start, value)) if joint.is(Role::Range) && amount.from.is_none() => {
                    (amount.start, amount.from) = (start, Some(value))
                }
                _ => break,
            }
        }
        amount.most.is_finite().then_some(amount)
    }

    /// The number that `units` end with, perhaps a fraction such as "2 1/2", and where it starts.
    fn last_number(&self, units: &[Unit], scale: f32) -> Option<(usize, f32)> {
        let units = without_axis(units);
        let (last, before) = units.split_last()?;
        // A page's number is no amount, though a unit may start the next line.
        let count = match before {
            [rest @ .., page, of] if of.is(Role::Of) && page.kind == TokenKind::Number => rest,
            _ => before,
        };
        if count.last().is_some_and(|unit| unit.is(Role::Furniture)) {
            return None;
        }
        let number = |unit| number(self.text, unit, self.lexicon);
        if let [rest @ .., top, slash] = before
            && slash.is(Role::Slash)
            && let (Some(top @ (1.0 | 3.0)), Some(bottom @ (2.0 | 4.0))) =
                (number(top), number(last))
            && top < bottom
        {
            let whole =
                rest.last().and_then(number).filter(|_| before[rest.len()].gap == Gap::Space);
            let start = rest.len() - usize::from(whole.is_some());
            return Some((start, (whole.unwrap_or(0.0) + top / bottom) * scale));
        }
        // "Thirty-one".
        let spelt = |unit| value(unit, self.lexicon).and(number(unit));
        if let (Some(tens @ 20.0..), Some(ones @ ..10.0)) =
            (before.last().and_then(spelt), spelt(last))
        {
            return Some((before.len() - 1, (tens + ones) * scale));
        }
        Some((before.len(), self.scaled(last, scale)?))
    }

    fn scaled(&self, unit: &Unit, scale: f32) -> Option<f32> {
        number(self.text, unit, self.lexicon).map(|number| (number * scale * 100.0).round() / 100.0)
    }
}

fn without_axis(units: &[Unit]) -> &[Unit] {
    &units[..units.len() - usize::from(units.last().is_some_and(|last| last.is(Role::Axis)))]
}

fn bounded(before: &[Unit], Amount { start, most: mm, from }: Amount) -> (usize, Measure) {
    match before[..start].last() {
        Some(bound) if bound.is(Role::Under | Role::Over) => {
            let from_mm = if bound.is(Role::Under) { Some(0.0) } else { from };
            (start - 1, Measure::Size { mm, from_mm, is_threshold: true })
        }
        _ => (start, Measure::Size { mm, from_mm: from, is_threshold: false }),
    }
}
