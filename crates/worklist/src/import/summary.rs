//! Accounts for every file and record.

use std::sync::Arc;

use radsift_formats::{
    Added, FileError, FileMark, Notice, Outcome, RecordCounts, Settlement, TableSummary,
};
use serde::Serialize;

/// The most notices of one kind that are spelt out.
const NOTICES_LISTED: usize = 1000;

/// What became of each file and record.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct IntakeSummary {
    /// The files, in the order given.
    pub files: Vec<FileNote>,
    /// The records read.
    pub records: u64,
    /// What became of them.
    pub tally: RecordCounts,
    /// The reports that have an unread part.
    pub partly_read: usize,
    /// The reports that came only from a saved list.
    pub restored: usize,
    /// The records that did not become reports of their own, the gravest kind first.
    pub notices: Vec<NoticeGroup>,
}

/// How one file was read.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct FileNote {
    /// The number that the caller gave it.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// The reading of each table in it.
    pub tables: Vec<TableSummary>,
    /// Why it could not be read to the end.
    pub error: Option<FileError>,
    /// The same in words.
    pub problem: Option<String>,
    /// Whether it may refer to other files, or they to it, so that it should be read again with them.
    pub may_need_others: bool,
    #[serde(skip)]
    pub(super) mark: FileMark,
    /// Of the records that were not kept.
    #[serde(skip)]
    tally: RecordCounts,
    #[serde(skip)]
    notices: Arc<[Notice]>,
}

/// What became of a record that is not a report of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "they mirror `Outcome`")]
pub enum NoticeKind {
    Rejected,
    Unread,
    Withdrawn,
    Rival,
    Replaced,
    Appended,
}

/// The notices of one kind.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct NoticeGroup {
    /// Their kind.
    pub kind: NoticeKind,
    /// How many there are.
    pub count: usize,
    /// The first thousand, each with its place and cause.
    pub lines: Vec<String>,
}

impl FileNote {
    pub(super) fn new(id: u32, name: &str, added: Added) -> Self {
        let Added { mark, is_fhir, mut rest } = added;
        let error = rest.failures.pop().map(|failure| failure.error);
        Self {
            id,
            name: name.to_owned(),
            may_need_others: is_fhir,
            tables: rest.tables,
            problem: error.as_ref().map(ToString::to_string),
            error,
            mark,
            tally: rest.tally,
            notices: rest.notices.into(),
        }
    }
}

impl IntakeSummary {
    pub(super) fn new(files: &[FileNote], settlement: &Settlement) -> Self {
        let (mut tally, mut notices) = (settlement.tally, Vec::new());
        files.iter().for_each(|file| tally += file.tally);
        let all = files.iter().flat_map(|file| file.notices.iter()).chain(&settlement.notices);
        all.for_each(|notice| add_notice(&mut notices, notice));
        notices.sort_by_key(|group| group.kind);
        let reports = || settlement.reports.iter();
        Self {
            files: files.to_vec(),
            records: tally.records(),
            tally,
            partly_read: reports().filter(|own| !own.report.unread.is_empty()).count(),
            restored: reports().filter(|own| !own.has_whole_file).count(),
            notices,
        }
    }
}

fn add_notice(groups: &mut Vec<NoticeGroup>, notice: &Notice) {
    let kind = match notice.outcome {
        Outcome::Rejected(_) => NoticeKind::Rejected,
        Outcome::Unread(_) => NoticeKind::Unread,
        Outcome::Withdrawn => NoticeKind::Withdrawn,
        Outcome::Rival => NoticeKind::Rival,
        Outcome::Replaced => NoticeKind::Replaced,
        Outcome::Appended => NoticeKind::Appended,
    };
    let at = groups.iter().position(|group| group.kind == kind).unwrap_or_else(|| {
        groups.push(NoticeGroup { kind, count: 0, lines: Vec::new() });
        groups.len() - 1
    });
    let group = &mut groups[at];
    group.count += 1;
    if group.lines.len() < NOTICES_LISTED {
        group.lines.push(notice.to_string());
    }
}
