//! The first pass: what each file needs to know of the others before any report is returned.

use std::ops::ControlFlow;

use super::links::AllLinks;
use super::{Outlet, dates, placed};
use crate::identity::Patients;
use crate::readers::{self, Context, Halt, Item};
use crate::{DateOrder, FileError, Input, Pass, PatientId, Source};

/// What the survey found.
#[derive(Default)]
pub(super) struct Survey {
    pub links: AllLinks,
    pub patients: Patients,
    pub files: Files,
    /// Each retired id and the one that takes its place, after the position of the file that says so.
    pub merges: Vec<(usize, (PatientId, PatientId))>,
}

/// What the second pass needs, to read each file.
#[derive(Default)]
pub(super) struct Files {
    pub context: Context,
    /// The order of day and month that each file shows.
    orders: Vec<Option<DateOrder>>,
    /// The order of all those that show one, if they agree.
    common_order: Option<DateOrder>,
    /// The files that must not be read at all, by their position.
    pub refused: Vec<(usize, FileError)>,
}

impl Files {
    pub fn date_order(&self, input: usize) -> Option<DateOrder> {
        self.orders[input].or(self.common_order)
    }
}

impl Survey {
    /// For a reading that passes each report on as soon as it is whole.
    pub fn of<S: Source>(inputs: &[Input<S>], out: &mut Outlet) -> Result<Self, Halt> {
        Self::default().take(inputs, out)
    }

    /// For a reading that holds every record, and so has no use for `links` or `patients`.
    pub fn for_holding<S: Source>(inputs: &[Input<S>]) -> Self {
        let (mut survey, mut ignore) = (Self::default(), |_| ControlFlow::Continue(()));
        survey.files.context.is_lone_and_held = inputs.len() == 1;
        let done = survey.take(inputs, &mut Outlet::new(&mut ignore, 0));
        done.unwrap_or_else(|_| unreachable!("nothing stops it"))
    }

    fn take<S: Source>(mut self, inputs: &[Input<S>], out: &mut Outlet) -> Result<Self, Halt> {
        let mut before = 0;
        let Self { links, patients, files, merges } = &mut self;
        files.context.is_lone_pipe = matches!(inputs, [only] if only.source.size() == 0);
        for (index, input) in inputs.iter().enumerate() {
            let mut order = None;
            let surveyed = readers::read(input, Pass::Survey, &mut files.context, &mut |item| {
                match item {
                    Item::Record(record) => {
                        let record = placed(record, index);
                        record.report.patient_id.iter().for_each(|id| patients.see(id));
                        links.add(&record);
                        order = order.or(dates::shown(&record));
                    }
                    Item::Merge { retired, into } => {
                        merges.push((index, (retired.clone(), into.clone())));
                        patients.merge(retired, into);
                    }
                    Item::Bytes(bytes) => return out.progress(Pass::Survey, before + bytes),
                    _ => {}
                }
                Ok(())
            });
            match surveyed {
                Err(Halt::Stopped) => return Err(Halt::Stopped),
                Err(Halt::Failed(error @ FileError::Swollen)) => files.refused.push((index, error)),
                // A file that fails here fails again, visibly, when it is read.
                _ => {}
            }
            files.orders.push(order);
            before += input.source.size();
        }
        let shown = || files.orders.iter().flatten().copied();
        files.common_order = shown().next().filter(|&first| shown().all(|order| order == first));
        Ok(self)
    }
}
