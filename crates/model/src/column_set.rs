//! Turns a sentence's columns, found in any order and repeatedly, into a row.

/// A set of a model's columns. It gives them back sorted in less time than a sort takes.
pub(crate) struct ColumnSet {
    /// A bit for each column.
    words: Vec<u64>,
    /// A bit for each of those words that is not empty.
    filled: Vec<u64>,
}

impl ColumnSet {
    pub fn new(columns: usize) -> Self {
        Self { words: vec![0; columns.div_ceil(64)], filled: vec![0; columns.div_ceil(64 * 64)] }
    }

    pub fn insert(&mut self, column: u32) {
        let word = column as usize / 64;
        self.words[word] |= 1 << (column % 64);
        self.filled[word / 64] |= 1 << (word % 64);
    }

    /// Its members, ascending. It is empty afterwards.
    pub fn take(&mut self) -> Vec<u32> {
        let mut row = Vec::with_capacity(128);
        for (block, filled) in (0..).zip(&mut self.filled) {
            for word in take_bits(filled).map(|bit| 64 * block + bit) {
                take_bits(&mut self.words[word as usize]).for_each(|bit| row.push(64 * word + bit));
            }
        }
        row
    }
}

fn take_bits(word: &mut u64) -> impl Iterator<Item = u32> {
    let mut left = std::mem::take(word);
    std::iter::from_fn(move || {
        let bit = (left != 0).then(|| left.trailing_zeros())?;
        left &= left - 1;
        Some(bit)
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn each_row_is_its_own_columns_sorted(rows in vec(vec(0..9000u32, 0..200), 3)) {
            let mut set = ColumnSet::new(9000);
            for columns in rows {
                columns.iter().for_each(|&column| set.insert(column));
                prop_assert_eq!(set.take(), Vec::from_iter(BTreeSet::from_iter(columns)));
            }
        }
    }
}
