//! Brings the records of one report together, however far apart they are.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::{Outlet, versions};
use crate::readers::Flow;
use crate::record::Record;

/// Passes a lone record straight on, and holds the others until the last of their key has come.
pub(super) struct Gather {
    /// The keys that the survey saw more than once, sorted, each with its number of records.
    repeated: Vec<(u64, usize)>,
    /// The records so far of each unfinished key, and the number that it will have.
    waiting: BTreeMap<u64, (Vec<Record>, usize)>,
}

impl Gather {
    pub fn new(mut keys: Vec<u64>) -> Self {
        keys.sort_unstable();
        let runs = keys.chunk_by(u64::eq).filter(|run| run.len() > 1);
        Self { repeated: runs.map(|run| (run[0], run.len())).collect(), waiting: BTreeMap::new() }
    }

    pub fn push(&mut self, record: Record, out: &mut Outlet) -> Flow {
        let Some(key) = record.key else { return versions::settle_one(record, out) };
        let mut entry = match self.waiting.entry(key) {
            Entry::Occupied(entry) => entry,
            Entry::Vacant(entry) => match self.repeated.binary_search_by_key(&key, |run| run.0) {
                Ok(at) => entry.insert_entry((Vec::new(), self.repeated[at].1)),
                Err(_) => return versions::settle_one(record, out),
            },
        };
        let (group, size) = entry.get_mut();
        group.push(record);
        if group.len() < *size { Ok(()) } else { settle(entry.remove().0, out) }
    }

    /// Releases the groups that lost a record to an error after the survey counted it.
    pub fn finish(self, out: &mut Outlet) -> Flow {
        let mut groups: Vec<_> = self.waiting.into_values().map(|(group, _)| group).collect();
        groups.sort_by_key(|group| (group[0].location.file.clone(), group[0].location.number));
        groups.into_iter().try_for_each(|group| settle(group, out))
    }
}

fn settle(group: Vec<Record>, out: &mut Outlet) -> Flow {
    let rows = group.len();
    let versions = if group[0].is_line { join_lines(group) } else { group };
    out.tally.joined += (rows - versions.len()) as u64;
    versions::settle(versions, out)
}

/// Joins rows by line number into one record for each status.
///
/// Numbering that starts again, as for an impression after a narrative, continues the text.
fn join_lines(mut rows: Vec<Record>) -> Vec<Record> {
    if rows.iter().any(|row| row.line.is_none()) {
        // The file's own order is then the best there is.
        rows.sort_by_key(|row| row.status);
    } else if !rows.is_sorted_by(|a, b| (a.status, a.line) < (b.status, b.line)) {
        let mut repeats = BTreeMap::new();
        rows.sort_by_cached_key(|row| {
            let repeat = repeats.entry((row.status, row.line)).or_insert(0_u32);
            *repeat += 1;
            (row.status, *repeat, row.line)
        });
    }
    let mut joined: Vec<Record> = Vec::new();
    for row in rows {
        match joined.last_mut() {
            Some(record) if record.status == row.status => record.join(row),
            _ => joined.push(row),
        }
    }
    joined
}
