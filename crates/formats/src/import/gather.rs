//! Brings the records of one report together, however far apart they are.

use std::collections::BTreeMap;

use super::links::Groups;
use super::{Outlet, lines};
use crate::identity::Patients;
use crate::readers::Flow;
use crate::record::Record;
use crate::versions;

/// Passes a lone record straight on, and holds the others until the last of their group has come.
pub(super) struct Gather<'a> {
    groups: Groups,
    patients: &'a Patients,
    waiting: BTreeMap<u64, Vec<Record>>,
}

impl<'a> Gather<'a> {
    pub fn new(groups: Groups, patients: &'a Patients) -> Self {
        Self { groups, patients, waiting: BTreeMap::new() }
    }

    pub fn push(&mut self, record: Record, out: &mut Outlet) -> Flow {
        let Some((group, size)) = self.groups.of(&record) else {
            return settle(vec![record], self.patients, out);
        };
        let records = self.waiting.entry(group).or_default();
        records.push(record);
        if records.len() < size {
            return Ok(());
        }
        settle(self.waiting.remove(&group).unwrap_or_default(), self.patients, out)
    }

    /// Releases the groups that lost a record to an error after the survey counted it.
    pub fn finish(self, out: &mut Outlet) -> Flow {
        let mut groups: Vec<_> = self.waiting.into_values().collect();
        groups.sort_by_key(|group| (group[0].location.file.clone(), group[0].location.number));
        groups.into_iter().try_for_each(|group| settle(group, self.patients, out))
    }
}

pub(super) fn settle(group: Vec<Record>, patients: &Patients, out: &mut Outlet) -> Flow {
    let records = lines::join(group, &mut out.tally);
    versions::settle(records, patients).into_iter().try_for_each(|fate| out.settled(fate))
}
