//! Intervals and significance tests.

use rayon::prelude::*;
use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::statistics::Statistics;

use crate::{Estimate, Interval};

const RESAMPLES: usize = 2000;

/// The outcome of a two-sided test.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Test {
    /// t for a t-test, r for a correlation.
    pub statistic: f64,
    /// The p-value.
    pub p: f64,
}

/// The percentile interval of `statistic` over 2,000 resamples of whole groups, such as patients.
///
/// `groups` holds each item's group; `statistic` is given the items of one resample.
pub fn bootstrap(
    groups: &[u32],
    seed: u64,
    statistic: impl Fn(&[usize]) -> f64 + Sync,
) -> Interval {
    let mut items: Vec<usize> = (0..groups.len()).collect();
    items.sort_by_key(|&item| groups[item]);
    let members: Vec<&[usize]> = items.chunk_by(|&a, &b| groups[a] == groups[b]).collect();
    let mut random = fastrand::Rng::with_seed(seed);
    let streams: Vec<_> = (0..RESAMPLES).map(|_| random.fork()).collect();
    let resample = |mut random: fastrand::Rng| {
        let drawn = members.iter().flat_map(|_| members[random.usize(..members.len())]);
        statistic(&drawn.copied().collect::<Vec<_>>())
    };
    let mut values: Vec<f64> = streams.into_par_iter().map(resample).collect();
    values.sort_unstable_by(f64::total_cmp);
    Interval { low: values[RESAMPLES / 40], high: values[RESAMPLES - 1 - RESAMPLES / 40] }
}

/// The interval of a mean: x̄ ± t s / √n. `None` for fewer than two values.
pub fn mean_interval(values: &[f64]) -> Option<Interval> {
    let reach =
        student(values.len() as f64 - 1.0)?.inverse_cdf(0.975) * squared_error(values).sqrt();
    Some(Interval { low: values.mean() - reach, high: values.mean() + reach })
}

/// The mean of repeated measurements from 0 to 1, with Student's interval.
pub fn mean_share(values: &[f64]) -> Estimate {
    let value = values.iter().sum::<f64>() / values.len() as f64;
    let Interval { low, high } =
        mean_interval(values).unwrap_or(Interval { low: value, high: value });
    Estimate { value, interval: Interval { low: low.max(0.0), high: high.min(1.0) } }
}

/// Tests whether the mean of aᵢ − bᵢ is 0. `None` for fewer than two pairs, or if a = b.
pub fn paired_t_test(a: &[f64], b: &[f64]) -> Option<Test> {
    let differences: &[f64] = &a.iter().zip(b).map(|(a, b)| a - b).collect::<Vec<_>>();
    let t = differences.mean() / squared_error(differences).sqrt();
    Some(Test { statistic: t, p: two_sided(t, differences.len() as f64 - 1.0)? })
}

/// Pearson's r, tested by t = r √((n − 2) / (1 − r²)).
///
/// `None` for fewer than three pairs, or if either side is constant.
///
/// # Panics
/// If `x` and `y` differ in length.
pub fn pearson(x: &[f64], y: &[f64]) -> Option<Test> {
    let r = (x.covariance(y) / (x.std_dev() * y.std_dev())).clamp(-1.0, 1.0);
    let freedom = x.len() as f64 - 2.0;
    Some(Test { statistic: r, p: two_sided(r * (freedom / (1.0 - r * r)).sqrt(), freedom)? })
}

fn squared_error(values: &[f64]) -> f64 {
    values.variance() / values.len() as f64
}

fn student(freedom: f64) -> Option<StudentsT> {
    StudentsT::new(0.0, 1.0, freedom).ok()
}

fn two_sided(t: f64, freedom: f64) -> Option<f64> {
    student(freedom).filter(|_| !t.is_nan()).map(|student| 2.0 * student.sf(t.abs()))
}
