//! Turning decision values into probabilities (Platt, 1999).

use nalgebra::{Matrix2, Vector2};

/// P(positive | f) = 1 / (1 + exp(−(slope × f + intercept))).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Platt {
    /// The rise in log odds for each unit of the decision value.
    pub slope: f64,
    /// The log odds at a decision value of 0.
    pub intercept: f64,
}

impl Platt {
    /// Fits held-out decision values by maximum likelihood.
    ///
    /// The targets are (n₊ + 1) / (n₊ + 2) and 1 / (n₋ + 2), so separable data has a finite slope.
    pub fn fit(truth: &[bool], decisions: &[f64]) -> Self {
        let positives = truth.iter().filter(|&&truth| truth).count() as f64;
        let negatives = truth.len() as f64 - positives;
        let targets = [1.0 / (negatives + 2.0), (positives + 1.0) / (positives + 2.0)];
        let pairs = || truth.iter().map(|&truth| targets[usize::from(truth)]).zip(decisions);
        let loss = |at: Vector2<f64>| -> f64 {
            let term = |target: f64, odds: f64| {
                odds.max(0.0) + (-odds.abs()).exp().ln_1p() - target * odds
            };
            pairs().map(|(target, decision)| term(target, at.x * decision + at.y)).sum()
        };
        let platt = |at: Vector2<f64>| Self { slope: at.x, intercept: at.y };

        let mut at = Vector2::new(0.0, ((positives + 1.0) / (negatives + 1.0)).ln());
        for _ in 0..100 {
            let (mut gradient, mut hessian) = (Vector2::zeros(), Matrix2::identity() * 1e-12);
            for (target, &decision) in pairs() {
                let (p, x) = (platt(at).probability(decision), Vector2::new(decision, 1.0));
                gradient += (p - target) * x;
                hessian += p * (1.0 - p) * x * x.transpose();
            }
            let step = hessian.try_inverse().unwrap_or_else(Matrix2::zeros) * gradient;
            let before = loss(at);
            let mut shorter = (0..30).map(|halvings| at - step * 0.5f64.powi(halvings));
            let Some(better) = shorter.find(|&next| loss(next) < before) else { break };
            at = better;
        }
        platt(at)
    }

    /// The probability of the positive class.
    pub fn probability(&self, decision: f64) -> f64 {
        (1.0 + (-(self.slope * decision + self.intercept)).exp()).recip()
    }
}
