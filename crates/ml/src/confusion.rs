//! How decisions agree with the truth, for the trainer and the page alike.

use std::iter::Sum;

use serde::{Deserialize, Serialize};

use crate::Proportion;

/// Counts of decisions against the truth. Collect it from (truth, decision) pairs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Confusion {
    /// Positive, and flagged.
    pub true_positives: usize,
    /// Negative, but flagged.
    pub false_positives: usize,
    /// Positive, but not flagged.
    pub false_negatives: usize,
    /// Negative, and not flagged.
    pub true_negatives: usize,
}

impl FromIterator<(bool, bool)> for Confusion {
    fn from_iter<I: IntoIterator<Item = (bool, bool)>>(pairs: I) -> Self {
        let mut counts = Self::default();
        for pair in pairs {
            match pair {
                (true, true) => counts.true_positives += 1,
                (false, true) => counts.false_positives += 1,
                (true, false) => counts.false_negatives += 1,
                (false, false) => counts.true_negatives += 1,
            }
        }
        counts
    }
}

impl Sum for Confusion {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |sum, next| Self {
            true_positives: sum.true_positives + next.true_positives,
            false_positives: sum.false_positives + next.false_positives,
            false_negatives: sum.false_negatives + next.false_negatives,
            true_negatives: sum.true_negatives + next.true_negatives,
        })
    }
}

fn share(hits: usize, misses: usize) -> Proportion {
    Proportion { hits, total: hits + misses }
}

impl Confusion {
    /// Recall: TP / (TP + FN).
    pub fn sensitivity(&self) -> Proportion {
        share(self.true_positives, self.false_negatives)
    }

    /// TN / (TN + FP).
    pub fn specificity(&self) -> Proportion {
        share(self.true_negatives, self.false_positives)
    }

    /// Precision: TP / (TP + FP).
    pub fn ppv(&self) -> Proportion {
        share(self.true_positives, self.false_positives)
    }

    /// TN / (TN + FN).
    pub fn npv(&self) -> Proportion {
        share(self.true_negatives, self.false_negatives)
    }

    /// The share of decisions that are right.
    pub fn accuracy(&self) -> Proportion {
        share(self.true_positives + self.true_negatives, self.errors())
    }

    /// The positive class's F1: 2 TP / (2 TP + FP + FN).
    pub fn f1(&self) -> f64 {
        share(2 * self.true_positives, self.errors()).value()
    }

    /// The mean of both classes' F1.
    pub fn macro_f1(&self) -> f64 {
        (self.f1() + share(2 * self.true_negatives, self.errors()).value()) / 2.0
    }

    /// Cohen's κ = 1 − errors / errors expected by chance; 0 if chance makes none.
    pub fn kappa(&self) -> f64 {
        let cross = |a: Proportion, b: Proportion| a.total as f64 * b.total as f64;
        let chance = cross(self.sensitivity(), self.npv()) + cross(self.specificity(), self.ppv());
        let errors = self.errors() as f64 * self.accuracy().total as f64;
        if chance == 0.0 { 0.0 } else { 1.0 - errors / chance }
    }

    fn errors(&self) -> usize {
        self.false_positives + self.false_negatives
    }
}
