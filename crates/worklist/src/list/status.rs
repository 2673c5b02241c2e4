//! Where one report stands for one condition, and how urgent that is.

use std::cell::LazyCell;

use radsift_model::{Coverage, FindingSummary, Verdict};
use radsift_text::{Change, FactKind, OffsetUnit, Offsets};
use serde::Serialize;

use crate::FollowUp;
use crate::case::Answer;

/// A flag's place among the patient's others for the condition. Rejected flags do not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Alert {
    /// None is dated earlier, or none at one of its sites.
    First,
    /// One is dated earlier.
    Repeat,
    /// Since the last one, a full study of the same modality flagged nothing.
    Again,
}

/// What a reviewer made of the model's verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Review {
    /// Agreed with it.
    Confirmed,
    /// Took its flag away.
    Rejected,
    /// Added a flag that it had missed.
    Added,
}

/// Why a report stands where it does in the list, the most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Urgency {
    /// An unreviewed flag that is not a repeat.
    NewAlert,
    /// An unreviewed repeat that the report calls new or larger.
    Worsening,
    /// A step is due.
    FollowUpDue,
    /// Any other unreviewed flag.
    Repeat,
    /// An unreviewed text that could not be screened, or whose flag a later version removed.
    Unread,
    /// A flag that a reviewer confirmed or added.
    Reviewed,
    /// No flag stands and nothing is due.
    Routine,
}

/// Where one report stands for one condition.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ConditionStatus {
    /// The verdict after review.
    pub verdict: Verdict,
    /// How much of the organ the report covers.
    pub coverage: Coverage,
    /// What the reviewer made of it.
    pub review: Option<Review>,
    /// Whether someone still has to look.
    pub awaits_review: bool,
    /// Whether an earlier version of the report had a flag that this one lacks.
    pub flag_removed: bool,
    /// For a flagged finding, its place among the patient's others.
    pub alert: Option<Alert>,
    /// The largest size stated, the gravest change, and the categories.
    pub facts: Vec<FactKind>,
    /// Each flagged finding with its site, if the condition tells sites apart. Spans count UTF-16 units.
    pub findings: Vec<FindingSummary>,
    /// Whether any of its steps is due.
    pub is_due: bool,
    /// Whether colleagues have reviewed it differently.
    pub disputed: bool,
    /// The entries that are listed under this condition.
    pub follow_ups: Vec<FollowUp>,
}

impl Answer {
    pub fn urgency(&self) -> Urgency {
        let is_unreviewed_flag = self.decision.is_none() && self.model_flags();
        if is_unreviewed_flag && self.alert != Some(Alert::Repeat) {
            Urgency::NewAlert
        } else if is_unreviewed_flag && matches!(self.change(), Some(Change::New | Change::Larger))
        {
            Urgency::Worsening
        } else if self.is_due {
            Urgency::FollowUpDue
        } else if is_unreviewed_flag {
            Urgency::Repeat
        } else if self.awaits_review() {
            Urgency::Unread
        } else if self.flagged() {
            Urgency::Reviewed
        } else {
            Urgency::Routine
        }
    }

    /// `text` is the report's.
    pub fn status(&self, text: &str, follow_ups: Vec<FollowUp>) -> ConditionStatus {
        let offsets = LazyCell::new(|| Offsets::new(text, OffsetUnit::Utf16));
        let for_page = |finding: &FindingSummary| FindingSummary {
            span: offsets.from_bytes(finding.span),
            ..finding.clone()
        };
        let mut facts: Vec<_> = self.largest_size().into_iter().cloned().collect();
        facts.extend(self.change().map(|change| FactKind::Change { change }));
        for fact in self.facts().filter(|fact| matches!(fact.kind, FactKind::Category { .. })) {
            if !facts.contains(&fact.kind) {
                facts.push(fact.kind.clone());
            }
        }
        ConditionStatus {
            verdict: self.verdict(),
            coverage: self.assessment.coverage,
            review: self.review(),
            awaits_review: self.awaits_review(),
            flag_removed: self.flag_removed,
            alert: self.alert,
            facts,
            findings: self.sited().filter(|_| self.flagged()).map(for_page).collect(),
            is_due: self.is_due,
            disputed: self.is_disputed,
            follow_ups,
        }
    }

    fn largest_size(&self) -> Option<&FactKind> {
        let sizes = self.facts().filter_map(|fact| match fact.kind {
            FactKind::Size { mm, .. } => Some((mm, &fact.kind)),
            _ => None,
        });
        sizes.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, size)| size)
    }

    /// Of a flag alone: without one, "no new nodule" and the like say nothing about a lesion.
    fn change(&self) -> Option<Change> {
        let is_stated =
            |&change: &Change| self.facts().any(|fact| fact.kind == FactKind::Change { change });
        [Change::Larger, Change::New, Change::Stable, Change::Smaller]
            .into_iter()
            .find(is_stated)
            .filter(|_| self.flagged())
    }
}
