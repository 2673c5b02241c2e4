//! Learning from positive and unlabelled reports: some of the unlabelled are presumed negative.

use crate::fit::{Need, fit};
use crate::split::Split;
use crate::{Aim, Corpus, Error, Learner, Method, Options};

/// The most unlabelled reports to presume negative; the rest stay unlabelled.
const MOST_PRESUMED: usize = 5000;
/// More are set aside than the estimate of hidden positives, since one left in does more harm.
const CAUTION: f64 = 1.2;
/// The most that is set aside, as a share of the sample.
const MOST_HIDDEN: f64 = 0.7;

/// Adds to the known positives the unlabelled reports that look least like them.
///
/// An SVM learns to tell the positives from a sample of the unlabelled. If the known positives are
/// typical, half of the hidden ones score above their held-out median, where negatives are rare. So
/// twice the sample's count above that median estimates the hidden positives, and that many of its
/// highest scorers stay unlabelled.
pub(crate) fn negatives(corpus: &Corpus, known: &Split, seed: u64) -> Result<Split, Error> {
    let mut unlabelled = known.unlabelled.clone();
    fastrand::Rng::with_seed(seed).shuffle(&mut unlabelled);
    let sample = unlabelled.split_off(unlabelled.len().saturating_sub(MOST_PRESUMED));
    let with_negatives = |negatives: &[usize], unlabelled| {
        let negatives = negatives.iter().map(|&report| (report, false));
        Split { labelled: known.labelled.iter().copied().chain(negatives).collect(), unlabelled }
    };
    let naive = with_negatives(&sample, unlabelled);
    naive.check()?;
    let options = Options { method: Method::of(Learner::Svm), aim: Aim::MacroF1, seed };
    let mut positives = fit(corpus, &naive, &options, Need::Verdicts)?.chosen.held_out;
    let mut ranked: Vec<(f32, usize)> =
        positives.split_off(known.labelled.len()).into_iter().zip(sample).collect();
    positives.sort_by(f32::total_cmp);
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));

    let above = ranked.partition_point(|report| report.0 >= positives[positives.len() / 2]);
    let hidden = (2.0 * CAUTION * above as f64).min(MOST_HIDDEN * ranked.len() as f64) as usize;
    let ranked: Vec<usize> = ranked.into_iter().map(|report| report.1).collect();
    Ok(with_negatives(&ranked[hidden..], [&naive.unlabelled, &ranked[..hidden]].concat()))
}
