//! Learning from sparse rows, some of them labelled. Nothing here knows about radiology.
//!
//! [`Rows`] hold the features, a [`Graph`] joins near rows, and an [`Svm`] is prepared once and
//! then fitted for any labels and penalties. No result depends on the number of threads.

mod dense;
mod distances;
mod error;
pub mod folds;
mod graph;
mod learners;
pub mod metrics;
mod platt;
mod rows;
pub mod stats;
mod svm;
mod vectors;

pub use error::Error;
pub use graph::{Graph, GraphSettings, Laplacian};
pub use learners::{
    BayesianNetwork, Learner, NaiveBayes, RandomForest, SvmLearner, TEXTS_PER_LEAF, Training,
    select_features,
};
pub use platt::Platt;
pub use rows::Rows;
pub use svm::{Expansion, Fit, Penalty, Solver, Svm, TEXTS_PER_CENTROID};
pub use vectors::Vectors;

/// A labelled row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Example {
    /// Its index in the [`Rows`].
    pub row: usize,
    /// Its class.
    pub positive: bool,
    /// How much it counts; usually 1.
    pub cost: f64,
    /// The y (f + b) below which an SVM pays for it; usually 1.
    pub margin: f64,
}

impl Example {
    /// A labelled row of cost and margin 1.
    pub fn new(row: usize, positive: bool) -> Self {
        Self { row, positive, cost: 1.0, margin: 1.0 }
    }

    /// Refuses at once the labels that a learner would refuse.
    pub fn check(examples: &[Self]) -> Result<(), Error> {
        Self::check_costs(examples)?;
        let positive = examples.iter().filter(|example| example.positive).count();
        let negative = examples.len() - positive;
        (positive > 0 && negative > 0).then_some(()).ok_or(Error::OneClass { positive, negative })
    }

    fn check_costs(examples: &[Self]) -> Result<(), Error> {
        examples
            .iter()
            .try_for_each(|example| error::check_range("a cost", example.cost, 1e-12..=1e9))
    }

    /// The output at which it lies on its margin.
    fn target(&self) -> f64 {
        self.sign() * self.margin
    }

    fn sign(&self) -> f64 {
        if self.positive { 1.0 } else { -1.0 }
    }
}
