//! Both papers' metrics, with intervals.

use radsift_ml::fit::stats;
use radsift_ml::{Confusion, Estimate, Interval, Proportion};
use serde::Serialize;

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

impl Metrics {
    /// Measures items that were each judged `repeats` times, given as (group, counts).
    ///
    /// Repeats are no new data, so they narrow no interval: a share gets Wilson's interval for one
    /// repeat's counts, and the rest a bootstrap over whole groups.
    pub(crate) fn new(mut items: Vec<(u32, Confusion)>, repeats: usize, seed: u64) -> Self {
        items.sort_by_key(|item| item.0);
        let groups = items.chunk_by(|a, b| a.0 == b.0);
        let groups: Vec<Confusion> =
            groups.map(|group| group.iter().map(|item| item.1).sum()).collect();
        let counts: Confusion = groups.iter().copied().sum();
        let ids: Vec<u32> = (0..groups.len() as u32).collect();
        let resampled = |figure: fn(&Confusion) -> f64| Estimate {
            value: figure(&counts),
            interval: stats::bootstrap(&ids, seed, |drawn| {
                figure(&drawn.iter().map(|&at| groups[at]).sum())
            }),
        };
        let share = |share: Proportion| {
            let once = |count: usize| (count + repeats / 2) / repeats;
            let value = share.estimate()?.value;
            let Interval { low, high } =
                Proportion { hits: once(share.hits), total: once(share.total) }.interval();
            let interval = Interval { low: low.min(value), high: high.max(value) };
            Some(Estimate { value, interval })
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
