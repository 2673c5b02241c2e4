//! Brings the records of one report together, however far apart they are.

use std::collections::BTreeMap;

use super::{Outlet, versions};
use crate::readers::Flow;
use crate::record::Record;

/// Passes a lone record straight on, and holds the others until the last of their key has come.
pub(super) struct Gather {
    /// The sorted keys of the survey, once for each record.
    keys: Vec<u64>,
    waiting: BTreeMap<u64, Vec<Record>>,
}

impl Gather {
    pub fn new(mut keys: Vec<u64>) -> Self {
        keys.sort_unstable();
        Self { keys, waiting: BTreeMap::new() }
    }

    pub fn push(&mut self, record: Record, out: &mut Outlet) -> Flow {
        let Some(key) = record.key else { return versions::settle_one(record, out) };
        let first = self.keys.partition_point(|&other| other < key);
        let mut group = self.waiting.remove(&key).unwrap_or_default();
        group.push(record);
        if self.keys.get(first + group.len()) == Some(&key) {
            self.waiting.insert(key, group);
            return Ok(());
        }
        settle(group, out)
    }

    /// Releases the groups that lost a record to an error after the survey counted it.
    pub fn finish(self, out: &mut Outlet) -> Flow {
        let mut groups: Vec<_> = self.waiting.into_values().collect();
        groups.sort_by_key(|group| (group[0].place.file.clone(), group[0].place.number));
        groups.into_iter().try_for_each(|group| settle(group, out))
    }
}

fn settle(group: Vec<Record>, out: &mut Outlet) -> Flow {
    let rows = group.len();
    let versions = if group[0].line.is_some() { join_lines(group) } else { group };
    out.tally.joined += (rows - versions.len()) as u64;
    versions::settle(versions, out)
}

/// Joins rows by line number into one record for each status.
///
/// Numbering that starts again, as for an impression after a narrative, continues the text.
fn join_lines(rows: Vec<Record>) -> Vec<Record> {
    let mut repeats = BTreeMap::new();
    let mut ordered: Vec<_> = (rows.into_iter())
        .map(|row| {
            let repeat = repeats.entry((row.status, row.line)).or_insert(0_u32);
            *repeat += 1;
            ((row.status, *repeat, row.line), row)
        })
        .collect();
    ordered.sort_by_key(|(order, _)| *order);

    let mut joined: Vec<Record> = Vec::new();
    for (_, row) in ordered {
        match joined.last_mut() {
            Some(record) if record.status == row.status => record.join(row),
            _ => joined.push(row),
        }
    }
    joined
}
