//! From labelled reports to a scorer, with every choice made by cross-validation inside them.

mod counts;
mod fitted;
mod fitter;
mod learners;
mod machine;
mod problem;
mod ratios;
mod search;
mod svm;
mod tasks;
mod threshold;
mod training_set;

pub(crate) use fitted::{Fitted, Learnt, confusion};
pub(crate) use fitter::{Need, fit};
pub(crate) use ratios::{TermRatio, log_likelihoods};
pub(crate) use tasks::FOLDS;
pub(crate) use threshold::calibrate;
