//! Settles one file's order of day and month from its own dates, and never guesses.

use super::Outlet;
use super::gather::Gather;
use crate::date::Written;
use crate::readers::Flow;
use crate::record::Record;
use crate::{DateOrder, Fault, FileError};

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

    pub fn push(&mut self, record: Record, gather: &mut Gather, out: &mut Outlet) -> Flow {
        if let Some(Written::Shows(order, _)) = record.date {
            self.order.get_or_insert(order);
        }
        let must_wait = !self.held.is_empty() || matches!(record.date, Some(Written::Ambiguous(_)));
        if self.order.is_none() && must_wait {
            self.held.push(record);
            return Ok(());
        }
        for mut record in self.held.drain(..).chain([record]) {
            record.report.date = record.date.as_ref().and_then(|written| written.under(self.order));
            match (&record.date, record.report.date, self.order) {
                (Some(_), None, Some(order)) => {
                    out.reject(record.location, Fault::DateOrder(order))?
                }
                _ => gather.push(record, out)?,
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
