//! A set of reports that grows file by file.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::gather::Gather;
use super::links::AllLinks;
use super::{Outlet, Survey, deliver, lines, size};
use crate::identity::Patients;
use crate::record::{Record, key};
use crate::{Event, Import, Input, PatientId, RecordCounts, Source};

/// Every version of every report that has been added, and what the files said of their patients.
///
/// It keeps versions rather than their outcome, so [`Self::settle`] gives the same reports in
/// whatever order files were added and registers merged: those of [`crate::read`] on all the files.
/// Only the order of day and month, and FHIR's references, need their files to be added together.
///
/// It can be stored through serde. It holds report text and identifiers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Register {
    records: Vec<Record>,
    patients: Patients,
}

impl Register {
    /// Reads files into it. The events and counts are of what is not kept, such as a bad row or an
    /// admission message. If `on_event` breaks, nothing is added.
    pub fn add<S: Source>(
        &mut self,
        inputs: &[Input<S>],
        on_event: &mut dyn FnMut(Event) -> ControlFlow<()>,
    ) -> RecordCounts {
        let (mut out, mut records) = (Outlet::new(on_event, size(inputs)), Vec::new());
        let mut keep = |record, _: &mut Outlet| {
            records.push(record);
            Ok(())
        };
        let read = Survey::of(inputs, &mut out).and_then(|Survey { patients, files, .. }| {
            deliver(inputs, files, &mut keep, &mut out).map(|()| patients)
        });
        if let Ok(patients) = read {
            self.merge(Self { records: lines::join(records, &mut out.tally), patients });
        }
        out.tally
    }

    /// Takes in another register. A record that both have, from the same place, is kept once.
    pub fn merge(&mut self, other: Self) {
        let place = |record: &Record| {
            key((&record.location.file, record.location.number, &record.report.id))
        };
        let mut places: BTreeMap<u64, Vec<usize>> = BTreeMap::new();
        self.records
            .iter()
            .zip(0..)
            .for_each(|(record, at)| places.entry(place(record)).or_default().push(at));
        for record in other.records {
            let mut same = places.get(&place(&record)).into_iter().flatten();
            if !same.any(|&at| self.records[at] == record) {
                self.records.push(record);
            }
        }
        self.patients.extend(other.patients);
    }

    /// The reports as they now stand, with what became of every other record in the register.
    pub fn settle(&self) -> Import {
        let mut links = AllLinks::default();
        self.records.iter().for_each(|record| links.add(record));
        let mut gather = Gather::new(links.into_groups(), &self.patients);
        Import::of(|on_event| {
            let mut out = Outlet::new(on_event, 0);
            // Nothing stops an import into memory.
            let _ = (self.records.iter())
                .try_for_each(|record| gather.push(record.clone(), &mut out))
                .and_then(|()| gather.finish(&mut out));
            out.tally
        })
    }

    /// The [`crate::Report::patient`] that this id now stands for. A later file can change it, by a
    /// merge or by using the same number for someone else, so store the id and not this.
    pub fn patient(&self, id: &PatientId) -> String {
        self.patients.label(&self.patients.resolve(id))
    }
}
