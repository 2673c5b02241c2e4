//! Turns labelled reports into a model, and measures models and methods.
//!
//! Read the reports once into a [`Corpus`]; then [`train`], [`evaluate`] or [`suggest()`]. An
//! [`Adaptation`] starts from a model instead. The same reports, options and seed give the same
//! result, in any order and on any number of threads.

mod adapt;
mod corpus;
mod error;
pub mod evaluate;
mod fit;
mod method;
mod presume;
pub mod render;
mod split;
mod suggest;
mod train;
pub mod tutorial;

pub use adapt::Adaptation;
pub use corpus::{Corpus, CorpusBuilder, LEAST_PATIENTS};
pub use error::Error;
pub use method::{BadMethod, Bags, Learner, Level, Method};
pub use split::LEAST_LABELS;
pub use suggest::{Suggestion, suggest};
pub use train::{Aim, Options, train};
