//! What the Learn view shows.
//!
//! A [`Course`] is what `radsift teach` exports: small models, held-out figures and fitted two-moons
//! pictures, and no report. A [`Tutorial`] opens one and runs its models on any text.

mod compare;
mod course;
mod error;
mod figures;
mod moons;
mod runner;

pub use compare::{Comparison, Opinion, Vote};
pub use course::{Course, Topic};
pub use error::CourseError;
pub use figures::*;
pub use moons::*;
pub use runner::{TEXT_LIMIT, Tutorial};
