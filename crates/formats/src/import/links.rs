//! Finds, from a few hashes for each record, which records may belong to one report.

use rustc_hash::FxHashMap;

use crate::date::Written;
use crate::record::{Linking, Record, key};

/// The hashes by which a record finds others, and by which others find it.
#[derive(Clone, Copy)]
pub(super) struct Links {
    /// The surest that it has.
    pub own: u64,
    /// Those that a record which knows less would have as its own; 0 for none.
    others: [u64; 3],
}

impl Links {
    pub fn of(record: &Record) -> Option<Self> {
        let patient = record.report.patient_id.as_ref().map(|id| id.stem());
        let day = day(record);
        let visit = visit(record);
        let Some(name) = record.names.first().map(|name| &name.id) else {
            let own = visit.or(record.line.map(|line| line.of));
            return own
                .filter(|_| record.linking != Linking::Alone)
                .map(|own| Self { own, others: [0; 3] });
        };
        let dated = day.map(|day| key((name, day)));
        let (own, others) = match patient {
            _ if record.linking != Linking::Row || record.line.is_some() => {
                (key(name), [visit, None, None])
            }
            Some(patient) => (key((name, patient)), [visit, Some(key(name)), dated]),
            None => (dated?, [Some(key(name)), None, None]),
        };
        Some(Self { own, others: others.map(Option::unwrap_or_default) })
    }
}

/// The same whichever of the day and the month comes first, which is not yet known.
fn day(record: &Record) -> Option<[u32; 3]> {
    let date = record.date.as_ref().map(Written::either).or(record.report.date)?;
    Some([date.year(), date.month().min(date.day()), date.month().max(date.day())])
}

fn visit(record: &Record) -> Option<u64> {
    Some(key(("visit", record.report.patient_id.as_ref()?.stem(), day(record)?)))
}

/// The links of every record.
#[derive(Default)]
pub(super) struct AllLinks {
    links: Vec<Links>,
    /// A record's own hash with a further one that it looks for, such as its parent document's.
    ties: Vec<(u64, u64)>,
}

impl AllLinks {
    pub fn add(&mut self, record: &Record) {
        let Some(links) = Links::of(record) else { return };
        let names = record.names.iter().skip(1).map(|name| key(&name.id));
        let sought = names.chain(visit(record).filter(|_| record.linking == Linking::Copy));
        self.ties.extend(sought.map(|other| (links.own, other)));
        self.links.push(links);
    }

    pub fn into_groups(self) -> Groups {
        let mut groups = Groups::default();
        let mut sought: Vec<u64> = self.links.iter().map(|links| links.own).collect();
        sought.extend(self.ties.iter().map(|tie| tie.1));
        sought.sort_unstable();
        self.ties.iter().for_each(|&(own, other)| groups.unite(own, other));
        for Links { own, others } in &self.links {
            let found =
                others.iter().filter(|&other| *other != 0 && sought.binary_search(other).is_ok());
            found.for_each(|&other| groups.unite(*own, other));
        }
        let mut roots = sought;
        roots.clear();
        roots.extend(self.links.iter().map(|links| groups.root(links.own)));
        roots.sort_unstable();
        let runs = roots.chunk_by(u64::eq).filter(|run| run.len() > 1);
        groups.sizes = runs.map(|run| (run[0], run.len())).collect();
        groups
    }
}

/// The sets of linked records, as a union-find forest over their hashes.
#[derive(Default)]
pub(super) struct Groups {
    parents: FxHashMap<u64, u64>,
    /// The roots that have several records, sorted, each with their number.
    sizes: Vec<(u64, usize)>,
}

impl Groups {
    /// A record's group and the number of records in it, unless it is alone.
    pub fn of(&mut self, record: &Record) -> Option<(u64, usize)> {
        if self.sizes.is_empty() {
            return None;
        }
        let root = self.root(Links::of(record)?.own);
        Some(self.sizes[self.sizes.binary_search_by_key(&root, |group| group.0).ok()?])
    }

    pub fn root(&mut self, mut hash: u64) -> u64 {
        while let Some(&parent) = self.parents.get(&hash) {
            // Halving the path keeps a long line of versions from costing quadratic time.
            let above = *self.parents.get(&parent).unwrap_or(&parent);
            self.parents.insert(hash, above);
            hash = above;
        }
        hash
    }

    fn unite(&mut self, a: u64, b: u64) {
        let (a, b) = (self.root(a), self.root(b));
        if a != b {
            self.parents.insert(a.max(b), a.min(b));
        }
    }
}
