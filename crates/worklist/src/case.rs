//! One report in the worklist, with everything known about it.

use radsift_formats::Report;
use radsift_model::{Assessment, Coverage, Verdict};
use radsift_text::{Step, Study};

use crate::decision::ReviewDecision;
use crate::facts::Stated;
use crate::key::Key;
use crate::{Alert, FollowUp, Review};

/// The condition that takes the steps which are for no flagged finding.
const ADVICE: &str = "advice";

#[derive(Debug)]
pub(crate) struct Case {
    pub report: Report,
    pub key: Key,
    /// One for each of the report's aliases.
    pub alias_keys: Vec<Key>,
    pub study: Study,
    /// What it asks to be done, each with the organs that it names or else its finding's.
    pub steps: Vec<Step>,
    /// An index into the worklist's patients.
    pub patient: usize,
    /// One for each condition.
    pub answers: Vec<Answer>,
}

impl Case {
    /// The one condition that a step is listed under: the first whose flagged finding it is for, or
    /// else advice. The radiologist's request outlasts a rejected flag as long as another stands.
    pub fn owner_of(&self, step: &Step) -> usize {
        let is_for = |answer: &Answer| {
            !answer.is_advice && step.finding.is_some_and(|id| answer.stated.findings.contains(&id))
        };
        let all = 0..self.answers.len();
        let advice = all.clone().find(|&at| self.answers[at].is_advice);
        let mut owners = all.filter(|&at| is_for(&self.answers[at])).chain(advice);
        let standing = owners.clone().find(|&at| self.answers[at].flagged());
        standing.or_else(|| owners.next()).unwrap_or(0)
    }
}

/// What the model, the reviewer and the patient's other reports say of one condition.
#[derive(Debug)]
pub(crate) struct Answer {
    pub assessment: Assessment,
    pub decision: Option<ReviewDecision>,
    /// Whether a record is stored under the report's own key, which then outranks any under an alias.
    pub has_own_record: bool,
    /// Whether a decision is stored under an alias.
    pub has_alias_record: bool,
    /// Whether an earlier version of the report had the flag that this one lacks.
    pub flag_removed: bool,
    pub stated: Stated,
    /// Whether the condition is the report's advice itself, and no kind of finding.
    pub is_advice: bool,
    pub alert: Option<Alert>,
    pub follow_ups: Vec<FollowUp>,
}

impl Answer {
    pub fn new(assessment: Assessment, flag_removed: bool) -> Self {
        let is_advice = &*assessment.condition == ADVICE;
        Self {
            assessment,
            is_advice,
            decision: None,
            has_own_record: false,
            has_alias_record: false,
            flag_removed,
            stated: Stated::default(),
            alert: None,
            follow_ups: Vec::new(),
        }
    }

    pub fn model_flags(&self) -> bool {
        self.assessment.verdict == Verdict::Flagged
    }

    /// Whether the flag stands: the reviewer's word, or else the model's.
    pub fn flagged(&self) -> bool {
        self.decision.as_ref().map_or(self.model_flags(), |decision| decision.flagged)
    }

    pub fn is_rejected(&self) -> bool {
        self.model_flags() && !self.flagged()
    }

    /// The verdict that stands.
    pub fn verdict(&self) -> Verdict {
        match (self.flagged(), self.assessment.verdict) {
            (true, _) => Verdict::Flagged,
            (false, _) if self.assessment.coverage == Coverage::Unread => Verdict::NotAssessed,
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

    /// Whether the text could not be screened, or not all of it, so that only a person can tell.
    pub fn is_unread(&self) -> bool {
        matches!(self.assessment.coverage, Coverage::NotEnglish | Coverage::Unread)
    }

    pub fn awaits_review(&self) -> bool {
        self.decision.is_none() && (self.model_flags() || self.is_unread() || self.flag_removed)
    }

    /// The decision that stands.
    pub fn current(&self) -> ReviewDecision {
        self.decision.clone().unwrap_or_else(|| ReviewDecision::of(&self.assessment))
    }
}
