//! Numerics that know no radiology.
//!
//! [`predict`] evaluates trained classifiers. `fit` trains them, and is behind the feature of that
//! name so that the browser never links a trainer.

#[cfg(feature = "fit")]
pub mod fit;
pub mod predict;
mod proportion;

pub use proportion::{Interval, Proportion};
