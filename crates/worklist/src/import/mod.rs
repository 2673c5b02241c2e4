//! Adds files and saved lists to what is open, at the cost of the new reports alone.

mod cache;
mod columns;
mod intake;
mod job;
mod loading;
mod outcome;
mod summary;

use radsift_formats::Register;

pub(crate) use self::cache::Cache;
pub(crate) use self::columns::Choices;
pub use self::intake::{Intake, TooMuch};
pub use self::job::{screen_ahead, screen_lent};
pub use self::loading::Loading;
pub(crate) use self::outcome::Outcome;
pub use self::summary::{FileNote, IntakeSummary, NoticeGroup, NoticeKind};
use crate::saved::Receipts;

/// All that has been read into a worklist. A clone shares the text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Holdings {
    pub register: Register,
    /// The files that were read since the page was opened.
    pub files: Vec<FileNote>,
    pub choices: Choices,
    pub receipts: Receipts,
}
