//! The caller's end. Everything passes through here, so the tally cannot drift from the events.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use crate::limits::REPORT_BYTES;
use crate::readers::{Flow, Halt};
use crate::record::{Record, key};
use crate::versions::Fate;
use crate::{Event, Fault, Location, Notice, Outcome, Pass, Progress, RecordCounts};

pub(super) struct Outlet<'a> {
    on_event: &'a mut dyn FnMut(Event) -> ControlFlow<()>,
    pub tally: RecordCounts,
    /// The size of all the inputs.
    total: u64,
    /// A hash of each report so far. It finds the copies among records that the survey cannot link.
    sent: FxHashSet<u64>,
    /// Whether there can be any.
    pub finds_copies: bool,
}

impl<'a> Outlet<'a> {
    pub fn new(on_event: &'a mut dyn FnMut(Event) -> ControlFlow<()>, total: u64) -> Self {
        Self {
            on_event,
            tally: RecordCounts::default(),
            total,
            sent: FxHashSet::default(),
            finds_copies: true,
        }
    }

    pub fn send(&mut self, event: Event) -> Flow {
        if (self.on_event)(event).is_break() { Err(Halt::Stopped) } else { Ok(()) }
    }

    pub fn progress(&mut self, pass: Pass, bytes: u64) -> Flow {
        self.send(Event::Progress(Progress { pass, bytes, total: self.total }))
    }

    pub fn settled(&mut self, fate: Fate) -> Flow {
        match fate {
            Fate::Report(record) => return self.report(*record),
            Fate::Left(notice) => return self.notice(notice),
            Fate::Repeat => self.tally.repeated += 1,
            Fate::Pending => self.tally.not_reports += 1,
        }
        Ok(())
    }

    fn report(&mut self, record: Record) -> Flow {
        let id = record.id();
        let Record { location, mut report, .. } = record;
        report.unread.sort_unstable();
        report.unread.dedup();
        if report.text.trim_start().is_empty() {
            return self.reject(location, report.unread.pop().map_or(Fault::NoText, Fault::Unread));
        } else if report.text.len() > REPORT_BYTES {
            return self.reject(location, Fault::TooLong);
        }
        // The same text with other labels or targets is another question about it.
        let spans = report.evidence.iter().map(|evidence| &evidence.span).chain(&report.targets);
        let asked: Vec<_> = spans.map(|span| (span.start, span.end)).collect();
        let whole = (&id, &report.patient, report.date, &report.text, &report.unread);
        if self.finds_copies && !self.sent.insert(key((whole, &report.labels, asked))) {
            return self.settled(Fate::Repeat);
        }
        for part in &report.unread {
            let (id, outcome) = (Some(id.clone()), Outcome::Unread(part.clone()));
            self.notice(Notice { location: location.clone(), id, outcome })?;
        }
        report.id = id;
        self.tally.reports += 1;
        self.send(Event::Report(report))
    }

    pub fn reject(&mut self, location: Location, fault: Fault) -> Flow {
        self.notice(Notice { location, id: None, outcome: Outcome::Rejected(fault) })
    }

    fn notice(&mut self, notice: Notice) -> Flow {
        match notice.outcome {
            Outcome::Replaced => self.tally.replaced += 1,
            Outcome::Appended => self.tally.appended += 1,
            Outcome::Rival => self.tally.rivals += 1,
            Outcome::Withdrawn => self.tally.withdrawn += 1,
            Outcome::Rejected(_) => self.tally.rejected += 1,
            Outcome::Unread(_) => {}
        }
        self.send(Event::Notice(notice))
    }
}
