//! Drives the readers: a survey of the inputs, then the reading itself.

mod chain;
mod dates;
mod gather;
mod versions;

use std::ops::ControlFlow;
use std::sync::Arc;

use self::dates::Dates;
use self::gather::Gather;
use crate::limits::REPORT_BYTES;
use crate::readers::{self, Flow, Halt, Item};
use crate::record::Record;
use crate::{
    Event, Failure, Fault, FileError, Import, Input, Location, Notice, Outcome, Pass, Progress,
    RecordCounts, Source,
};

/// Reads the inputs as one stream of reports, until they end or `on_event` breaks.
///
/// A version of a report in one input replaces a version in another. Memory holds eight bytes for
/// each record that could have other versions or lines, and the reports whose last record is still
/// to come.
pub fn read<S: Source>(
    inputs: &[Input<S>],
    on_event: &mut dyn FnMut(Event) -> ControlFlow<()>,
) -> RecordCounts {
    let total = inputs.iter().map(|input| input.source.size()).sum();
    let mut out = Outlet { on_event, tally: RecordCounts::default(), total };
    // The only error that reaches here is the caller's own wish to stop.
    let _ = survey(inputs, &mut out).and_then(|gather| deliver(inputs, gather, &mut out));
    out.tally
}

/// Reads the inputs into memory.
pub fn read_all<S: Source>(inputs: &[Input<S>]) -> Import {
    let mut import = Import::default();
    import.tally = read(inputs, &mut |event| {
        import.add(event);
        ControlFlow::Continue(())
    });
    import
}

fn survey<S: Source>(inputs: &[Input<S>], out: &mut Outlet) -> Result<Gather, Halt> {
    let (mut keys, mut before) = (Vec::new(), 0);
    for input in inputs {
        let surveyed = readers::read(input, Pass::Survey, &mut |item| {
            match item {
                Item::Record(record) => keys.extend(record.key),
                Item::Key(key) => keys.push(key),
                Item::Bytes(bytes) => return out.progress(Pass::Survey, before + bytes),
                _ => {}
            }
            Ok(())
        });
        // A file that fails here fails again, visibly, when it is read.
        if let Err(Halt::Stopped) = surveyed {
            return Err(Halt::Stopped);
        }
        before += input.source.size();
    }
    Ok(Gather::new(keys))
}

fn deliver<S: Source>(inputs: &[Input<S>], mut gather: Gather, out: &mut Outlet) -> Flow {
    let mut before = 0;
    for (index, input) in inputs.iter().enumerate() {
        let counted = out.tally.records();
        match deliver_file(input, index, before, &mut gather, out) {
            Err(Halt::Failed(error)) => {
                let (file, records_read) = (Arc::from(&*input.name), out.tally.records() - counted);
                out.send(Event::Failure(Failure { input: index, file, records_read, error }))?;
            }
            flow => flow?,
        }
        before += input.source.size();
    }
    gather.finish(out)?;
    out.progress(Pass::Read, before)
}

fn deliver_file<S: Source>(
    input: &Input<S>,
    index: usize,
    before: u64,
    gather: &mut Gather,
    out: &mut Outlet,
) -> Flow {
    let mut dates = Dates::new(input.options.date_order);
    let (mut tables, mut any_record) = (Vec::new(), false);
    let flow = readers::read(input, Pass::Read, &mut |item| {
        any_record |= !matches!(item, Item::Table(_) | Item::Bytes(_));
        match item {
            Item::Record(record) => return dates.push(record, gather, out),
            Item::Rejected(location, fault) => return out.reject(location, fault),
            Item::Bytes(bytes) => return out.progress(Pass::Read, before + bytes),
            Item::Joined => out.tally.joined += 1,
            Item::NotReport => out.tally.not_reports += 1,
            Item::Table(reading) => tables.push(reading),
            Item::Key(_) => {}
        }
        Ok(())
    });
    if let Err(Halt::Stopped) = flow {
        return flow;
    }
    for mut reading in tables {
        (reading.input, reading.date_order) = (index, dates.order());
        out.send(Event::Table(reading))?;
    }
    dates.finish()?;
    flow?;
    if any_record { Ok(()) } else { Err(FileError::NoReports.into()) }
}

/// The caller's end. Everything passes through here, so the tally cannot drift from the events.
struct Outlet<'a> {
    on_event: &'a mut dyn FnMut(Event) -> ControlFlow<()>,
    tally: RecordCounts,
    total: u64,
}

impl Outlet<'_> {
    fn send(&mut self, event: Event) -> Flow {
        if (self.on_event)(event).is_break() { Err(Halt::Stopped) } else { Ok(()) }
    }

    fn progress(&mut self, pass: Pass, bytes: u64) -> Flow {
        self.send(Event::Progress(Progress { pass, bytes, total: self.total }))
    }

    fn report(&mut self, record: Record) -> Flow {
        let Record { location, mut report, .. } = record;
        if report.text.trim_start().is_empty() {
            return self.reject(location, Fault::NoText);
        } else if report.text.starts_with("{\\rtf") {
            return self.reject(location, Fault::NotText("RTF"));
        } else if report.text.len() > REPORT_BYTES {
            return self.reject(location, Fault::TooLong(report.text.len()));
        }
        if report.id.is_empty() {
            report.id = format!("{}:{}", location.file, location.number);
        }
        for part in &report.unread {
            let (id, outcome) = (Some(report.id.clone()), Outcome::Unread(part.clone()));
            self.notice(Notice { location: location.clone(), id, outcome })?;
        }
        self.tally.reports += 1;
        self.send(Event::Report(report))
    }

    fn reject(&mut self, location: Location, fault: Fault) -> Flow {
        self.notice(Notice { location, id: None, outcome: Outcome::Rejected(fault) })
    }

    fn notice(&mut self, notice: Notice) -> Flow {
        match notice.outcome {
            Outcome::Replaced => self.tally.replaced += 1,
            Outcome::Appended => self.tally.appended += 1,
            Outcome::Withdrawn => self.tally.withdrawn += 1,
            Outcome::Rejected(_) => self.tally.rejected += 1,
            Outcome::Unread(_) => {}
        }
        self.send(Event::Notice(notice))
    }
}
