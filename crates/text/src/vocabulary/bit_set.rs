//! A small set of indices that is copied like a number.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use borsh::{BorshDeserialize, BorshSerialize};

/// A set of indices below 64 × `WORDS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct BitSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> BitSet<WORDS> {
    /// The most members.
    pub const LIMIT: usize = 64 * WORDS;
    /// The empty set.
    pub const NONE: Self = Self([0; WORDS]);

    /// The set of one index.
    pub const fn single(index: usize) -> Self {
        let mut set = Self::NONE;
        set.0[index / 64] = 1 << (index % 64);
        set
    }

    /// The union, for constants.
    pub const fn and(mut self, other: Self) -> Self {
        let mut word = 0;
        while word < WORDS {
            self.0[word] |= other.0[word];
            word += 1;
        }
        self
    }

    /// Whether the set is empty.
    pub fn is_empty(self) -> bool {
        self.outline() == 0
    }

    /// The number of members.
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether it has more than one member.
    pub fn has_several(self) -> bool {
        self.indices().nth(1).is_some()
    }

    /// Whether the sets share a member.
    pub fn any(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Whether the index is a member.
    pub fn has(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    /// The members, ascending.
    pub fn indices(self) -> impl Iterator<Item = usize> {
        let (mut word, mut left) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while left == 0 {
                word += 1;
                left = *self.0.get(word)?;
            }
            let bit = left.trailing_zeros() as usize;
            left &= left - 1;
            Some(64 * word + bit)
        })
    }

    /// Its members modulo 64. Sets whose outlines share no bit share no member.
    pub fn outline(self) -> u64 {
        self.0.iter().fold(0, |all, word| all | word)
    }

    /// The set of its lowest member.
    pub(crate) fn first(self) -> Self {
        self.indices().take(1).map(Self::single).collect()
    }

    /// This set, or if it is empty the other.
    pub(crate) fn or_else(self, other: impl FnOnce() -> Self) -> Self {
        if self.is_empty() { other() } else { self }
    }

    /// The part of this set that is in `bounds`; all of it if `bounds` is empty.
    pub(crate) fn within(self, bounds: Self) -> Self {
        if bounds.is_empty() { self } else { self & bounds }
    }
}

impl<const WORDS: usize> Default for BitSet<WORDS> {
    fn default() -> Self {
        Self::NONE
    }
}

impl<const WORDS: usize> BitOr for BitSet<WORDS> {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.and(other)
    }
}

impl<const WORDS: usize> BitOrAssign for BitSet<WORDS> {
    fn bitor_assign(&mut self, other: Self) {
        *self = self.and(other);
    }
}

impl<const WORDS: usize> BitAnd for BitSet<WORDS> {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> Sub for BitSet<WORDS> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}

impl<const WORDS: usize> FromIterator<Self> for BitSet<WORDS> {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::NONE, Self::and)
    }
}
