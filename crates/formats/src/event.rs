//! What the reader tells its caller.

use std::fmt;
use std::ops::{AddAssign, ControlFlow};
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize};

use crate::{Fault, FileError, FileMark, Pass, Report, TableSummary, Unread};

/// One step of reading.
#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "nearly every event is a report")]
pub enum Event {
    /// A report, in input order. One made of several records stands where the last of them does.
    Report(Report),
    /// A record that did not become a report of its own.
    Notice(Notice),
    /// How a table was read. It comes after the table's reports, and also when the table fails.
    Table(TableSummary),
    /// A file, or the rest of it, could not be read. The other files go on.
    Failure(Failure),
    /// More bytes have been read.
    Progress(Progress),
}

/// Everything that [`crate::read_all`] found.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Import {
    /// The reports, in input order.
    pub reports: Vec<Report>,
    /// The records that did not become reports of their own.
    pub notices: Vec<Notice>,
    /// How each table was read.
    pub tables: Vec<TableSummary>,
    /// The files that could not be read to the end.
    pub failures: Vec<Failure>,
    /// The counts.
    pub tally: RecordCounts,
}

impl Import {
    /// Keeps all the events of a reading.
    pub(crate) fn of(
        read: impl FnOnce(&mut dyn FnMut(Event) -> ControlFlow<()>) -> RecordCounts,
    ) -> Self {
        let mut import = Self::default();
        import.tally = read(&mut |event| {
            import.add(event);
            ControlFlow::Continue(())
        });
        import
    }

    /// Keeps an event.
    pub fn add(&mut self, event: Event) {
        match event {
            Event::Report(report) => self.reports.push(report),
            Event::Notice(notice) => self.notices.push(notice),
            Event::Table(reading) => self.tables.push(reading),
            Event::Failure(failure) => self.failures.push(failure),
            Event::Progress(_) => {}
        }
    }
}

/// Where a record is.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Location {
    /// The file's name, followed by the sheet's in a workbook of several.
    pub file: Arc<str>,
    /// What `number` counts: `row` (as a spreadsheet shows it), `line`, `item` or `entry`.
    pub unit: &'static str,
    /// The position, from 1.
    pub number: u64,
    /// In a [`crate::Register`], which of the files of that name it is.
    pub mark: FileMark,
}

impl Location {
    pub(crate) fn shares_file(&self, other: &Self) -> bool {
        self.file == other.file && self.mark == other.mark
    }
}

impl<'de> Deserialize<'de> for Location {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Stored {
            file: Arc<str>,
            unit: String,
            number: u64,
            mark: FileMark,
        }
        let Stored { file, unit, number, mark } = Stored::deserialize(deserializer)?;
        let unit = ["row", "line", "entry", "document"].into_iter().find(|known| *known == unit);
        Ok(Self { file, unit: unit.unwrap_or("item"), number, mark })
    }
}

impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}, {} {}", self.file, self.unit, self.number)
    }
}

/// A record that did not become a whole report of its own.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    /// Where it is.
    pub location: Location,
    /// Its id. A rejected record has none, since a broken row may hold report text in any cell.
    pub id: Option<String>,
    /// What became of it.
    pub outcome: Outcome,
}

impl fmt::Display for Notice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.id {
            Some(id) => write!(out, "{} ({id}): {}", self.location, self.outcome),
            None => write!(out, "{}: {}", self.location, self.outcome),
        }
    }
}

/// What became of a record that is not a report of its own.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// Another version of the report stands in its place.
    Replaced,
    /// It is an addendum, now at the end of its report.
    Appended,
    /// It is another version, and nothing tells which is the later, so its report shows both.
    Rival,
    /// It was entered in error or cancelled, or is a version of a report that was.
    Withdrawn,
    /// It could not be read.
    Rejected(Fault),
    /// It is a report, and counts as one, but this part of it is missing.
    Unread(Unread),
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Replaced => out.write_str("replaced by another version of the report"),
            Self::Appended => out.write_str("an addendum, appended to its report"),
            Self::Rival => {
                out.write_str("shown beside another version, as nothing tells which is later")
            }
            Self::Withdrawn => out.write_str("left out, as entered in error or cancelled"),
            Self::Rejected(fault) => write!(out, "not read, because {fault}"),
            Self::Unread(part) => part.fmt(out),
        }
    }
}

/// A file that could not be read to the end.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    /// Its position among the inputs.
    pub input: usize,
    /// Its name.
    pub file: Arc<str>,
    /// Its records that were read, and counted, before the failure.
    pub records_read: u64,
    /// The cause.
    pub error: FileError,
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.records_read {
            0 => write!(out, "{}: {}", self.file, self.error),
            read => {
                write!(out, "{}: not read past record {read}, because {}", self.file, self.error)
            }
        }
    }
}

/// How far one pass over all the inputs has come.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Progress {
    /// The pass.
    pub pass: Pass,
    /// The bytes read.
    pub bytes: u64,
    /// The size of all the inputs, as far as it is known.
    pub total: u64,
}

/// What became of every row, message and resource. Each is in exactly one count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct RecordCounts {
    /// Became a report.
    pub reports: u64,
    /// Were further lines of a report.
    pub joined: u64,
    /// Said nothing new, as in exports that overlap.
    pub repeated: u64,
    /// See [`Outcome::Rival`].
    pub rivals: u64,
    /// See [`Outcome::Replaced`].
    pub replaced: u64,
    /// See [`Outcome::Appended`].
    pub appended: u64,
    /// See [`Outcome::Withdrawn`].
    pub withdrawn: u64,
    /// Were something else: an admission message, a Patient resource, an order with no result yet.
    pub not_reports: u64,
    /// Were laboratory results, or clinical documents of another kind.
    pub not_imaging: u64,
    /// See [`Outcome::Rejected`].
    pub rejected: u64,
}

impl RecordCounts {
    /// The records read.
    pub fn records(&self) -> u64 {
        self.reports + self.others().iter().map(|(count, _)| count).sum::<u64>()
    }

    fn others(&self) -> [(u64, &'static str); 9] {
        [
            (self.joined, "joined as further lines"),
            (self.repeated, "seen twice"),
            (self.rivals, "shown beside another version"),
            (self.replaced, "replaced"),
            (self.appended, "appended"),
            (self.withdrawn, "withdrawn"),
            (self.not_reports, "with no result"),
            (self.not_imaging, "not imaging"),
            (self.rejected, "not read"),
        ]
    }
}

impl AddAssign for RecordCounts {
    fn add_assign(&mut self, more: Self) {
        self.reports += more.reports;
        self.joined += more.joined;
        self.repeated += more.repeated;
        self.rivals += more.rivals;
        self.replaced += more.replaced;
        self.appended += more.appended;
        self.withdrawn += more.withdrawn;
        self.not_reports += more.not_reports;
        self.not_imaging += more.not_imaging;
        self.rejected += more.rejected;
    }
}

impl fmt::Display for RecordCounts {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let plural = |count| if count == 1 { "" } else { "s" };
        if self.records() != self.reports {
            write!(out, "{} record{}: ", self.records(), plural(self.records()))?;
        }
        write!(out, "{} report{}", self.reports, plural(self.reports))?;
        self.others()
            .iter()
            .filter(|(count, _)| *count > 0)
            .try_for_each(|(count, what)| write!(out, ", {count} {what}"))
    }
}
