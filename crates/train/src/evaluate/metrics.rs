//! Both papers' metrics, with intervals.

use radsift_ml::fit::metrics::{Confusion, Proportion};
use radsift_ml::fit::stats::{self, Interval};
use serde::Serialize;

/// A figure and its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    /// The figure.
    pub value: f64,
    /// Its interval.
    #[serde(flatten)]
    pub interval: Interval,
}

/// How decisions agree with labels. A share of nothing, such as the PPV of no flags, is `None`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Metrics {
    /// The counts, summed over the repeats of a cross-validation.
    pub counts: Confusion,
    /// The mean of both classes' F1.
    pub macro_f1: Estimate,
    /// Cohen's κ.
    pub kappa: Estimate,
    /// The positive class's F1.
    pub f1: Estimate,
    /// Recall.
    pub sensitivity: Option<Estimate>,
    /// Precision.
    pub ppv: Option<Estimate>,
    /// The share of negatives that are not flagged.
    pub specificity: Option<Estimate>,
    /// The share of what is not flagged that is negative.
    pub npv: Option<Estimate>,
}

impl Estimate {
    /// The mean of repeated measurements from 0 to 1, with Student's interval.
    pub(crate) fn mean(values: &[f64]) -> Self {
        let value = values.iter().sum::<f64>() / values.len() as f64;
        let Interval { low, high } =
            stats::mean_interval(values).unwrap_or(Interval { low: value, high: value });
        Self { value, interval: Interval { low: low.max(0.0), high: high.min(1.0) } }
    }
}

impl Metrics {
    /// Measures items that were each judged `repeats` times, given as (group, counts).
    ///
    /// Repeats are no new data, so they narrow no interval: a share gets Wilson's interval for one
    /// repeat's counts, and the rest a bootstrap over whole groups.
    pub(crate) fn new(mut items: Vec<(u32, Confusion)>, repeats: usize, seed: u64) -> Self {
        items.sort_by_key(|item| item.0);
        let groups = items.chunk_by(|a, b| a.0 == b.0);
        let groups: Vec<Confusion> =
            groups.map(|group| total(group.iter().map(|item| item.1))).collect();
        let counts = total(groups.iter().copied());
        let ids: Vec<u32> = (0..groups.len() as u32).collect();
        let resampled = |figure: fn(&Confusion) -> f64| Estimate {
            value: figure(&counts),
            interval: stats::bootstrap(&ids, seed, |drawn| {
                figure(&total(drawn.iter().map(|&at| groups[at])))
            }),
        };
        let share = |share: Proportion| {
            let once = |count: usize| (count + repeats / 2) / repeats;
            let Interval { low, high } =
                Proportion { hits: once(share.hits), total: once(share.total) }.interval();
            let value = share.value();
            let interval = Interval { low: low.min(value), high: high.max(value) };
            (share.total > 0).then_some(Estimate { value, interval })
        };
        Self {
            counts,
            macro_f1: resampled(Confusion::macro_f1),
            kappa: resampled(Confusion::kappa),
            f1: resampled(Confusion::f1),
            sensitivity: share(counts.sensitivity()),
            ppv: share(counts.ppv()),
            specificity: share(counts.specificity()),
            npv: share(counts.npv()),
        }
    }
}

fn total(counts: impl Iterator<Item = Confusion>) -> Confusion {
    counts.fold(Confusion::default(), |sum, next| Confusion {
        true_positives: sum.true_positives + next.true_positives,
        false_positives: sum.false_positives + next.false_positives,
        false_negatives: sum.false_negatives + next.false_negatives,
        true_negatives: sum.true_negatives + next.true_negatives,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_do_not_narrow_an_interval() {
        let items = |repeats: usize| {
            let item = |at: u32| {
                (at, std::iter::repeat_n((at < 20, (2..25).contains(&at)), repeats).collect())
            };
            (0..60).map(item).collect()
        };
        let (once, often) = (Metrics::new(items(1), 1, 0), Metrics::new(items(5), 5, 0));
        assert_eq!(once.sensitivity.unwrap().value, 0.9);
        assert_eq!((once.sensitivity, once.macro_f1), (often.sensitivity, often.macro_f1));
    }
}
