//! Why a course or a text was refused.

use crate::ModelError;
use radsift_text::TooLong;

use super::TEXT_LIMIT;

/// A request that cannot be met. No message quotes a report.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum CourseError {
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
