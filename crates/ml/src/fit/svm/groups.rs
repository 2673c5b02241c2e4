//! Chooses the groups of rows whose means are the centroids.

use super::conjugate::{Descent, Stop};
use super::linear::Weights;
use super::{Penalty, loss};
use crate::fit::distances::Distances;
use crate::fit::{Error, Example, Rows};

/// A centroid is the mean of at least this many rows, which differ and come from different texts.
pub const TEXTS_PER_CENTROID: usize = 10;

/// γ_A of the pilot fit, relative to the mean squared distance between labelled rows.
const PILOT_PENALTY: f64 = 0.02;

pub(super) struct Grouper<'a> {
    rows: &'a Rows,
    texts: &'a [u32],
    originals: Vec<usize>,
}

impl<'a> Grouper<'a> {
    pub(super) fn new(rows: &'a Rows, texts: &'a [u32]) -> Self {
        Self { rows, texts, originals: rows.originals() }
    }

    /// Up to `count` disjoint groups, each a random row and those most like it. They cover the data.
    pub(super) fn by_likeness(&self, count: usize) -> Result<Vec<Vec<usize>>, Error> {
        let mut pool: Vec<usize> =
            (0..self.texts.len()).filter(|&row| self.originals[row] == row).collect();
        fastrand::Rng::with_seed(0).shuffle(&mut pool);
        pool.truncate(4 * count.max(64) * TEXTS_PER_CENTROID);
        let mut points = self.rows.select(&pool);
        // Among bags of words the nearest rows are merely the shortest, so those go by cosine.
        if points.scales().is_some() {
            points = points.unit_length();
        }
        let distances = Distances::<f64>::new(&points);
        let (mut free, mut groups): (Vec<usize>, _) = ((0..pool.len()).collect(), Vec::new());
        while let Some(&seed) = free.iter().min().filter(|_| groups.len() < count) {
            let apart = distances.first(pool.len(), &points, seed);
            let nearer = |a: &usize, b: &usize| apart[*a].total_cmp(&apart[*b]).then(a.cmp(b));
            // Only the nearest few need to be in order.
            let few = (8 * TEXTS_PER_CENTROID).min(free.len() - 1);
            free.select_nth_unstable_by(few, nearer).0.sort_unstable_by(nearer);
            match self.take(&mut free, |&index| pool[index], TEXTS_PER_CENTROID) {
                Ok(group) => groups.push(group),
                Err(error) if groups.is_empty() => return Err(error),
                Err(_) => break,
            }
        }
        if groups.is_empty() { Err(Error::TooFewTexts { found: 0 }) } else { Ok(groups) }
    }

    /// Up to `count` disjoint groups of labelled rows that weigh alike in a pilot linear SVM.
    ///
    /// That SVM is w = Σ αᵢ xᵢ. Rows of nearly one α can be replaced by their mean, so these
    /// centroids span w almost exactly, with the rare words that other centroids would miss.
    pub(super) fn by_weight(&self, examples: &[Example], count: usize) -> Vec<Vec<usize>> {
        let rows = self.rows.select(&examples.iter().map(|e| e.row).collect::<Vec<_>>());
        let cost = examples.iter().map(|e| e.cost).sum::<f64>() / examples.len() as f64;
        let penalty =
            Penalty { ambient: PILOT_PENALTY * cost * rows.spread().powi(2), intrinsic: 0.0 };
        let pilot = Descent { examples, graph: None, penalty, bias: true, stop: Stop::Converged };
        let fit = Weights::new(self.rows, None).fit(pilot, None);
        let weigh = |e: &Example| {
            let output = self.rows.dot(e.row, &fit.coefficients) + fit.bias;
            (e.sign() * e.cost * loss::shortfall(e, output), e.row)
        };
        let mut queue: Vec<_> =
            examples.iter().filter(|e| e.row < self.texts.len()).map(weigh).collect();
        queue.sort_by(|a, b| b.0.total_cmp(&a.0));

        let inside = queue.iter().filter(|(alpha, _)| *alpha != 0.0).count();
        let size = inside.div_ceil(count.saturating_sub(1).max(1)).max(TEXTS_PER_CENTROID);
        let mut groups = Vec::new();
        // The positives from one end, then the negatives from the other.
        for sign in [1.0, -1.0] {
            while groups.len() < count && queue.first().is_some_and(|first| sign * first.0 > 0.0) {
                let Ok(group) = self.take(&mut queue, |entry| entry.1, size) else { break };
                groups.push(group);
            }
            queue.reverse();
        }
        groups
    }

    /// Removes from `queue` the first `size` rows, or fewer, that differ and are of different texts.
    fn take<T>(
        &self,
        queue: &mut Vec<T>,
        row: impl Fn(&T) -> usize,
        size: usize,
    ) -> Result<Vec<usize>, Error> {
        let mut group: Vec<usize> = Vec::new();
        let differ = |a: usize, b: usize| {
            self.texts[a] != self.texts[b] && self.originals[a] != self.originals[b]
        };
        queue.retain(|entry| {
            let wanted =
                group.len() < size && group.iter().all(|&member| differ(member, row(entry)));
            if wanted {
                group.push(row(entry));
            }
            !wanted
        });
        let found = group.len();
        (found >= TEXTS_PER_CENTROID).then_some(group).ok_or(Error::TooFewTexts { found })
    }
}
