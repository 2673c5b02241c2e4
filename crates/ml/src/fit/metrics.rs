//! How well scores agree with the truth.

use crate::Confusion;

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
