//! Settles one file's order of day and month from the dates themselves, and never guesses.

use super::{Outlet, Sink};
use crate::date::Written;
use crate::readers::Flow;
use crate::record::Record;
use crate::{DateOrder, Fault, FileError};

/// The order that a record's dates show.
pub(super) fn shown(record: &Record) -> Option<DateOrder> {
    match record.date {
        Some(Written::Shows(order, _)) => Some(order),
        _ => None,
    }
}

/// Holds records back from the first ambiguous date until a later one shows the order.
pub(super) struct Dates {
    order: Option<DateOrder>,
    held: Vec<Record>,
}

impl Dates {
    pub fn new(order: Option<DateOrder>) -> Self {
        Self { order, held: Vec::new() }
    }

    pub fn order(&self) -> Option<DateOrder> {
        self.order
    }

    pub fn push(&mut self, record: Record, sink: &mut Sink, out: &mut Outlet) -> Flow {
        self.order = self.order.or(shown(&record));
        let must_wait = !self.held.is_empty() || matches!(record.date, Some(Written::Ambiguous(_)));
        if self.order.is_none() && must_wait {
            self.held.push(record);
            return Ok(());
        }
        for mut record in self.held.drain(..).chain([record]) {
            set_dates(&mut record, self.order);
            match (&record.date, record.report.date, self.order) {
                (Some(_), None, Some(order)) => {
                    out.reject(record.location.clone(), Fault::DateOrder(order))?;
                    sink(record.into_trace(), out)?
                }
                _ => sink(record, out)?,
            }
        }
        Ok(())
    }

    /// Asks about the first date that is still in doubt.
    pub fn finish(self) -> Result<(), FileError> {
        match self.held.into_iter().next().and_then(|record| record.date) {
            Some(Written::Ambiguous(question)) => Err(FileError::AmbiguousDates(*question)),
            _ => Ok(()),
        }
    }
}

fn set_dates(record: &mut Record, order: Option<DateOrder>) {
    record.report.date = record.date.as_ref().and_then(|written| written.under(order));
    let moment = |(day, seconds): (Written, i64)| {
        Some(86_400 * i64::from(day.under(order)?.days()) + seconds)
    };
    record.issued = record.issued.or(record.signed.drain(..).filter_map(moment).max());
    record.former.iter_mut().for_each(|former| set_dates(former, order));
}
