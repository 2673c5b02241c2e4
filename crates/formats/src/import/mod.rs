//! Drives the readers: a survey of the inputs, then the reading itself.

mod dates;
mod gather;
mod lines;
mod links;
mod outlet;
mod register;
mod survey;

use std::ops::ControlFlow;
use std::sync::Arc;

use self::dates::Dates;
use self::gather::Gather;
use self::outlet::Outlet;
pub use self::register::{Added, FileMark, Register, Settlement, Standing};
use self::survey::{Files, Survey};
use crate::readers::{self, Flow, Halt, Item};
use crate::record::{Record, key};
use crate::{Event, Failure, FileError, Import, Input, Pass, RecordCounts, Source};

/// Where records go once their dates are known.
type Sink<'a> = dyn FnMut(Record, &mut Outlet) -> Flow + 'a;

/// Reads the inputs as one stream of reports, until they end or `on_event` breaks.
///
/// Who is who, and which records are versions of one report, is decided over all the inputs and
/// does not depend on their order. Memory holds a few hashes for each record, and the reports whose
/// last record is still to come.
pub fn read<S: Source>(
    inputs: &[Input<S>],
    on_event: &mut dyn FnMut(Event) -> ControlFlow<()>,
) -> RecordCounts {
    let mut out = Outlet::new(on_event, size(inputs));
    // The only error that reaches here is the caller's own wish to stop.
    let _ = Survey::of(inputs, &mut out).and_then(|Survey { links, patients, files, .. }| {
        let mut gather = Gather::new(links.into_groups(), &patients);
        deliver(inputs, files, &mut |record, out| gather.push(record, out), &mut out)?;
        gather.finish(&mut out)?;
        out.progress(Pass::Read, size(inputs))
    });
    out.tally
}

/// Reads the inputs into memory.
pub fn read_all<S: Source>(inputs: &[Input<S>]) -> Import {
    Import::of(|on_event| read(inputs, on_event))
}

fn size<S: Source>(inputs: &[Input<S>]) -> u64 {
    inputs.iter().map(|input| input.source.size()).sum()
}

/// A reader's record as both passes see it. Numbered lines join only within their own input.
fn placed(mut record: Record, input: usize) -> Record {
    record.identify();
    record.line.iter_mut().for_each(|line| line.of = key((input, line.of)));
    record
}

fn deliver<S: Source>(
    inputs: &[Input<S>],
    mut files: Files,
    sink: &mut Sink,
    out: &mut Outlet,
) -> Flow {
    let mut before = 0;
    for (index, input) in inputs.iter().enumerate() {
        deliver_input(input, index, before, &mut files, sink, out)?;
        before += input.source.size();
    }
    Ok(())
}

/// A file that fails is named, and stops no other.
fn deliver_input<S: Source>(
    input: &Input<S>,
    index: usize,
    before: u64,
    files: &mut Files,
    sink: &mut Sink,
    out: &mut Outlet,
) -> Flow {
    let counted = out.tally.records();
    match deliver_file(input, index, before, files, sink, out) {
        Err(Halt::Failed(error)) => {
            let (file, records_read) = (Arc::from(&*input.name), out.tally.records() - counted);
            out.send(Event::Failure(Failure { input: index, file, records_read, error }))
        }
        flow => flow,
    }
}

fn deliver_file<S: Source>(
    input: &Input<S>,
    index: usize,
    before: u64,
    files: &mut Files,
    sink: &mut Sink,
    out: &mut Outlet,
) -> Flow {
    if let Some((_, error)) = files.refused.iter().find(|(refused, _)| *refused == index) {
        return Err(error.clone().into());
    }
    let mut dates = Dates::new(input.options.date_order.or(files.date_order(index)));
    let (mut tables, mut any_record, mut needs_order) = (Vec::new(), false, false);
    let flow = readers::read(input, Pass::Read, &mut files.context, &mut |item| {
        any_record |= !matches!(item, Item::Table(_) | Item::Bytes(_));
        match item {
            Item::Record(record) => {
                needs_order |= record.date.as_ref().is_some_and(|date| !date.is_plain());
                return dates.push(placed(record, index), sink, out);
            }
            Item::Rejected(location, fault) => return out.reject(location, fault),
            Item::Bytes(bytes) => return out.progress(Pass::Read, before + bytes),
            Item::Joined => out.tally.joined += 1,
            Item::NotReport => out.tally.not_reports += 1,
            Item::NotImaging => out.tally.not_imaging += 1,
            Item::Table(reading) => tables.push(reading),
            Item::Merge { .. } => {}
        }
        Ok(())
    });
    if let Err(Halt::Stopped) = flow {
        return flow;
    }
    let order = input.options.date_order.or(dates.order().filter(|_| needs_order));
    for mut reading in tables {
        (reading.input, reading.date_order) = (index, order);
        out.send(Event::Table(reading))?;
    }
    dates.finish()?;
    flow?;
    if any_record { Ok(()) } else { Err(FileError::NoReports.into()) }
}
