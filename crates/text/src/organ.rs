//! Sets of organs, and the choice of one where a term could mean several.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::{Lexicon, Role, Sentence, Unit};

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

impl Sub for Organs {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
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
    let of_region =
        |unit: &Unit| unit.concept.map(|id| lexicon.entry(id).region_organs).unwrap_or_default();
    let (anywhere, regions): (Organs, Organs) =
        (units.iter().map(plain).collect(), units.iter().map(of_region).collect());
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
                if usual {
                    Organs::default()
                } else {
                    among(recent).or_else(|| among(anywhere)).or_else(|| among(regions))
                }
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
