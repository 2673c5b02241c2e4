//! A trained model and its file.

use radsift_predict::{Linear, Predictor};
use radsift_text::Vocabulary;
use serde::{Deserialize, Serialize};

use crate::{Condition, ConditionError, FeatureKind, Featuriser, Term};

/// Why a model cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    /// Its bytes are not a model's.
    #[error("this is not a radsift model, or it is damaged")]
    Damaged,
    /// Its condition is unusable.
    #[error(transparent)]
    Condition(#[from] ConditionError),
}

/// How a model was made.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Card {
    /// The method's name.
    pub method: String,
}

/// Scores a sentence.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scorer {
    /// The feature of each column.
    pub terms: Vec<Term>,
    /// The sentence classifier.
    pub predictor: Predictor,
    /// The decision value above which a sentence flags its report.
    pub threshold: f32,
}

/// Everything needed to screen for one condition.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Model {
    pub(crate) card: Card,
    pub(crate) vocabulary: Vocabulary,
    pub(crate) condition: Condition,
    pub(crate) scorer: Scorer,
}

impl Model {
    /// Puts a model together, without the examples in its vocabulary and rules.
    pub fn new(
        card: Card,
        mut vocabulary: Vocabulary,
        mut condition: Condition,
        scorer: Scorer,
    ) -> Self {
        vocabulary.drop_examples();
        condition.drop_examples();
        Self { card, vocabulary, condition, scorer }
    }

    /// Reads a model file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ModelError> {
        postcard::from_bytes(bytes).map_err(|_| ModelError::Damaged)
    }

    /// Writes a model file.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("a model has no part that cannot be written")
    }

    /// How it was made.
    pub fn card(&self) -> &Card {
        &self.card
    }

    /// What it screens for.
    pub fn condition(&self) -> &Condition {
        &self.condition
    }

    /// Every word that it learnt from reports, sorted.
    pub fn words(&self) -> Vec<&str> {
        let quoted = self
            .scorer
            .terms
            .iter()
            .filter(|term| matches!(term.kind, FeatureKind::Word | FeatureKind::Phrase));
        let words: std::collections::BTreeSet<&str> =
            quoted.flat_map(|term| &term.words).map(String::as_str).collect();
        words.into_iter().collect()
    }
}

/// The models that come with radsift: for now, the rules alone.
pub fn bundled() -> Vec<Model> {
    let scorer = Scorer {
        terms: vec![Term {
            kind: FeatureKind::Reading,
            negated: false,
            words: vec![Featuriser::RULES_FLAG.to_owned()],
        }],
        predictor: Predictor::Linear(Linear { weights: vec![4.0], bias: -2.0 }),
        threshold: 0.0,
    };
    let model = |condition| {
        Model::new(
            Card { method: "rules".to_owned() },
            Vocabulary::shipped(),
            condition,
            scorer.clone(),
        )
    };
    Condition::shipped().into_iter().map(model).collect()
}
