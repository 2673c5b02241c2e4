//! Sorts the records that share an id into the reports that they are versions of.

use std::collections::BTreeMap;

use super::Outlet;
use super::chain::{VersionChain, revises};
use crate::readers::Flow;
use crate::record::Record;

/// How many of a patient's latest studies under one id are searched for a record's own.
const STUDIES_PER_ID: usize = 64;

/// Settles records that share an id.
pub(super) fn settle(mut records: Vec<Record>, out: &mut Outlet) -> Flow {
    if records.len() == 1 {
        return settle_one(records.remove(0), out);
    }
    // Files are dropped in any order, and a FHIR history lists the newest first.
    if records.iter().all(|record| record.issued.is_some()) {
        records.sort_by_key(|record| record.issued);
    }
    let mut chains: Vec<VersionChain> = Vec::new();
    // Indexed by patient, so that an id used for everyone does not cost quadratic time.
    let mut of_patient: BTreeMap<Option<String>, Vec<usize>> = BTreeMap::new();
    for mut record in records {
        record.compose();
        let own = of_patient.entry(record.report.patient.clone()).or_default();
        let candidates = || own.iter().rev().take(STUDIES_PER_ID).copied();
        let found = (candidates().find(|&at| chains[at].is_study_of(&record)))
            .or_else(|| candidates().next().filter(|_| record.is_addendum()))
            // A bare withdrawal or addendum may not name the patient.
            .or_else(|| {
                (chains.len() == 1 && record.report.patient.is_none() && revises(&record))
                    .then_some(0)
            });
        match found {
            Some(at) => chains[at].add(record, out)?,
            None => {
                own.push(chains.len());
                chains.push(VersionChain::new(record));
            }
        }
    }
    chains.into_iter().try_for_each(|chain| chain.finish(out))
}

/// Settles a record that has no other versions.
pub(super) fn settle_one(mut record: Record, out: &mut Outlet) -> Flow {
    record.compose();
    VersionChain::new(record).finish(out)
}
