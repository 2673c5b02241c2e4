//! One thing that someone did to the list. These types are part of the saved list's format.

use enumset::EnumSet;
use radsift_formats::{Date, PatientId};
use radsift_text::{Region, StepAction};
use serde::{Deserialize, Serialize};

use crate::review::ReviewDecision;

/// Who acts, and when.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Stamp {
    /// The moment in UTC, such as `2025-03-14T09:30:00.000Z`. It orders the history and decides nothing.
    pub at: String,
    /// A random text that no other action has.
    pub id: String,
    /// The person's name, as typed.
    pub by: String,
}

/// One thing that someone did. It never changes, so two lists merge as the union of their actions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Action {
    /// Who and when.
    pub stamp: Stamp,
    /// What it was done to.
    #[cfg_attr(feature = "typescript", tsify(type = "unknown"))]
    pub(crate) subject: Subject,
    /// What was done.
    #[cfg_attr(feature = "typescript", tsify(type = "EntryChange"))]
    pub change: Change,
    /// The ids of the actions on the same [`Field`] that its author knew of. Two that stand and
    /// differ, of which neither names the other, are in conflict.
    pub replaces: Vec<String>,
}

/// What an action was done to: an entry, a report, or with neither the list itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Subject {
    pub patient: Option<PatientId>,
    pub report: Option<ReportRef>,
    pub entry: Option<EntryRef>,
}

/// Finds one of a patient's reports again, also after it has been corrected.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[allow(missing_docs, reason = "they mirror `Report`")]
pub struct ReportRef {
    pub id: String,
    #[cfg_attr(feature = "typescript", tsify(type = "string | null"))]
    pub date: Option<Date>,
    /// A hash of the text.
    pub digest: String,
}

/// Finds one of a report's entries again, and stands in for it if it is no longer read there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct EntryRef {
    #[serde(flatten)]
    pub name: EntryName,
    /// The report's words.
    pub advice: String,
}

/// Tells an entry from the others of its report.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub(crate) struct EntryName {
    /// The names of its organs or regions.
    pub about: String,
    pub actions: EnumSet<StepAction>,
    pub due: Option<Date>,
    /// Its place among the report's entries that are alike in all of those; for one added by hand,
    /// the id of the action that did so.
    pub instance: String,
}

/// What an action did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "EntryChange"))]
#[serde(tag = "kind", rename_all = "snake_case")]
#[allow(missing_docs, reason = "the fields explain themselves")]
pub enum Change {
    /// The entry has an appointment.
    Book {
        #[cfg_attr(feature = "typescript", tsify(type = "string"))]
        on: Date,
    },
    /// It leaves the list.
    Close {
        #[cfg_attr(feature = "typescript", tsify(type = "ClosingReason"))]
        reason: Reason,
        #[cfg_attr(feature = "typescript", tsify(type = "string"))]
        on: Date,
    },
    /// This later report neither does it nor replaces it.
    Dismiss { report: ReportRef },
    /// It is due on another day.
    Reschedule {
        #[cfg_attr(feature = "typescript", tsify(type = "string"))]
        due: Date,
    },
    /// It is someone's to see to; with no name, nobody's.
    Assign { owner: String },
    /// A remark on it.
    Note { text: String },
    /// What is to be done, where no report says.
    Plan {
        action: StepAction,
        region: Option<Region>,
        #[cfg_attr(feature = "typescript", tsify(type = "string | null"))]
        due: Option<Date>,
        /// The day from which a study can do it.
        #[cfg_attr(feature = "typescript", tsify(type = "string"))]
        from: Date,
        text: String,
    },
    /// A report from outside the files.
    Report {
        #[cfg_attr(feature = "typescript", tsify(type = "string"))]
        date: Date,
        exam: String,
        text: String,
    },
    /// A reviewer's decision on a report, or that it was taken back.
    Review {
        condition: String,
        #[cfg_attr(feature = "typescript", tsify(type = "unknown"))]
        decision: Option<ReviewDecision>,
    },
    /// The wording of the reminder letter.
    Template { text: String },
    /// Takes back the action with this id.
    Undo { of: String },
}

/// Why a coordinator closed an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "ClosingReason"))]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// It was done here.
    Done,
    /// It was done somewhere else.
    DoneElsewhere,
    /// The patient declined it.
    Declined,
    /// A clinician decided against it.
    NotNeeded,
    /// The patient has died, which closes all the patient's entries.
    Died,
}

/// What an action sets, where a later one takes its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Field<'a> {
    Outcome,
    Due,
    Owner,
    Plan,
    Template,
    Review(&'a str),
}

impl Change {
    pub(crate) fn field(&self) -> Option<Field<'_>> {
        match self {
            Self::Book { .. } | Self::Close { .. } => Some(Field::Outcome),
            Self::Reschedule { .. } => Some(Field::Due),
            Self::Assign { .. } => Some(Field::Owner),
            Self::Plan { .. } => Some(Field::Plan),
            Self::Template { .. } => Some(Field::Template),
            Self::Review { condition, .. } => Some(Field::Review(condition)),
            Self::Dismiss { .. } | Self::Note { .. } | Self::Report { .. } | Self::Undo { .. } => {
                None
            }
        }
    }

    /// Whether two changes to one field leave nothing to settle.
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        let flag = |decision: &Option<ReviewDecision>| decision.as_ref().map(|own| own.flagged);
        match (self, other) {
            (Self::Close { reason, .. }, Self::Close { reason: theirs, .. }) => reason == theirs,
            (Self::Review { decision, .. }, Self::Review { decision: theirs, .. }) => {
                flag(decision) == flag(theirs)
            }
            _ => self == other,
        }
    }
}
