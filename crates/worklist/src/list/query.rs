//! What the user asks to see.

use radsift_formats::Date;
use radsift_model::Verdict;
use serde::Deserialize;

use crate::case::Answer;
use crate::follow_up::Entry;
use crate::{Alert, EntryStatus, Review};

/// A list, with its filters.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Query {
    /// Which list.
    pub list: List,
    /// One condition, or none for all.
    pub condition: Option<usize>,
    /// Words that must all be in a report's id, patient id, date, study, other columns or text, or in
    /// an entry's step, owner or notes.
    pub search: String,
    /// For entries, one owner's name; if empty, those with none.
    pub owner: Option<String>,
}

impl Query {
    /// The whole of a list.
    pub fn of(list: List) -> Self {
        Self { list, condition: None, search: String::new(), owner: None }
    }
}

/// A kind of list.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", content = "show", rename_all = "snake_case")]
pub enum List {
    /// Reports, the most urgent first.
    Reports(VerdictFilter),
    /// Patients who have such a report, each placed by the most urgent one.
    Patients(VerdictFilter),
    /// Entries of the follow-up list, the most pressing first.
    FollowUps(FollowUpFilter),
    /// So many of the reports that the model did not flag, drawn at random. It ignores the search.
    Sample(usize),
}

/// Which reports to list. Verdicts are those after review.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum VerdictFilter {
    /// Every one.
    All,
    /// Those that someone still has to look at.
    ToReview,
    /// Those with a flag.
    Flagged,
    /// Those with a flag that is not a repeat.
    NewAlerts,
    /// Those that were assessed and have no flag.
    NotFlagged,
    /// Those that were assessed for none of the chosen conditions.
    NotAssessed,
    /// Those with a decision.
    Reviewed,
    /// Those where the reviewer disagreed with the model.
    Corrected,
}

impl VerdictFilter {
    /// Whether one condition's answer is what is being looked for.
    pub(crate) fn picks(self, answer: &Answer) -> bool {
        match self {
            Self::All => true,
            Self::ToReview => answer.awaits_review(),
            Self::Flagged => answer.flagged(),
            Self::NewAlerts => answer.flagged() && answer.alert != Some(Alert::Repeat),
            Self::NotFlagged => answer.verdict() == Verdict::NotFlagged,
            Self::NotAssessed => answer.verdict() == Verdict::NotAssessed,
            Self::Reviewed => answer.decision.is_some(),
            Self::Corrected => matches!(answer.review(), Some(Review::Rejected | Review::Added)),
        }
    }

    /// Whether one condition's answer rules the whole report, or patient, out.
    pub(crate) fn is_ruled_out_by(self, answer: &Answer) -> bool {
        match self {
            Self::NotFlagged => answer.flagged(),
            Self::NotAssessed => !self.picks(answer),
            _ => false,
        }
    }
}

/// Which follow-ups to list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum FollowUpFilter {
    /// Those that someone should act on today.
    Today,
    /// All that are still on the list.
    Open,
    /// The flags that have no advice.
    NeedsPlan,
    /// Those whose date has passed, booked or not.
    Overdue,
    /// Those that a later report nearly does.
    PossiblyDone,
    /// Those with an appointment.
    Booked,
    /// Those that have left the list.
    Closed,
    /// Every one.
    All,
}

impl FollowUpFilter {
    pub(crate) fn picks(self, entry: &Entry, today: Date) -> bool {
        let is_open = entry.status.is_open();
        match self {
            Self::Today => entry.is_today,
            Self::Open => is_open,
            Self::NeedsPlan => is_open && entry.need.actions.is_empty(),
            Self::Overdue => is_open && entry.due().is_some_and(|due| due < today),
            Self::PossiblyDone => entry.status == EntryStatus::PossiblyDone,
            Self::Booked => is_open && entry.booked_on().is_some(),
            Self::Closed => !is_open,
            Self::All => true,
        }
    }
}
