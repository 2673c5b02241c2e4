//! One report in the worklist, with everything known about it.

use std::sync::{Arc, OnceLock};

use radsift_formats::Report;
use radsift_model::{Assessment, Condition, Coverage, Screener, Verdict};
use radsift_text::{Examination, Lesion, Step, Study};

use crate::import::Outcome;
use crate::key::{Key, Keys, digest};
use crate::log::{Action, ReportRef, Subject};
use crate::review::{Remarked, ReviewDecision};
use crate::{Alert, Review};

/// The condition that takes the steps which are for no flagged finding.
const ADVICE: &str = "advice";

#[derive(Debug)]
pub(crate) struct Case {
    pub report: Arc<Report>,
    pub keys: Keys,
    /// That of its reviews: its own, unless it has to be kept apart from another's.
    pub key: Key,
    digest: OnceLock<String>,
    pub study: Study,
    pub examination: Examination,
    /// What it asks to be done.
    pub steps: Vec<Step>,
    /// An index into the worklist's patients.
    pub patient: usize,
    /// Whether its patient's entries have yet to take it into account.
    pub is_new: bool,
    /// One for each condition.
    pub answers: Vec<Answer>,
    /// The action that added it, if it is in no file.
    pub added_by: Option<Arc<Action>>,
    /// Whether the worklist has all of its file, and not only what a saved list needed.
    pub has_whole_file: bool,
}

impl Case {
    pub fn new(report: Arc<Report>, keys: Keys, outcome: Outcome, screener: &Screener) -> Self {
        let Outcome { study, examination, steps, assessments, flags_removed } = outcome;
        let answers = assessments.into_iter().zip(screener.models()).map(|(assessment, model)| {
            let flag_removed = flags_removed.contains(&assessment.condition);
            Answer::new(assessment, flag_removed, model.condition())
        });
        Self {
            answers: answers.collect(),
            key: keys.own,
            keys,
            digest: OnceLock::new(),
            report,
            study,
            examination,
            steps,
            patient: 0,
            is_new: true,
            added_by: None,
            has_whole_file: false,
        }
    }

    /// What it was made from.
    pub fn outcome(&self) -> Outcome {
        let removed = self.answers.iter().filter(|answer| answer.flag_removed);
        Outcome {
            study: self.study.clone(),
            examination: self.examination.clone(),
            steps: self.steps.clone(),
            assessments: self.answers.iter().map(|answer| answer.assessment.clone()).collect(),
            flags_removed: removed.map(|answer| answer.assessment.condition.clone()).collect(),
        }
    }

    /// The finding with this number, if another report could speak of it.
    pub fn lesion(&self, finding: usize) -> Option<&Lesion> {
        let lesions = &self.examination.lesions;
        Some(&lesions[lesions.binary_search_by_key(&Some(finding), |lesion| lesion.finding).ok()?])
    }

    pub fn is_unread(&self) -> bool {
        self.answers.iter().any(Answer::is_unread)
    }

    pub fn digest(&self) -> &str {
        self.digest.get_or_init(|| digest(&self.report.text))
    }

    /// How the log refers to it.
    pub fn reference(&self) -> ReportRef {
        let (id, digest) = (self.report.id.clone(), self.digest().to_owned());
        ReportRef { id, date: self.report.date, digest }
    }

    pub fn subject(&self) -> Subject {
        let patient = self.report.patient_id.clone();
        Subject { patient, report: Some(self.reference()), entry: None }
    }

    /// Whether it is this report of its patient, or a later version of it. An id may be a mere row
    /// number, and a text a template's, so it takes two of the id, the day and the text.
    pub fn is(&self, logged: &ReportRef) -> bool {
        let Report { id, date, aliases, .. } = &*self.report;
        let has_id = *id == logged.id || aliases.iter().any(|alias| alias.id == logged.id);
        let has_day = *date == logged.date || aliases.iter().any(|alias| alias.date == logged.date);
        has_id && has_day || (has_id || has_day) && self.has_had(&logged.digest)
    }

    /// Whether it has, or once had, the text with this digest.
    pub fn has_had(&self, logged: &str) -> bool {
        let Report { aliases, earlier, .. } = &*self.report;
        let mut others = earlier.iter().chain(aliases.iter().map(|alias| &alias.text));
        self.digest() == logged || others.any(|text| digest(text) == logged)
    }

    /// The one condition that a step is listed under: the first whose flagged finding it is for, or
    /// else advice. The radiologist's request outlasts a rejected flag as long as another stands.
    pub fn owner_of(&self, step: &Step) -> usize {
        let is_for = |answer: &Answer| {
            !answer.is_advice && step.finding.is_some_and(|id| answer.has_finding(id))
        };
        let all = 0..self.answers.len();
        let advice = all.clone().find(|&at| self.answers[at].is_advice);
        let mut owners = all.filter(|&at| is_for(&self.answers[at])).chain(advice);
        let standing = owners.clone().find(|&at| self.answers[at].flagged());
        standing.or_else(|| owners.next()).unwrap_or(0)
    }
}

/// The position among one patient's `cases` of the report that the log means.
pub(crate) fn find_report(cases: &[Case], logged: &ReportRef) -> Option<usize> {
    let fit = |&at: &usize| (cases[at].digest() == logged.digest, cases[at].report.id == logged.id);
    (0..cases.len()).filter(|&at| cases[at].is(logged)).max_by_key(fit)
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
    pub remarked: Option<Box<Remarked>>,
    /// Whether the condition tells sites apart.
    pub has_sites: bool,
    /// Whether the condition is the report's advice itself, and no kind of finding.
    pub is_advice: bool,
    pub alert: Option<Alert>,
    /// Whether a step that is listed under it should have been done by now.
    pub is_due: bool,
    /// Whether colleagues have reviewed it differently.
    pub is_disputed: bool,
    /// Whether it was reviewed in its turn in the random sample.
    pub is_sampled: bool,
}

impl Answer {
    fn new(assessment: Assessment, flag_removed: bool, condition: &Condition) -> Self {
        let is_advice = &*assessment.condition == ADVICE;
        Self {
            assessment,
            is_advice,
            decision: None,
            has_own_record: false,
            has_alias_record: false,
            flag_removed,
            remarked: None,
            has_sites: !condition.sites.is_empty(),
            alert: None,
            is_due: false,
            is_disputed: false,
            is_sampled: false,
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
        self.is_disputed
            || self.decision.is_none()
                && (self.model_flags() || self.is_unread() || self.flag_removed)
    }

    /// The decision that stands.
    pub fn current(&self) -> ReviewDecision {
        self.decision.clone().unwrap_or_else(|| ReviewDecision::of(&self.assessment))
    }
}
