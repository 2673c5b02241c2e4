//! One report in the worklist, with everything known about it.

use radsift_formats::Report;
use radsift_model::{Assessment, Coverage, Verdict};
use radsift_text::{Fact, Study};

use crate::decision::ReviewDecision;
use crate::key::Key;
use crate::{Alert, FollowUp, Review};

#[derive(Debug)]
pub(crate) struct Case {
    pub report: Report,
    pub key: Key,
    pub study: Study,
    /// An index into the worklist's patients.
    pub patient: usize,
    /// One for each condition.
    pub answers: Vec<Answer>,
}

/// What the model, the reviewer and the patient's other reports say of one condition.
#[derive(Debug)]
pub(crate) struct Answer {
    pub assessment: Assessment,
    pub decision: Option<ReviewDecision>,
    /// What the report states of the finding, as the reviewer's marks leave it.
    pub facts: Vec<Fact>,
    pub alert: Option<Alert>,
    pub follow_ups: Vec<FollowUp>,
}

impl Answer {
    pub fn new(assessment: Assessment) -> Self {
        Self { assessment, decision: None, facts: Vec::new(), alert: None, follow_ups: Vec::new() }
    }

    pub fn model_flags(&self) -> bool {
        self.assessment.verdict == Verdict::Flagged
    }

    /// Whether the flag stands: the reviewer's word, or else the model's.
    pub fn flagged(&self) -> bool {
        self.decision.as_ref().map_or(self.model_flags(), |decision| decision.flagged)
    }

    /// The verdict that stands.
    pub fn verdict(&self) -> Verdict {
        match (self.flagged(), self.assessment.verdict) {
            (true, _) => Verdict::Flagged,
            (false, Verdict::Flagged) => Verdict::NotFlagged,
            (false, verdict) => verdict,
        }
    }

    pub fn review(&self) -> Option<Review> {
        self.decision.as_ref().map(|decision| match (self.model_flags(), decision.flagged) {
            (true, false) => Review::Rejected,
            (false, true) => Review::Added,
            _ => Review::Confirmed,
        })
    }

    /// Whether the text could not be screened at all, so that only a person can tell.
    pub fn is_unread(&self) -> bool {
        self.assessment.coverage == Coverage::NotEnglish
    }

    pub fn awaits_review(&self) -> bool {
        self.decision.is_none() && (self.model_flags() || self.is_unread())
    }

    /// The decision that stands.
    pub fn current(&self) -> ReviewDecision {
        self.decision.clone().unwrap_or_else(|| ReviewDecision::of(&self.assessment))
    }
}
