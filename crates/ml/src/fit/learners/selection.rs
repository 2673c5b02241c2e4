//! Correlation-based feature selection (Hall, 1999).

use rustc_hash::{FxHashMap, FxHashSet};

use super::table::Table;
use crate::fit::{Error, Example, Rows};

/// The search ends after this many steps in a row without a gain.
const PATIENCE: usize = 5;
/// A smaller rise in merit is no gain.
const LEAST_GAIN: f64 = 1e-5;

/// A set of columns, with r_cf summed over its members and r_ff over its pairs.
#[derive(Clone, Default)]
struct Subset {
    columns: Vec<u32>,
    relevance: f64,
    redundancy: f64,
}

/// Σ r_cf / √(k + 2 Σ r_ff), for k columns.
fn merit(size: usize, relevance: f64, redundancy: f64) -> f64 {
    relevance / (size.max(1) as f64 + 2.0 * redundancy).sqrt()
}

impl Subset {
    fn merit(&self) -> f64 {
        merit(self.columns.len(), self.relevance, self.redundancy)
    }
}

/// The columns, ascending, that tell much about the class and little about one another.
///
/// A forward best-first search maximises Σ r_cf / √(k + 2 Σ r_ff), where r is the symmetrical
/// uncertainty between a column and the class (cf) or between two columns (ff).
pub fn select_features(rows: &Rows, examples: &[Example]) -> Result<Vec<u32>, Error> {
    let table = Table::new(rows, examples)?;
    let total: f64 = table.total.iter().sum();
    let seen: Vec<usize> = table.seen().collect();
    let relevance =
        |&c: &usize| uncertainty(table.tallies[c][1], table.weight(c), table.total[1], total);
    let relevances: Vec<f64> = seen.iter().map(relevance).collect();
    let correlate = |column: usize| -> Vec<f64> {
        let mut overlaps = vec![0.0; rows.width()];
        table.beside(column).for_each(|(other, cost)| overlaps[other] += cost);
        let own = table.weight(column);
        seen.iter().map(|&c| uncertainty(overlaps[c], table.weight(c), own, total)).collect()
    };

    let mut correlations = FxHashMap::default();
    let mut queued = FxHashSet::default();
    let (mut best, mut open, mut stale) = (Subset::default(), vec![Subset::default()], 0);
    while stale < PATIENCE && !open.is_empty() {
        let parent = open.remove(0);
        let mut redundancies = vec![parent.redundancy; seen.len()];
        for &member in &parent.columns {
            let row = correlations.entry(member).or_insert_with(|| correlate(member as usize));
            crate::fit::dense::add_scaled(&mut redundancies, 1.0, row);
        }
        for ((&column, relevance), redundancy) in seen.iter().zip(&relevances).zip(redundancies) {
            let relevance = parent.relevance + relevance;
            let merit = merit(parent.columns.len() + 1, relevance, redundancy);
            // A subset behind `PATIENCE` others would not be reached before the search ends.
            let rank = open.partition_point(|other| other.merit() >= merit);
            if let (Err(place), ..PATIENCE) = (parent.columns.binary_search(&(column as u32)), rank)
            {
                let mut columns = parent.columns.clone();
                columns.insert(place, column as u32);
                if queued.insert(columns.clone()) {
                    open.insert(rank, Subset { columns, relevance, redundancy });
                    open.truncate(PATIENCE);
                }
            }
        }
        match open.first().filter(|head| head.merit() > best.merit() + LEAST_GAIN) {
            Some(head) => (best, stale) = (head.clone(), 0),
            None => stale += 1,
        }
    }
    Ok(best.columns)
}

/// 2 (H(A) + H(B) − H(A, B)) / (H(A) + H(B)), from how often both, A and B hold out of `total`.
fn uncertainty(both: f64, a: f64, b: f64, total: f64) -> f64 {
    let entropy = |counts: &[f64]| -> f64 {
        counts.iter().filter(|&&n| n > 0.0).map(|n| -n / total * (n / total).ln()).sum()
    };
    let apart = entropy(&[a, total - a, b, total - b]);
    let joint = entropy(&[both, a - both, b - both, total - a - b + both]);
    if apart > 1e-12 { 2.0 * (apart - joint) / apart } else { 0.0 }
}
