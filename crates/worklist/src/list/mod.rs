//! The lists of reports, patients and entries, and one report in full.

mod detail;
mod listing;
mod person;
mod query;
mod row;
mod search;
mod status;
mod surveillance;

pub use detail::Detail;
pub use listing::{Listing, Located};
pub use query::{FollowUpFilter, List, Query, VerdictFilter};
pub use row::{Counts, Heading, Row};
pub use status::{Alert, ConditionStatus, Review, Urgency};
pub use surveillance::{Series, Surveillance};
