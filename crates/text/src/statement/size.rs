//! Tells a finding's present size from the other lengths in a sentence.

use super::Statement;
use crate::Span;
use crate::layout::Sentence;
use crate::token::Unit;
use crate::token::measure::Measure;
use crate::vocabulary::Role::*;
use crate::vocabulary::Traits;

/// How far from a length the words that say what it is may stand.
const REACH: usize = 8;
const CHANGED: Traits = Traits::LARGER.and(Traits::SMALLER);

/// How large a finding is now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    /// Where it is said.
    pub span: Span,
    /// The longest dimension, or the top of a range, in millimetres.
    pub mm: f32,
    /// The bottom of a range; 0 for an upper bound.
    pub from_mm: Option<f32>,
}

impl Size {
    /// Whether it only says what the finding is smaller than.
    pub fn is_upper_bound(self) -> bool {
        self.from_mm == Some(0.0)
    }

    /// Whether the finding is smaller than `limit`, as one of "less than 6 mm" is than 6.
    pub fn is_under(self, limit: f32) -> bool {
        self.mm < limit || self.mm == limit && self.is_upper_bound()
    }

    /// Its millimetres, unless it is only an upper bound.
    pub fn measured_mm(self) -> Option<f32> {
        (!self.is_upper_bound()).then_some(self.mm)
    }

    /// The larger of the two, where a measurement counts before a bound.
    pub fn max(self, other: Self) -> Self {
        let rank = |size: Self| (!size.is_upper_bound(), size.mm);
        if rank(other) > rank(self) { other } else { self }
    }
}

#[derive(PartialEq)]
enum Length {
    Present,
    Former,
    /// A change, a distance, or the size of something else.
    Other,
}

/// A statement's size, and the change that an earlier size beside it shows.
pub(super) fn read(
    statement: &Statement,
    sentence: &Sentence,
    units: &[Unit],
) -> (Option<Size>, Traits) {
    // Only a length has this trait.
    if !statement.traits.any(Traits::SIZED) {
        return (None, Traits::NONE);
    }
    let (mut present, mut former): (Option<Size>, Option<f32>) = (None, None);
    for at in statement.units.clone() {
        let Some(Measure::Size { mm, mut from_mm, .. }) = units[at].measure else { continue };
        let (before, after) =
            (&units[sentence.units.start..at], &units[at + 1..sentence.units.end]);
        match kind(statement, at, from_mm.is_some_and(|from| from > 0.0), before, after) {
            Length::Present if units[at].is_affirmed() => {
                // "From 19 to 11 mm" is a change, and only its end is a size.
                let is_change =
                    |from: &mut f32| *from > mm || *from > 0.0 && statement.traits.any(CHANGED);
                former = from_mm.take_if(is_change).or(former);
                let size = Size { span: units[at].span, mm, from_mm };
                present = Some(present.map_or(size, |other| other.max(size)));
            }
            Length::Former => former = Some(former.map_or(mm, |other| other.max(mm))),
            _ => {}
        }
    }
    // A millimetre either way is within the error of measuring.
    let change = match present.zip(former) {
        _ if statement.traits.any(Traits::STABLE) => Traits::NONE,
        Some((now, before)) if now.mm > before + 1.0 => Traits::LARGER,
        Some((now, before)) if now.mm < before - 1.0 => Traits::SMALLER,
        _ => Traits::NONE,
    };
    (present, change)
}

