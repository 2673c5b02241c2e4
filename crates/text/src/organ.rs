//! Decides which organ each statement is about, from its own sentence where that tells.

use std::ops::{BitAnd, BitOr, BitOrAssign};

use crate::{Lexicon, Role, Sentence, Statement, Unit};

/// How far from a finding its organ may be named.
const FURTHEST_SITE: usize = 40;

/// A set of one lexicon's organs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Organs(u64);

impl Organs {
    pub(crate) const LIMIT: usize = 64;

    pub(crate) fn single(index: usize) -> Self {
        Self(1 << index)
    }

    /// Whether the set is empty.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the sets share an organ.
    pub fn any(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// This set, or if it is empty the other.
    pub(crate) fn or_else(self, other: impl FnOnce() -> Self) -> Self {
        if self.is_empty() { other() } else { self }
    }

    pub(crate) fn indices(self) -> impl Iterator<Item = usize> {
        (0..(u64::BITS - self.0.leading_zeros()) as usize)
            .filter(move |&index| self.any(Self::single(index)))
    }

    fn is_ambiguous(self) -> bool {
        self.0.count_ones() > 1
    }
}

impl BitOr for Organs {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Organs {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Organs {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl FromIterator<Organs> for Organs {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::default(), BitOr::bitor)
    }
}

/// Narrows each term such as "left lobe" to one organ: one that is named nearby in its sentence, or
/// else in the sentences before, or else anywhere, or else the likeliest.
pub(crate) fn disambiguate(sentences: &[Sentence], units: &mut [Unit], lexicon: &Lexicon) {
    let plain =
        |unit: &Unit| if unit.organs.is_ambiguous() { Organs::default() } else { unit.organs };
    let anywhere: Organs = units.iter().map(plain).collect();
    let mut recent = Organs::default();
    for sentence in sentences {
        let own = &mut units[sentence.units.clone()];
        for at in 0..own.len() {
            let Some(entry) = own[at]
                .concept
                .filter(|_| own[at].organs.is_ambiguous())
                .map(|id| lexicon.entry(id))
            else {
                continue;
            };
            let among = |organs: Organs| organs & entry.organs;
            let owner = own[at + 1..]
                .iter()
                .take(FURTHEST_SITE)
                .take_while(|unit| !unit.is_connector() || unit.is(Role::Preposition));
            let before = own[..at].iter().rev().take(FURTHEST_SITE);
            let usual = own[at].is(Role::Usual);
            let adjoining = owner.chain(before.clone().take(if usual { 4 } else { 0 }));
            let nearby = before.chain(own[at + 1..].iter().take(FURTHEST_SITE)).filter(|_| !usual);
            let named = adjoining
                .chain(nearby)
                .map(|unit| among(plain(unit)))
                .find(|organs| !organs.is_empty());
            let context = || {
                if usual { Organs::default() } else { among(recent).or_else(|| among(anywhere)) }
            };
            let organs = named.unwrap_or_else(context);
            own[at].organs = if organs.is_empty() || organs.any(entry.likeliest_organ) {
                entry.likeliest_organ
            } else {
                Organs::single(organs.0.trailing_zeros() as usize)
            };
        }
        recent = (own.iter().map(plain).collect::<Organs>() & lexicon.hosts()).or_else(|| recent);
    }
}

/// Gives each statement the organs that its own sentence puts it in.
pub(crate) fn place(
    sentence: &Sentence,
    statements: &mut [Statement],
    units: &[Unit],
    lexicon: &Lexicon,
) {
    for statement in statements.iter_mut() {
        statement.organs = stated(statement, sentence, units, lexicon);
    }
    // "Nodules and masses in both lungs".
    for at in (1..statements.len()).rev() {
        let (earlier, later) = (&statements[at - 1], &statements[at]);
        let coordinated = units[later.units.start].is(Role::And | Role::Or | Role::Comma)
            && earlier.head.as_ref().is_some_and(|head| head.end == later.units.start);
        if earlier.organs.is_empty()
            && coordinated
            && later.head.as_ref().is_some_and(|head| sites(&units[head.clone()]).is_empty())
            && !units[later.units.clone()]
                .iter()
                .any(|unit| unit.is_finding() && !unit.organs.is_empty())
        {
            statements[at - 1].organs = later.organs;
        }
    }
    for at in 0..statements.len() {
        if statements[at].organs.is_empty() {
            statements[at].organs =
                from_earlier_words(sentence, &statements[..=at], units, lexicon);
        }
    }
}

fn sites(units: &[Unit]) -> Organs {
    units.iter().filter(|unit| unit.is_site()).map(|unit| unit.organs).collect()
}

/// The organs named in a statement's own noun phrases, or after them: "hepatic lesion", "lesion in the liver".
fn stated(statement: &Statement, sentence: &Sentence, units: &[Unit], lexicon: &Lexicon) -> Organs {
    use Role::*;
    let Some(head) = &statement.head else {
        return located(&units[statement.units.clone()]);
    };
    let mut before = sites(&units[head.clone()]);
    if units[head.start].is_site() {
        let listed = units[statement.units.start..head.start]
            .iter()
            .rev()
            .take_while(|unit| unit.is_site() || unit.is(And | Or | Comma));
        let start = head.start - listed.count();
        if start == sentence.units.start
            || !units[start - 1].is(Preposition | Definite)
            || units[start - 1].is(Link)
            || units[head.start].is_negated()
        {
            before |= sites(&units[start..head.start]);
        }
    }
    let after = after_finding(&units[head.end..statement.units.end], !before.is_empty());
    let implied: Organs = units[statement.units.clone()]
        .iter()
        .filter(|unit| unit.is_finding())
        .map(|unit| unit.organs)
        .collect();
    let head_implies = units[head.end - 1].organs;
    if !head_implies.is_empty() && !head_implies.any(lexicon.hosts()) {
        // Lymph nodes or an effusion stay what they are, whatever organ they lie by.
        return head_implies;
    }
    (before | after).or_else(|| implied)
}

/// The organs that the words after a finding put it in.
fn after_finding(units: &[Unit], placed_already: bool) -> Organs {
    use Role::*;
    let mut organs = Organs::default();
    let mut inside = true;
    for (at, unit) in units.iter().enumerate().take(FURTHEST_SITE) {
        let placed = placed_already || !organs.is_empty();
        let starts_clause = || {
            units[at + 1..]
                .iter()
                .take(5)
                .take_while(|unit| !unit.is(Preposition | Comma | Relative))
                .any(|unit| unit.is(Verb) || unit.traits.any(crate::Traits::NORMAL))
        };
        if unit.is(Clause)
            || unit.is(Comma | And)
                && units.get(at + 1).is_some_and(|next| !next.is_connector())
                && starts_clause()
                && placed
        {
            break;
        } else if unit.is(Beside) || unit.is(With) && placed {
            inside = false;
        } else if unit.is(Locative) && !unit.is(Preposition) || unit.is(Link) && !placed {
            inside = !unit.is_negated() || units.first().is_some_and(Unit::is_negated);
        } else if unit.is(Comma | Locative)
            && !placed
            && !units[..at].last().is_some_and(Unit::is_site)
        {
            inside = true;
        } else if unit.is_site() && inside {
            organs |= unit.organs;
        }
    }
    organs
}

/// The organs named in some words, apart from those that are only said to be near.
fn located(units: &[Unit]) -> Organs {
    let end = units.iter().position(|unit| unit.is(Role::Beside)).unwrap_or(units.len());
    sites(&units[..end])
}

/// The organ of the last of `statements` when only earlier words of its sentence name one: the
/// clause's subject ("the liver holds a mass"), or the thing that it is a detail of.
fn from_earlier_words(
    sentence: &Sentence,
    statements: &[Statement],
    units: &[Unit],
    lexicon: &Lexicon,
) -> Organs {
    let [earlier @ .., statement] = statements else { return Organs::default() };
    let Some(head) = &statement.head else { return Organs::default() };
    let nearest = |words: &[Unit]| {
        let words = &words[words.len().saturating_sub(FURTHEST_SITE)..];
        let Some(last) = words
            .iter()
            .rposition(|unit| unit.is_site() && unit.organs.any(lexicon.hosts()))
            .or_else(|| words.iter().rposition(Unit::is_site))
        else {
            return Organs::default();
        };
        let listed = words[..last]
            .iter()
            .rev()
            .take_while(|unit| unit.is_site() || unit.is(Role::And | Role::Or | Role::Comma));
        sites(&words[last - listed.count()..=last])
    };
    let first_head = statements[0].head.as_ref().map_or(sentence.units.start, |head| head.start);
    let subject = || nearest(&units[sentence.units.start..first_head]);
    let previous = || earlier.last().map(|previous| previous.organs).unwrap_or_default();
    nearest(&units[statement.units.start..head.start]).or_else(|| {
        let hosted = previous() & lexicon.hosts();
        let is_detail =
            !units[statement.units.start].is(Role::And | Role::Or | Role::Comma | Role::Clause);
        if is_detail { previous().or_else(subject) } else { subject().or_else(|| hosted) }
    })
}
