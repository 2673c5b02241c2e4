//! From units to sentences, each in its section.

pub(crate) mod lines;
mod request;
pub(crate) mod section;
pub(crate) mod sentence;

pub use sentence::Sentence;
