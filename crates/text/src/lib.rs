//! Reads a radiology report into spans over its untouched text.

mod fact;
mod span;

pub use fact::{Advice, Change, Fact, FactKind, Modality, Region, Study};
pub use span::{OffsetUnit, Offsets, Span};
