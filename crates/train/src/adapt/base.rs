//! The model that is adapted, as a weight for each term.

use std::collections::BTreeMap;

use radsift_ml::predict::{Linear, Predictor};
use radsift_model::{Classifier, Model, Scorer, Term, Voter};

use crate::corpus::Words;
use crate::{CorpusBuilder, Error};

/// A model that gives each sentence one sum of weights, and flags a report for any of them.
pub(super) struct Base {
    model: Model,
    /// Each term's weight for a reason to flag, and for an important negative.
    weights: BTreeMap<Term, [f32; 2]>,
    /// The bias and the threshold of each.
    positive: (f32, f32),
    negative: Option<(f32, f32)>,
}

impl Base {
    /// A model from before the list of words keeps only the terms that `words` admit, since it may hold names.
    pub fn new(model: Model, words: &Words) -> Result<Self, Error> {
        let refusal = || Error::NotAdaptable(model.card().method.clone());
        let Scorer { positive, negative, voters } = model.scorer();
        let ([positive], [Voter::Conservative]) = (&positive[..], &voters[..]) else {
            return Err(refusal());
        };
        let linear = |classifier: &Classifier| match &classifier.predictor {
            Predictor::Linear(Linear { weights, bias }) => {
                Ok((weights.clone(), (*bias, classifier.threshold)))
            }
            _ => Err(refusal()),
        };
        let (weights, positive) = linear(positive)?;
        let (against, negative) = negative.as_ref().map(linear).transpose()?.unzip();
        let against = against.unwrap_or_else(|| vec![0.0; weights.len()]);
        let is_vetted = model.card().approved_words.is_some();
        let terms = model.terms().iter().zip(weights.into_iter().zip(against));
        let kept = terms.filter(|(term, _)| is_vetted || words.admit(term));
        let weights = kept.map(|(term, weights)| (term.clone(), weights.into())).collect();
        Ok(Self { model, weights, positive, negative })
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The rise in log odds for each unit of margin.
    pub fn slope(&self) -> f64 {
        self.model.calibration().slope.into()
    }

    /// Its margin on each of the candidate sentences of `reports`.
    pub fn margins(&self, reports: &CorpusBuilder) -> Vec<f32> {
        let (bias, threshold) = self.positive;
        let weights = self.weights.iter().map(|(term, weights)| (term.key(), weights[0]));
        reports.sums(weights).into_iter().map(|sum| bias + sum - threshold).collect()
    }

    /// Its terms and scorer, with `change` added to the weights for a reason to flag.
    pub fn plus<'a>(&self, change: impl Iterator<Item = (&'a Term, f32)>) -> (Vec<Term>, Scorer) {
        let mut weights = self.weights.clone();
        for (term, change) in change.filter(|change| change.1 != 0.0) {
            weights.entry(term.clone()).or_default()[0] += change;
        }
        let classifier = |side: usize, (bias, threshold)| {
            let weights = weights.values().map(|weights| weights[side]).collect();
            Classifier { predictor: Predictor::Linear(Linear { weights, bias }), threshold }
        };
        let scorer = Scorer {
            positive: vec![classifier(0, self.positive)],
            negative: self.negative.map(|negative| classifier(1, negative)),
            voters: vec![Voter::Conservative],
        };
        (weights.into_keys().collect(), scorer)
    }
}
