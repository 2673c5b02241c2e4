//! The labelled rows by column, for learners that count.

use crate::fit::{Error, Example, Rows};

/// The summed costs of some negative and some positive examples, in that order.
pub(super) type ClassCosts = [f64; 2];

pub(super) struct Table<'a> {
    pub rows: &'a Rows,
    pub examples: &'a [Example],
    /// For each column, the examples that have it.
    pub having: Vec<Vec<usize>>,
    /// For each column, the tally of those examples.
    pub tallies: Vec<ClassCosts>,
    pub total: ClassCosts,
}

impl<'a> Table<'a> {
    pub(super) fn new(rows: &'a Rows, examples: &'a [Example]) -> Result<Self, Error> {
        Example::check(examples)?;
        let mut having = vec![Vec::new(); rows.width()];
        let (mut tallies, mut total) = (vec![[0.0; 2]; rows.width()], [0.0; 2]);
        for (index, example) in examples.iter().enumerate() {
            total[usize::from(example.positive)] += example.cost;
            for &column in rows.columns(example.row) {
                having[column as usize].push(index);
                tallies[column as usize][usize::from(example.positive)] += example.cost;
            }
        }
        Ok(Self { rows, examples, having, tallies, total })
    }

    /// The columns that some example has.
    pub(super) fn seen(&self) -> impl Iterator<Item = usize> {
        (0..self.having.len()).filter(|&column| !self.having[column].is_empty())
    }

    pub(super) fn columns(&self, example: usize) -> impl Iterator<Item = usize> {
        self.rows.columns(self.examples[example].row).iter().map(|&column| column as usize)
    }

    /// For each example with `column` and each of its columns: that column, and the example's cost.
    pub(super) fn beside(&self, column: usize) -> impl Iterator<Item = (usize, f64)> {
        self.having[column].iter().flat_map(move |&example| {
            self.columns(example).map(move |other| (other, self.examples[example].cost))
        })
    }

    /// The summed cost of the examples that have `column`.
    pub(super) fn weight(&self, column: usize) -> f64 {
        self.tallies[column].iter().sum()
    }
}
