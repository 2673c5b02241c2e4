//! Turns files of reports into a coordinator's worklist. It does no I/O and knows no clock.
//!
//! An [`Intake`] adds files and saved lists to what is open, [`Loading`] screens the new reports a
//! step at a time, and the [`Worklist`] answers everything that the page shows: who comes first,
//! what is due, what a reviewer's decision or a coordinator's [`Request`] changes. Reports and
//! conditions are referred to by their position.

mod alerts;
mod arrange;
mod case;
mod export;
mod follow_up;
mod import;
mod key;
mod list;
mod log;
mod provenance;
mod review;
mod saved;
mod validation;
mod worklist;

pub use export::word;
pub use follow_up::{
    Doubt, EntryDetail, EntryId, EntryStatus, FollowUp, MonthlyReport, Refusal, Request,
};
pub use import::{
    FileNote, Intake, IntakeSummary, Loading, NoticeGroup, NoticeKind, TooMuch, screen_ahead,
    screen_lent,
};
pub use list::{
    Alert, ConditionStatus, Counts, Detail, FollowUpFilter, Heading, List, Listing, Located, Query,
    Review, Row, Series, Surveillance, Urgency, VerdictFilter,
};
pub use log::{Action, Change, Reason, Stamp};
pub use provenance::Provenance;
pub use review::{MissEstimate, ReviewAction, Revision, StoredDecision};
pub use saved::{SavedList, SavedListError};
pub use validation::{Share, Validation};
pub use worklist::{Overview, Worklist};
