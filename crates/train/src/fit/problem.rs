//! One binary classification task, as bags of rows.

use std::ops::Range;

use radsift_ml::fit::Rows;
use radsift_ml::predict::Predictor;

/// Bags of rows. A bag is positive if any of its rows is.
pub(crate) struct Problem {
    /// The rows of every bag, the labelled ones first.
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
        let (mut texts, mut bags, mut pool) = (Vec::new(), Vec::new(), Vec::new());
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
        let rows = Rows::binary(width, entries.flat_map(enter));
        Self { rows, texts, bags, pool, folds, prior: None }
    }

    /// Whether the rules flag a row.
    pub fn is_rule_flagged(&self, row: usize) -> bool {
        self.prior
            .as_ref()
            .and_then(|prior| prior.flag)
            .is_some_and(|flag| self.rows.columns(row).contains(&flag))
    }

    pub fn truth(&self) -> Vec<bool> {
        self.bags.iter().map(|bag| bag.positive).collect()
    }

    /// Whether rows of both classes are left when any one fold is taken away.
    pub fn is_learnable(&self) -> bool {
        [false, true].into_iter().all(|class| {
            let filled =
                self.bags.iter().filter(|bag| bag.positive == class && !bag.rows.is_empty());
            let mut folds = filled.map(|bag| bag.fold);
            folds.next().is_some_and(|first| folds.any(|fold| fold != first))
        })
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
        let first = self.pool.first().map_or(0, |bag| bag.start);
        &self.pool[..self.pool.partition_point(|bag| bag.end - first <= rows)]
    }
}
