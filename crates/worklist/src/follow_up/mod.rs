//! The follow-up list: what each report asks for, what has done it, and the coordinator's work.

mod coverage;
mod detail;
mod entries;
mod entry;
mod later;
mod monthly;
mod need;
mod request;
mod row;
mod schedule;

pub use detail::EntryDetail;
pub(crate) use entries::of_patient;
pub(crate) use entry::Entry;
pub use entry::{EntryId, EntryStatus};
pub use later::Doubt;
pub use monthly::MonthlyReport;
pub use request::{Refusal, Request};
pub use row::FollowUp;
