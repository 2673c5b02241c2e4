//! Follows each thing that a report describes from statement to statement.

mod anaphor;
pub(crate) mod discourse;
mod guess;
mod reference;
pub(crate) mod study;
