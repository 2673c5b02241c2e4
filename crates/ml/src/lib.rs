//! Numerics that know no radiology.
//!
//! [`predict`] evaluates trained classifiers. `fit` trains them, and is behind the feature of that
//! name so that the browser never links a trainer.

mod confusion;
#[cfg(feature = "fit")]
pub mod fit;
pub mod predict;
mod proportion;

pub use confusion::Confusion;
pub use proportion::{Estimate, Interval, Proportion};
