//! The expected values are the answers of scikit-learn 1.9 and SciPy 1.17.

use proptest::prelude::*;
use radsift_ml::fit::metrics::*;
use radsift_ml::fit::stats::*;
use radsift_ml::fit::{Platt, folds};
use radsift_ml::{Confusion, Interval};

use crate::{assert_close, cases};

const TRUTH: [bool; 10] = [true, false, true, true, false, false, true, false, false, false];
const SCORES: [f64; 10] = [2.0, 1.5, 1.5, 0.4, 0.1, -0.2, -0.2, -0.9, -1.0, -2.0];

#[test]
fn metrics_agree() {
    let counts: Confusion = TRUTH.into_iter().zip(SCORES.map(|score| score > 0.0)).collect();
    let shares = [counts.sensitivity(), counts.specificity(), counts.ppv(), counts.npv()];
    assert_eq!(shares.map(|share| (share.hits, share.total)), [(3, 4), (4, 6), (3, 5), (4, 5)]);
    assert_close(&[counts.f1(), counts.macro_f1(), counts.kappa()], &[0.6667, 0.697, 0.4], 1e-4);
    let areas = [average_precision(&TRUTH, &SCORES), roc_auc(&TRUTH, &SCORES)];
    assert_close(&areas, &[0.747, 0.8333], 1e-4);
    let Interval { low, high } = counts.sensitivity().interval();
    assert_close(&[low, high], &[0.3006, 0.9544], 1e-4);
}

#[test]
fn calibration_agrees() {
    let Platt { slope, intercept } = Platt::fit(&TRUTH, &SCORES);
    assert_close(&[slope, intercept], &[0.7347, -0.5249], 1e-4);
}

#[test]
fn tests_agree_and_need_enough_values() {
    let (a, b) = ([0.71, 0.74, 0.69, 0.78, 0.75], [0.70, 0.70, 0.68, 0.72, 0.73]);
    for (test, expected) in
        [(paired_t_test as fn(&[f64], &[f64]) -> _, [2.888, 0.0447]), (pearson, [0.8337, 0.0793])]
    {
        let Test { statistic, p } = test(&a, &b).unwrap();
        assert_close(&[statistic, p], &expected, 1e-4);
        assert_eq!((test(&a[..1], &b[..1]), test(&[1.0; 4], &[1.0; 4])), (None, None));
    }
    let Interval { low, high } = mean_interval(&a).unwrap();
    assert_close(&[low, high], &[0.6905, 0.7775], 1e-4);
}

#[test]
fn the_bootstrap_resamples_whole_groups() {
    // 100 groups of ten equal values, half of them 1: the standard error is 0.05, not 0.016.
    let groups: Vec<u32> = (0..1000).map(|item| item % 100).collect();
    let mean = |items: &[usize]| items.iter().map(|item| (item % 2) as f64).sum::<f64>() / 1000.0;
    let Interval { low, high } = bootstrap(&groups, 0, mean);
    assert_close(&[low, high], &[0.402, 0.598], 0.013);
}

#[test]
fn linking_follows_chains_of_keys() {
    assert_eq!(folds::link(&[&[7, 8, 8, 9, 5], &[1, 2, 3, 3, 1]]), [0, 1, 1, 1, 0]);
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn folds_keep_groups_whole_and_share_out_the_positives(
        items in prop::collection::vec((prop::bool::weighted(0.2), 0..40u32), 1..100),
        count in 2..6usize,
        seed: u64,
    ) {
        let (labels, groups): (Vec<bool>, Vec<u32>) = items.into_iter().unzip();
        let places = folds::stratified(&labels, &groups, count, seed);
        let distinct = |key: &dyn Fn(usize) -> Option<(u32, usize)>| {
            (0..labels.len()).filter_map(key).collect::<std::collections::BTreeSet<_>>().len()
        };
        prop_assert_eq!(distinct(&|i| Some((groups[i], places[i]))), distinct(&|i| Some((groups[i], 0))));
        let positive_groups = distinct(&|i| labels[i].then_some((groups[i], 0)));
        prop_assert_eq!(distinct(&|i| labels[i].then_some((0, places[i]))), positive_groups.min(count));
    }
}
