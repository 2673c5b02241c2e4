//! One line of the follow-up list, and where it stands.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::Arc;

use radsift_formats::Date;
use serde::{Deserialize, Serialize};

use super::later::Effect;
use super::need::Need;
use crate::case::Case;
use crate::log::{Action, Change, EntryName, Field, Reason, Subject, Work};

/// A step is to be booked this many days before it is due.
const DAYS_TO_BOOK: i32 = 28;
/// A report may take this many days to follow its appointment.
const DAYS_TO_REPORT: i32 = 7;

/// The fields of an entry on which colleagues can disagree.
pub(super) const FIELDS: [Field; 4] = [Field::Outcome, Field::Due, Field::Owner, Field::Plan];

/// Names an entry for as long as its report stays the same. It is not stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct EntryId(String);

impl EntryId {
    pub(super) fn of(identity: impl Hash) -> Self {
        Self(format!("{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(identity)))
    }
}

/// Where an entry stands, the most pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum EntryStatus {
    /// A flagged finding has no advice.
    NeedsPlan,
    /// Its date has passed.
    Overdue,
    /// Its appointment is over a week past, and no report has done it.
    NoReport,
    /// No time is given, so it is due from the report's own date.
    NoInterval,
    /// The report has no date to count from.
    Undated,
    /// A later report nearly does it.
    PossiblyDone,
    /// Its date is still to come.
    Upcoming,
    /// It has an appointment.
    Booked,
    /// A later study did it, or a coordinator says that it was done.
    Done,
    /// A coordinator closed it undone.
    Closed,
    /// A correction, an addendum or a later report took its place.
    Withdrawn,
    /// A reviewer rejected every flag that it belongs to.
    Rejected,
}

impl EntryStatus {
    /// Whether it is still on the list.
    pub fn is_open(self) -> bool {
        self < Self::Done
    }
}

/// Something to be done, with all that has happened to it. Reports are given by their position
/// among the patient's.
#[derive(Debug)]
pub(crate) struct Entry {
    pub id: EntryId,
    pub source: Option<usize>,
    pub name: EntryName,
    /// How the log refers to it, if it is not read from a report.
    pub subject: Option<Box<Subject>>,
    /// As the coordinator's plan and due date leave it.
    pub need: Need,
    pub work: Work,
    /// The report that settles it, or may.
    pub later: Option<(usize, Effect)>,
    pub status: EntryStatus,
    pub closed_on: Option<Date>,
    pub reason: Option<Reason>,
    pub has_conflict: bool,
    /// Whether someone should act on it today.
    pub is_today: bool,
}

/// What an entry's own actions and the patient's later reports cannot tell.
pub(super) struct Circumstances {
    pub today: Date,
    /// The date of the report in `Entry::later`.
    pub later_on: Option<Date>,
    pub died_on: Option<Date>,
    /// Whether its report has changed, and no longer asks for it.
    pub is_dropped: bool,
    pub is_rejected: bool,
}

impl Work {
    /// Why and when it was closed. While colleagues disagree, it was not.
    pub(super) fn closure(&self) -> Option<(Reason, Date)> {
        match self.latest(Field::Outcome)? {
            &Change::Close { reason, on } if self.conflict(Field::Outcome).is_empty() => {
                Some((reason, on))
            }
            _ => None,
        }
    }
}

impl Entry {
    /// The report's words for it, on one line. `cases` are its patient's.
    pub fn quote(&self, cases: &[Case]) -> String {
        if let Some(logged) = self.subject.as_ref().and_then(|subject| subject.entry.as_ref()) {
            return logged.advice.clone();
        }
        let text = self.source.map_or("", |at| &cases[at].report.text);
        let words = self.need.sentences.iter().flat_map(|span| span.of(text).split_whitespace());
        words.collect::<Vec<_>>().join(" ")
    }

    pub fn due(&self) -> Option<Date> {
        self.need.window.map(|window| window.due)
    }

    pub fn booked_on(&self) -> Option<Date> {
        let day = |action: &Arc<Action>| match action.change {
            Change::Book { on } => Some(on),
            _ => None,
        };
        self.work.standing(Field::Outcome).into_iter().filter_map(day).min()
    }

    pub fn owner(&self) -> Option<&str> {
        match self.work.latest(Field::Owner)? {
            Change::Assign { owner } if !owner.is_empty() => Some(owner),
            _ => None,
        }
    }

    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.work.live().filter_map(|action| match &action.change {
            Change::Note { text } => Some(&**text),
            _ => None,
        })
    }

    /// Sets where it stands. A person's word outranks a report's.
    pub(super) fn settle(&mut self, around: Circumstances) {
        use EntryStatus::*;
        let Circumstances { today, later_on, died_on, is_dropped, is_rejected } = around;
        let (effect, booked_on) = (self.later.map(|later| later.1), self.booked_on());
        let is_settled = matches!(effect, Some(Effect::Does | Effect::Withdraws));
        // A report from after the day of death shows a mistake in one or the other.
        let death =
            died_on.filter(|&day| self.need.from <= Some(day) && !is_settled && !is_dropped);
        let closure = self.work.closure().or(death.map(|day| (Reason::Died, day)));
        self.status = match (closure, effect, booked_on, self.due()) {
            (Some((Reason::Done | Reason::DoneElsewhere, _)), ..) => Done,
            (Some(_), ..) => Closed,
            _ if is_rejected => Rejected,
            (_, Some(Effect::Does), ..) => Done,
            _ if is_dropped || is_settled => Withdrawn,
            (_, Some(_), ..) => PossiblyDone,
            (.., Some(day), _) if day.days() + DAYS_TO_REPORT < today.days() => NoReport,
            (.., Some(_), _) => Booked,
            (.., Some(due)) if due < today => Overdue,
            (.., Some(_)) => Upcoming,
            _ if self.need.actions.is_empty() => NeedsPlan,
            _ if self.need.from.is_none() => Undated,
            _ => NoInterval,
        };
        self.reason = closure.map(|closure| closure.0);
        self.closed_on = closure.map(|closure| closure.1).or(later_on.filter(|_| is_settled));
        self.has_conflict = FIELDS.iter().any(|&field| !self.work.conflict(field).is_empty());
        self.is_today = match self.status {
            Upcoming | Booked if self.has_conflict => true,
            Upcoming => self.due().is_some_and(|due| due.days() <= today.days() + DAYS_TO_BOOK),
            Booked => false,
            // The appointment is still to be cancelled.
            Withdrawn | Rejected => booked_on >= Some(today),
            status => status.is_open(),
        };
    }
}
