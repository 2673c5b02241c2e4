//! A trained model.

use std::collections::BTreeSet;

use radsift_ml::predict::Invalid;
use serde::{Deserialize, Serialize};

use crate::{Card, Condition, Scorer, Term};

const BUNDLED: &[&[u8]] = include!(concat!(env!("OUT_DIR"), "/models.rs"));

/// What was learnt for one condition. It runs on the program's vocabulary and its condition's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Model {
    pub(crate) card: Card,
    pub(crate) condition: Condition,
    /// The feature of each of the scorer's columns.
    pub(crate) terms: Vec<Term>,
    pub(crate) scorer: Scorer,
    pub(crate) calibration: Calibration,
}

/// Turns a margin m into the probability 1 / (1 + exp(−(slope × m + intercept))).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    /// The rise in log odds for each unit of margin; above 0.
    pub slope: f32,
    /// The log odds at the threshold.
    pub intercept: f32,
}

impl Calibration {
    /// The probability that a report with this margin is positive.
    pub fn probability(&self, margin: f32) -> f32 {
        (1.0 + (-(self.slope * margin + self.intercept)).exp()).recip()
    }

    pub(crate) fn validate(&self) -> Result<(), Invalid> {
        let sound = self.slope > 0.0 && self.slope.is_finite() && self.intercept.is_finite();
        sound.then_some(()).ok_or(Invalid::Structure("calibration's numbers"))
    }
}

impl Model {
    /// Puts a model together, without the examples in its vocabulary and rules.
    pub fn new(
        card: Card,
        mut condition: Condition,
        terms: Vec<Term>,
        scorer: Scorer,
        calibration: Calibration,
    ) -> Self {
        condition.drop_examples();
        Self { card, condition, terms, scorer, calibration }
    }

    /// How it was made.
    pub fn card(&self) -> &Card {
        &self.card
    }

    /// What it screens for.
    pub fn condition(&self) -> &Condition {
        &self.condition
    }

    /// The feature of each of the scorer's columns.
    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    /// What it learnt.
    pub fn scorer(&self) -> &Scorer {
        &self.scorer
    }

    /// How its margins become scores.
    pub fn calibration(&self) -> Calibration {
        self.calibration
    }

    /// Every word that it learnt from reports, sorted.
    pub fn words(&self) -> Vec<&str> {
        let words: BTreeSet<&str> = self.terms.iter().flat_map(Term::quoted).collect();
        words.into_iter().collect()
    }
}

/// The models that come with radsift.
pub fn bundled() -> Vec<Model> {
    let open = |bytes: &&[u8]| Model::from_bytes(bytes).expect("the bundled models are tested");
    BUNDLED.iter().map(open).collect()
}

/// The bundled models, with each of `extra` replacing the one for its condition or else added after them.
pub fn bundled_with(extra: Vec<Model>) -> Vec<Model> {
    let mut models = bundled();
    for model in extra {
        match models.iter_mut().find(|earlier| earlier.condition.name == model.condition.name) {
            Some(earlier) => *earlier = model,
            None => models.push(model),
        }
    }
    models
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shipped_condition_has_a_model_of_its_rules_under_this_reading() {
        let mut conditions = Condition::shipped();
        conditions.iter_mut().for_each(Condition::drop_examples);
        let models = bundled();
        let current = models.iter().map(Model::condition).eq(&conditions)
            && models.iter().all(|model| model.card.reading == radsift_text::READING);
        assert!(current, "the bundled models are out of date; run `make models`");
    }
}
