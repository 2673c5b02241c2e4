//! The learners that need no graph.

use radsift_ml::fit::{Learner, Training};
use radsift_ml::predict::{Linear, Predictor};

use super::search::{AT_ZERO, Search, TUNED, Tuned};
use super::training_set::TrainingSet;
use crate::Error;

const LOG_LIKELIHOODS: [f32; 11] = [1.6, 1.8, 1.4, 2.0, 1.2, 2.2, 1.0, 2.6, 0.6, 3.0, 0.2];

/// Trains `learner`, and chooses its threshold.
pub(crate) fn tune(search: &Search, learner: &dyn Learner) -> Result<Tuned, Error> {
    let learn = |set: &TrainingSet| {
        let rows = &set.problem.rows.scaled(&set.mask);
        let (texts, examples) = (&set.problem.texts, &set.examples);
        Ok::<_, Error>(learner.learn(&Training { rows, texts, examples, graph: None })?)
    };
    let trial = search.best(&[()], TUNED, |set| Ok(vec![learn(set)?]))?;
    Ok(trial.finish(learn(search.whole())?, Vec::new()))
}

/// The rule that any feature whose log-likelihood ratio passes a threshold makes a row positive.
pub(crate) fn tune_log_likelihood(search: &Search) -> Result<Tuned, Error> {
    let learn = |set: &TrainingSet, thresholds: &[f32]| -> Vec<Predictor> {
        let (ratios, _) = set.ratios();
        // Each kept feature weighs its ratio, so that a row with stronger ones ranks higher.
        let rule = |&threshold: &f32| {
            let weights = ratios.iter().map(|&ratio| if ratio > threshold { ratio } else { 0.0 });
            Predictor::Linear(Linear { weights: weights.collect(), bias: -threshold })
        };
        thresholds.iter().map(rule).collect()
    };
    let trial = search.best(&LOG_LIKELIHOODS, AT_ZERO, |set| Ok(learn(set, &LOG_LIKELIHOODS)))?;
    let whole = learn(search.whole(), &[trial.setting]).swap_remove(0);
    let threshold = (f64::from(trial.setting) * 10.0).round() / 10.0;
    Ok(trial.finish(whole, vec![("log_likelihood", threshold)]))
}
