//! One binary classification task, as bags of rows.

use std::ops::Range;

use radsift_ml::fit::{Rows, Vectors};
use radsift_ml::predict::Predictor;

/// A row with no feature, which is in no bag.
pub(super) const BLANK: usize = 0;

/// The most unlabelled rows that word vectors are learnt from.
const VECTOR_ROWS: usize = 200_000;

/// Bags of rows. A bag is positive if any of its rows is.
pub(crate) struct Problem {
    /// [`BLANK`], and then the rows of every bag, the labelled ones first.
    pub rows: Rows,
    /// The distinct text that each row came from.
    pub texts: Vec<u32>,
    pub bags: Vec<Bag>,
    /// The rows of each unlabelled bag, in random order, so that any first few are a sample.
    pub pool: Vec<Range<usize>>,
    /// How many folds the bags are in.
    pub folds: usize,
    /// What is known beforehand, if the rows hold the readings of a condition's rules.
    pub prior: Option<Prior>,
    /// The relative length of each column's word vector; empty if the columns are no terms.
    pub vector_lengths: Vec<f32>,
}

/// What a condition's rules tell about the columns before any label is seen.
pub(crate) struct Prior {
    /// Each column's scale: the more of the rules' work a feature holds, the more it is trusted.
    pub scales: Vec<f32>,
    /// The column of the rows that the rules flag.
    pub flag: Option<u32>,
}

/// Rows that share a label, such as a report's sentences.
pub(crate) struct Bag {
    pub rows: Range<usize>,
    pub positive: bool,
    /// The rows that are known to be positive; none if that is left to be found.
    pub witnesses: Vec<usize>,
    pub fold: usize,
}

/// A bag on its way into a [`Problem`].
pub(crate) struct Entry {
    pub rows: Vec<Vec<u32>>,
    pub text: u32,
    /// The label and the fold.
    pub label: Option<(bool, usize)>,
    /// The places in `rows` that are known to be positive.
    pub witnesses: Vec<usize>,
}

impl Problem {
    /// Gathers `entries`, in which the labelled ones come first.
    pub fn new(width: usize, folds: usize, entries: impl Iterator<Item = Entry>) -> Self {
        let (mut texts, mut bags, mut pool) = (vec![u32::MAX], Vec::new(), Vec::new());
        let enter = |entry: Entry| {
            let rows = texts.len()..texts.len() + entry.rows.len();
            texts.resize(rows.end, entry.text);
            if let Some((positive, fold)) = entry.label {
                let witnesses = entry.witnesses.iter().map(|place| rows.start + place).collect();
                bags.push(Bag { rows, positive, witnesses, fold });
            } else if !rows.is_empty() {
                pool.push(rows);
            }
            entry.rows
        };
        let rows = Rows::binary(width, [Vec::new()].into_iter().chain(entries.flat_map(enter)));
        Self { rows, texts, bags, pool, folds, prior: None, vector_lengths: Vec::new() }
    }

    /// Learns word vectors from all the rows and no label, if the columns are terms.
    pub fn vectors(&self) -> Option<Vectors> {
        let lengths = Some(&self.vector_lengths).filter(|lengths| !lengths.is_empty())?;
        let end = self.sample(VECTOR_ROWS).last().map_or(self.labelled_rows().end, |bag| bag.end);
        let rows = self.rows.select(&Vec::from_iter(0..end)).scaled(lengths);
        Some(Vectors::learn(&rows).scaled(|column| lengths[column].into()))
    }

    /// Whether the rules flag a row.
    pub fn is_rule_flagged(&self, row: usize) -> bool {
        self.prior
            .as_ref()
            .and_then(|prior| prior.flag)
            .is_some_and(|flag| self.rows.columns(row).contains(&flag))
    }

    /// Whether a positive row is left when any one fold is taken away.
    pub fn is_learnable(&self) -> bool {
        let filled = self.bags.iter().filter(|bag| bag.positive && !bag.rows.is_empty());
        let mut folds = filled.map(|bag| bag.fold);
        folds.next().is_some_and(|first| folds.any(|fold| fold != first))
    }

    /// The rows before the unlabelled ones.
    pub fn labelled_rows(&self) -> Range<usize> {
        0..self.pool.first().map_or(self.rows.len(), |bag| bag.start)
    }

    /// The share of the rows that are unlabelled.
    pub fn unlabelled_share(&self) -> f64 {
        1.0 - self.labelled_rows().len() as f64 / self.rows.len() as f64
    }

    /// The row with the highest decision value, and that value.
    pub fn best(
        &self,
        rows: impl IntoIterator<Item = usize>,
        predictor: &Predictor,
    ) -> Option<(usize, f32)> {
        let values = rows.into_iter().map(|row| (row, predictor.decision(self.rows.columns(row))));
        values.reduce(|best, next| if next.1 > best.1 { next } else { best })
    }

    /// A bag's decision value: the highest of its rows'.
    pub fn value(&self, rows: &Range<usize>, predictor: &Predictor) -> f32 {
        self.best(rows.clone(), predictor).map_or(f32::NEG_INFINITY, |best| best.1)
    }

    /// As many unlabelled bags as hold at most `rows` rows.
    pub fn sample(&self, rows: usize) -> &[Range<usize>] {
        let first = self.labelled_rows().end;
        &self.pool[..self.pool.partition_point(|bag| bag.end - first <= rows)]
    }
}