fn kind(
    statement: &Statement,
    at: usize,
    is_range: bool,
    before: &[Unit],
    after: &[Unit],
) -> Length {
    let describes_noun =
        after.iter().take(REACH + 4).take_while(|unit| !unit.is_connector()).any(Unit::is_finding);
    if describes_noun {
        return Length::Present;
    }
    let lead =
        || before.iter().rev().take(REACH).take_while(|unit| !unit.is_size() && !unit.is_finding());
    let (last, next) = (lead().find(|unit| !unit.is(Approximate)), after.first());
    let is = |unit: Option<&Unit>, roles| unit.is_some_and(|unit| unit.is(roles));
    let changed = statement.traits.any(CHANGED);
    let is_change = changed && is(last, Times.into())
        || next.is_some_and(|next| {
            next.traits.any(CHANGED) && !next.is(Verb) && is(after.get(1), Beside | Stop | Comma)
                || next.is(Under | Over)
        });
    // "Of 9 mm" and "measuring 9 mm" are sizes, whatever the finding lies next to.
    let is_distance = is(next, Source | Distance)
        && !after.iter().take(3).any(Unit::is_size)
        && !(is(last, Of | Reporting) && is(next, Distance.into()));
    let is_aspect = is(next, Aspect.into())
        || lead().take(3).any(|unit| unit.is(Aspect))
        || statement.head.is_none() && before.iter().take(2).any(|unit| unit.is(Aspect));

    let in_brackets = lead().take_while(|unit| !unit.is(Close)).any(|unit| unit.is(Open));
    let said_earlier = lead()
        .take_while(|unit| !unit.is(Comma | Close | Clause | And | Now))
        .take(if in_brackets { REACH } else { 4 })
        .any(|unit| unit.is(Earlier));
    let earlier_follows = after
        .iter()
        .take(if in_brackets || after.iter().take(2 * REACH).any(Unit::is_size) {
            REACH
        } else {
            3
        })
        .take_while(|unit| {
            (!unit.is_connector() || unit.is(Preposition))
                && !unit.is(Close | Beside)
                && !unit.is_size()
        })
        .any(|unit| unit.is(Earlier) || unit.is_dating() && !in_brackets);
    let has_other = before.iter().rev().take(2 * REACH).any(Unit::is_size);
    let follows_size = matches!(before, [.., size, _] if size.is_size());
    // "41 mm (originally 52 mm)", whatever the word.
    let is_aside = !statement.traits.any(Traits::MULTIPLE)
        && matches!(before, [.., size, open, word] | [.., size, open, word, _] if size.is_size() && open.is(Open) && !word.is(Now | Axis) && word.concept.is_none());
    let is_bracketed = follows_size && is(last, Open.into()) && is(next, Close.into());
    let is_former = is_aside
        || is_bracketed
        || (said_earlier
            && (has_other
                || !is(last, Verb.into())
                || after.iter().take(2 * REACH).any(Unit::is_size)))
        || earlier_follows
        || is(last, Source.into()) && changed && !is_range
        || follows_size && is(last, Source | Beside)
        || has_other && is(last, Past.into())
        || opens_in_the_past(before)
        || next.is_some_and(|arrow| arrow.roles.is_superset(Dash | Now))
            && after.get(1).is_some_and(Unit::is_size);

    if is_former {
        Length::Former
    } else if is_change || is_distance || is_aspect || is_of_organ(statement, at, before, after) {
        Length::Other
    } else {
        Length::Present
    }
}

/// "In the previous examination, 33 mm was measured".
fn opens_in_the_past(before: &[Unit]) -> bool {
    matches!(before, [first, .., comma] if first.is(Locative) && comma.is(Comma))
        && before.len() <= REACH
        && before.iter().any(|unit| unit.is(Earlier) && !unit.is(Beside))
}

/// Whether the size is an organ's: "the liver is 19 cm long and holds a cyst", ", and the duct measures 9 mm".
fn is_of_organ(statement: &Statement, at: usize, before: &[Unit], after: &[Unit]) -> bool {
    let Some(head) = &statement.head else { return false };
    let start = at - before.len();
    if at < head.start {
        let is_of_site = matches!(before, [.., site, of] if site.is_site() && of.is(Of));
        let mut subject =
            before[statement.units.start - start..].iter().take_while(|unit| !unit.is(Locative));
        let has_verb = before.iter().any(|unit| unit.is(Verb) && !unit.is(Reporting))
            || after[..head.start - at - 1].iter().any(|unit| unit.is(Verb | Reporting | With));
        return is_of_site || subject.any(Unit::is_site) && has_verb;
    }
    let clause = before[(head.end - start).min(before.len())..]
        .rsplit(|unit| unit.is(Comma | And | Clause))
        .next();
    let is_own_clause = clause.is_some_and(|clause| clause.len() + head.end < at);
    let subject = clause
        .into_iter()
        .flatten()
        .take_while(|unit| !unit.is(Preposition | Locative | Beside | Pronoun));
    // With no subject of its own, a clause has the sentence's: "the liver is fatty and measures 16 cm".
    let lead = before[..head.start.saturating_sub(start)]
        .iter()
        .take_while(|unit| !unit.is(Locative | Verb));
    let is_predicate = before[..head.start.saturating_sub(start)]
        .last()
        .is_some_and(|unit| unit.is(Verb) && unit.is(Link));
    let has_site =
        subject.clone().any(Unit::is_site) || is_predicate && lead.clone().any(Unit::is_site);
    is_own_clause && has_site && subject.clone().any(|unit| unit.is(Verb))
}
