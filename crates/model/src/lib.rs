//! Turns a report into verdicts with evidence.

mod outcome;

pub use outcome::*;
