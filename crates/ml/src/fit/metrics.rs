//! How well decisions, or scores, agree with the truth.

pub use crate::Proportion;
use serde::Serialize;

/// Counts of decisions against the truth. Collect it from (truth, decision) pairs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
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

/// For each distinct score, highest first: the score, and the counts if it and all above it flag.
pub fn sweep(truth: &[bool], scores: &[f64]) -> Vec<(f64, Confusion)> {
    let mut ranked: Vec<(f64, bool)> = scores.iter().copied().zip(truth.iter().copied()).collect();
    ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
    let mut counts: Confusion = ranked.iter().map(|&(_, truth)| (truth, false)).collect();
    let lower = |tied: &[(f64, bool)]| {
        let positives = tied.iter().filter(|(_, truth)| *truth).count();
        counts.true_positives += positives;
        counts.false_negatives -= positives;
        counts.false_positives += tied.len() - positives;
        counts.true_negatives -= tied.len() - positives;
        (tied[0].0, counts)
    };
    ranked.chunk_by(|a, b| a.0 == b.0).map(lower).collect()
}

/// Σ (Rₙ − Rₙ₋₁) Pₙ over the thresholds of [`sweep`], for recall R and precision P.
pub fn average_precision(truth: &[bool], scores: &[f64]) -> f64 {
    area(truth, scores, |_, after| after.ppv().value())
}

/// The chance that a positive scores above a negative; a tie counts half.
pub fn roc_auc(truth: &[bool], scores: &[f64]) -> f64 {
    area(truth, scores, |before, after| {
        (before.specificity().value() + after.specificity().value()) / 2.0
    })
}

/// The sum, over the thresholds, of the gain in recall times a height.
fn area(truth: &[bool], scores: &[f64], height: impl Fn(&Confusion, &Confusion) -> f64) -> f64 {
    let mut before: Confusion = truth.iter().map(|&truth| (truth, false)).collect();
    let mut area = 0.0;
    for (_, after) in sweep(truth, scores) {
        area +=
            (after.sensitivity().value() - before.sensitivity().value()) * height(&before, &after);
        before = after;
    }
    area
}
