//! What the Learn view shows.
//!
//! A [`Course`] is what `radsift teach` exports: small models, held-out figures and fitted two-moons
//! pictures, and no report. A [`Classroom`] opens one and runs its models on any text.

mod classroom;
mod course;
mod error;
mod figures;
mod moons;

pub use classroom::{Classroom, Comparison, TEXT_LIMIT};
pub use course::{COURSE_FORMAT, COURSE_LIMIT, Course, Topic};
pub use error::CourseError;
pub use figures::*;
pub use moons::*;
