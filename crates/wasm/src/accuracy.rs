//! How often a model is right, as its card in a page says it.

use radsift_ml::Confusion;
use radsift_model::Model;
use radsift_worklist::Share;
use serde::Serialize;
use tsify::Tsify;

/// The bundled models on the test set of docs/accuracy.md: reports found, missed and falsely flagged.
/// Their own cards' figures come from composed reports, which say little about a hospital's.
const TESTED: [(&str, [usize; 3]); 5] = [
    ("liver", [42, 2, 6]),
    ("lung", [54, 3, 7]),
    ("fungal", [11, 0, 0]),
    ("elsewhere", [83, 7, 20]),
    ("advice", [125, 5, 4]),
];

/// A model's recall and precision on reports that it was not trained on.
#[derive(Serialize, Tsify)]
pub struct Accuracy {
    /// Whether the reports are radsift's test set, or else the model's own, held out in turn.
    on_test_set: bool,
    /// The positive reports that it flagged.
    recall: Share,
    /// Its flags that were right.
    precision: Share,
}

impl Accuracy {
    pub(crate) fn of(model: &Model, built_in: bool) -> Self {
        let tested = TESTED.iter().find(|(name, _)| built_in && *name == model.condition().name);
        let counts = match tested {
            Some(&(_, [true_positives, false_negatives, false_positives])) => {
                Confusion { true_positives, false_negatives, false_positives, true_negatives: 0 }
            }
            None => model.card().held_out(),
        };
        Self {
            on_test_set: tested.is_some(),
            recall: counts.sensitivity().into(),
            precision: counts.ppv().into(),
        }
    }
}
