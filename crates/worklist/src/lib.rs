//! Turns files of reports into a coordinator's worklist. It does no I/O and knows no clock.
//!
//! [`Intake::read`] reads the files, [`Loading`] screens them a step at a time, and the
//! [`Worklist`] answers everything that the page shows: who comes first, what is due, what a
//! reviewer's decision changes. Reports and conditions are referred to by their position.

mod case;
mod decision;
mod detail;
mod export;
mod facts;
mod follow_up;
mod intake;
mod key;
mod listing;
mod loading;
mod query;
mod review;
mod row;
mod sample;
mod search;
mod status;
mod surveillance;
mod timeline;
mod unspaced;
mod worklist;

pub use decision::Action;
pub use detail::Detail;
pub use follow_up::{FollowUp, FollowUpState};
pub use intake::{FileNote, Intake, IntakeSummary, NoticeGroup, NoticeKind, TooMuch};
pub use listing::Listing;
pub use loading::Loading;
pub use query::{FollowUpFilter, List, Query, VerdictFilter};
pub use review::{Revision, StoredDecision};
pub use row::{Counts, Heading, Row};
pub use sample::MissEstimate;
pub use status::{Alert, ConditionStatus, Review, Urgency};
pub use surveillance::{Series, Surveillance};
pub use worklist::{Overview, Worklist};
