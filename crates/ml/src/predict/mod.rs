//! Trained classifiers, as a model file stores them, and their evaluation.
//!
//! A *row* is the sorted, distinct columns of the binary features that are present. Any scale
//! that training gave a column is already part of the predictor.

mod forest;
mod gaussian;
mod linear;
mod network;

pub use forest::{Forest, Node};
pub use gaussian::{Gaussian, Share};
pub use linear::Linear;
pub use network::{Interaction, Network};

use serde::{Deserialize, Serialize};

/// A trained binary classifier.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Predictor {
    /// A linear SVM or LapSVM, or naive Bayes.
    Linear(Linear),
    /// A Gaussian SVM or LapSVM.
    Gaussian(Gaussian),
    /// A Bayesian network.
    Network(Network),
    /// A random forest.
    Forest(Forest),
}

impl Predictor {
    /// The decision value of `row`: above zero means the positive class.
    ///
    /// A column that the predictor does not know has no effect.
    pub fn decision(&self, row: &[u32]) -> f32 {
        match self {
            Self::Linear(linear) => linear.decision(row),
            Self::Gaussian(gaussian) => gaussian.decision(row),
            Self::Network(network) => network.decision(row),
            Self::Forest(forest) => forest.decision(row),
        }
    }

    /// For each column of `row`, in order, how far the decision value would fall without it.
    ///
    /// For a linear predictor these are its weights, and with the bias they sum to the decision.
    pub fn contributions(&self, row: &[u32]) -> Vec<f32> {
        match self {
            Self::Linear(linear) => row.iter().map(|&column| linear.weight(column)).collect(),
            Self::Gaussian(gaussian) => gaussian.contributions(row),
            Self::Network(network) => network.contributions(row),
            Self::Forest(forest) => forest.contributions(row),
        }
    }

    /// Checks a predictor read from a file against its vocabulary's number of `columns`.
    ///
    /// Once this passes, evaluation ends, does not panic and gives a finite value on any row.
    pub fn validate(&self, columns: usize) -> Result<(), Invalid> {
        match self {
            Self::Linear(linear) => linear.validate(columns),
            Self::Gaussian(gaussian) => gaussian.validate(columns),
            Self::Network(network) => network.validate(columns),
            Self::Forest(forest) => forest.validate(columns),
        }
    }
}

/// What is wrong with a stored predictor.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Invalid {
    /// A table has the wrong length.
    #[error("the predictor has {found} {what} where {expected} are expected")]
    Length {
        /// What the table holds.
        what: &'static str,
        /// Its length.
        found: usize,
        /// The length it should have.
        expected: usize,
    },
    /// A number is not finite, or so large that a sum could overflow.
    #[error("the predictor holds the number {0}, beyond the limit of {MAX_MAGNITUDE:e}")]
    Number(f32),
    /// An index is out of range or out of order.
    #[error("the predictor's {0} are out of range or out of order")]
    Structure(&'static str),
}

const MAX_MAGNITUDE: f32 = 1e18;

fn check_length(what: &'static str, found: usize, expected: usize) -> Result<(), Invalid> {
    (found == expected).then_some(()).ok_or(Invalid::Length { what, found, expected })
}

fn check_numbers<'a>(numbers: impl IntoIterator<Item = &'a f32>) -> Result<(), Invalid> {
    let wild = numbers.into_iter().find(|number| number.is_nan() || number.abs() > MAX_MAGNITUDE);
    wild.map_or(Ok(()), |&number| Err(Invalid::Number(number)))
}

fn check_structure(what: &'static str, sound: bool) -> Result<(), Invalid> {
    sound.then_some(()).ok_or(Invalid::Structure(what))
}
