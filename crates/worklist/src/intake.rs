//! Reads the user's files, and accounts for every record in them.

use std::ops::ControlFlow;

use radsift_formats::{
    Event, FileError, Input, Notice, Outcome, RecordCounts, Report, Source, TableSummary,
};
use serde::Serialize;

/// The most reports in one worklist.
const REPORT_LIMIT: usize = 500_000;
/// The most report text in one worklist, in bytes.
const TEXT_LIMIT: usize = 512 << 20;
/// The most notices of one kind that are spelt out.
const NOTICES_LISTED: usize = 1000;

/// The files hold more than a worklist can.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum TooMuch {
    #[error("they hold over {REPORT_LIMIT} reports, which is the limit; open fewer at once")]
    Reports,
    #[error("they hold over {} MB of text, which is the limit; open fewer at once", TEXT_LIMIT >> 20)]
    Text,
}

/// The reports of some files, not yet screened.
#[derive(Debug)]
pub struct Intake {
    pub(crate) reports: Vec<Report>,
    /// What became of each file and record.
    pub summary: IntakeSummary,
}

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
    /// The records that did not become reports of their own, the gravest kind first.
    pub notices: Vec<NoticeGroup>,
}

/// How one file was read.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct FileNote {
    /// Its name.
    pub name: String,
    /// The reading of each table in it.
    pub tables: Vec<TableSummary>,
    /// Why it could not be read to the end.
    pub error: Option<FileError>,
    /// The same in words.
    pub problem: Option<String>,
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

impl Intake {
    /// Reads all the files together, so that a correction in one replaces a report in another.
    pub fn read<S: Source>(inputs: &[Input<S>]) -> Result<Self, TooMuch> {
        let note = |input: &Input<S>| FileNote { name: input.name.clone(), ..FileNote::default() };
        let mut files: Vec<_> = inputs.iter().map(note).collect();
        let (mut reports, mut notices, mut text_bytes) = (Vec::new(), Vec::new(), 0);
        let mut excess = None;
        let tally = radsift_formats::read(inputs, &mut |event| {
            match event {
                Event::Report(report) => {
                    let others =
                        report.earlier.iter().chain(report.aliases.iter().map(|alias| &alias.text));
                    text_bytes += report.text.len() + others.map(String::len).sum::<usize>();
                    reports.push(report);
                }
                Event::Notice(notice) => add_notice(&mut notices, &notice),
                Event::Table(reading) => files[reading.input].tables.push(reading),
                Event::Failure(failure) => {
                    files[failure.input].problem = Some(failure.error.to_string());
                    files[failure.input].error = Some(failure.error);
                }
                Event::Progress(_) => {}
            }
            if reports.len() > REPORT_LIMIT {
                excess = Some(TooMuch::Reports);
            } else if text_bytes > TEXT_LIMIT {
                excess = Some(TooMuch::Text);
            }
            if excess.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        excess.map_or(Ok(()), Err)?;

        let records = tally.records();
        let partly_read = reports.iter().filter(|report| !report.unread.is_empty()).count();
        notices.sort_by_key(|group| group.kind);
        Ok(Self { reports, summary: IntakeSummary { files, records, tally, partly_read, notices } })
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
