//! Why a course or a text was refused.

use crate::ModelError;
use radsift_text::TooLong;

use super::{COURSE_FORMAT, TEXT_LIMIT};

/// A request that cannot be met. No message quotes a report.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum CourseError {
    #[error("this is not a course; `radsift teach` writes one")]
    NotACourse,
    #[error(
        "the course is in format {0}, and this radsift reads up to format {COURSE_FORMAT}; use a newer radsift"
    )]
    Newer(u32),
    #[error("the course file is damaged or incomplete; copy it again")]
    Damaged,
    #[error("the course has no such {0}")]
    Missing(&'static str),
    #[error("the text has {0} characters, and a lesson follows up to {TEXT_LIMIT}")]
    LongText(usize),
    #[error("a prevalence must lie between 0% and 100%")]
    Prevalence,
    #[error(transparent)]
    TooLong(#[from] TooLong),
    #[error(transparent)]
    Model(#[from] ModelError),
}
