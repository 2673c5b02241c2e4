//! Why training or evaluation was refused.

use radsift_model::{ConditionError, ModelError};
use radsift_text::TooLong;

use crate::LEAST_LABELS;

/// A request that cannot be met. No message quotes a report.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error(
        "no report has a label for this condition; add a column with the condition's name, or in JSON a \"labels\" object, holding yes or no"
    )]
    NoLabels,
    #[error(
        "training needs at least {LEAST_LABELS} positive reports, and has {0}; label more, which `radsift suggest` helps to find"
    )]
    FewPositives(usize),
    #[error(
        "training needs at least {LEAST_LABELS} negative reports, and has {0}; label more, or give only the positive ones together with unlabelled reports (--unlabelled)"
    )]
    FewNegatives(usize),
    #[error(
        "all the positive, or all the negative, reports share a patient or a text, so none can be held out; label other patients' reports"
    )]
    OneGroup,
    #[error(
        "too few positive reports have a finding or an impression about the condition's organs; check the text with `radsift annotate`"
    )]
    NothingToRead,
    #[error(
        "a `{0}` model cannot be adapted, only one that sums a weight for each feature of a sentence, as `lapsvm` and `svm` do; train it again on its own labels and the new ones"
    )]
    NotAdaptable(String),
    #[error("the method `rules` needs a condition file with rules")]
    NoRules,
    #[error("the method `keywords` needs a condition file with keywords")]
    NoKeywords,
    #[error("this curve compares a LapSVM with an SVM, and `{0}` is no LapSVM")]
    NotSemiSupervised(String),
    #[error("this needs unlabelled reports (--unlabelled)")]
    NoUnlabelled,
    #[error("a size on this curve must be from {least} to {available}, not {size}")]
    CurveSize { size: usize, least: usize, available: usize },
    #[error("report {id} is too long")]
    TooLong { id: String, source: TooLong },
    #[error(transparent)]
    Condition(#[from] ConditionError),
    #[error(transparent)]
    Model(#[from] ModelError),
    #[error(transparent)]
    Learn(#[from] radsift_ml::fit::Error),
}

impl Error {
    /// Whether more labels, or other ones, are the remedy.
    pub fn wants_labels(&self) -> bool {
        matches!(
            self,
            Self::NoLabels
                | Self::FewPositives(_)
                | Self::FewNegatives(_)
                | Self::OneGroup
                | Self::NothingToRead
        )
    }
}
