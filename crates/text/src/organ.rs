//! Sets of organs, and the choice of one where a term could mean several.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::{Lexicon, Role, Sentence, Unit};

/// The most units from a part to the organ that it belongs to.
const LONGEST_OWNER: usize = 5;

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

    /// The part of this set that is in `region`; all of it if `region` is empty.
    pub(crate) fn within(self, region: Self) -> Self {
        if region.is_empty() { self } else { self & region }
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

/// Narrows each term such as "left lobe" to one organ: the one that it is said to be part of, or else
/// one that its sentence names, or the sentences before, or the report, or else the likeliest.
pub(crate) fn disambiguate(sentences: &[Sentence], units: &mut [Unit], lexicon: &Lexicon) {
    let anywhere: Organs = units.iter().map(certain).collect();
    let regions: Organs = units.iter().map(|unit| lexicon.region_organs(unit)).collect();
    let mut recent = Organs::default();
    for sentence in sentences {
        let own = &mut units[sentence.units.clone()];
        let named: Organs = own.iter().map(certain).collect();
        for at in 0..own.len() {
            let in_doubt = own[at].organs.is_ambiguous() || own[at].is(Role::Part);
            let Some(entry) = own[at].concept.filter(|_| in_doubt).map(|id| lexicon.entry(id))
            else {
                continue;
            };
            let owner = owner(own, at);
            let contexts = if own[at].is(Role::Usual) {
                &[owner][..]
            } else {
                &[owner, named, recent, anywhere, regions]
            };
            let fitting = contexts
                .iter()
                .map(|&context| context & entry.organs)
                .find(|organs| !organs.is_empty());
            own[at].organs = match fitting {
                _ if own[at].is(Role::Part) && !owner.is_empty() => owner,
                Some(organs) if !organs.any(entry.likeliest_organ) => {
                    Organs::single(organs.0.trailing_zeros() as usize)
                }
                _ => entry.likeliest_organ,
            };
        }
        recent = (named & lexicon.hosts()).or_else(|| recent);
    }
}

fn certain(unit: &Unit) -> Organs {
    if unit.organs.is_ambiguous() || unit.is(Role::Part) { Organs::default() } else { unit.organs }
}

/// The organ that the term at `at` is said to be part of: "dome of the bladder", "bladder dome".
fn owner(units: &[Unit], at: usize) -> Organs {
    let after = units[at + 1..]
        .iter()
        .take(LONGEST_OWNER)
        .take_while(|unit| !unit.is_finding() && (!unit.is_connector() || unit.is(Role::Of)));
    let before = units[..at].last().filter(|unit| unit.is_site());
    after.chain(before).map(certain).find(|organs| !organs.is_empty()).unwrap_or_default()
}
