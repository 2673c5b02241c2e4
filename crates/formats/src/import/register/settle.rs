//! Makes reports of a register's records, going over only those that a change may have touched.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{FileMark, Held, Register};
use crate::identity::Patients;
use crate::import::links::{AllLinks, Links};
use crate::import::{Outlet, gather};
use crate::record::key;
use crate::{Import, Notice, RecordCounts, Report};

/// A record's file, and its place there.
type Place = (FileMark, u32);

/// A register's reports as they now stand, with what became of every other record in it.
#[derive(Debug, Default)]
pub struct Settlement {
    /// The reports.
    pub reports: Vec<Standing>,
    /// The records that did not become whole reports of their own.
    pub notices: Vec<Notice>,
    /// The counts.
    pub tally: RecordCounts,
}

/// A settled report.
#[derive(Clone, Debug)]
pub struct Standing {
    /// The very same allocation as at the last settling, unless something has borne on it since.
    pub report: Arc<Report>,
    /// Whether the register has all of a file that it came from, and not only what was needed.
    pub has_whole_file: bool,
}

/// Records that may be of one report, and what became of them.
#[derive(Debug)]
pub(super) struct Group {
    pub members: Vec<Place>,
    pub reports: Vec<Arc<Report>>,
    notices: Vec<Notice>,
    pub tally: RecordCounts,
}

impl Register {
    /// The reports as they now stand.
    pub fn settle(&mut self) -> Settlement {
        self.patients = self.all_patients();
        let (mut before, mut all) = (std::mem::take(&mut self.groups), Settlement::default());
        for members in self.linked() {
            let patient =
                |place: &Place| self.held(place).patient_id().map(|id| self.patients.resolve(id));
            let named = |place: &Place| patient(place).map(|id| (self.patients.label(&id), id));
            let signature = key((&members, members.iter().map(named).collect::<Vec<_>>()));
            let group = before.remove(&signature).unwrap_or_else(|| self.settle_group(members));
            let has_whole_file = group.members.iter().any(|place| self.files[&place.0].is_whole);
            let standing =
                |report: &Arc<Report>| Standing { report: report.clone(), has_whole_file };
            all.reports.extend(group.reports.iter().map(standing));
            all.notices.extend_from_slice(&group.notices);
            all.tally += group.tally;
            self.groups.insert(signature, group);
        }
        all
    }

    fn held(&self, (mark, at): &Place) -> &Held {
        &self.files[mark].records[at]
    }

    fn all_patients(&self) -> Patients {
        let mut patients = Patients::default();
        for file in self.files.values() {
            let ids = file.records.values().filter_map(|held| held.patient_id());
            ids.chain(&file.namesakes).for_each(|id| patients.see(id));
            file.merges.iter().cloned().for_each(|(retired, into)| patients.merge(retired, into));
        }
        patients
    }

    /// The places of each set of records that may be of one report.
    fn linked(&self) -> Vec<Vec<Place>> {
        let all = || {
            (self.files.iter()).flat_map(|(&mark, file)| {
                file.records.iter().map(move |(&at, held)| ((mark, at), held))
            })
        };
        let mut links = AllLinks::default();
        all().for_each(|(_, held)| links.add(&held.record));
        let mut roots = links.into_groups();
        let (mut groups, mut known) = (Vec::<Vec<Place>>::new(), FxHashMap::default());
        for (place, held) in all() {
            let root = Links::of(&held.record).map_or(held.copy_key, |links| roots.root(links.own));
            let at = *known.entry(root).or_insert(groups.len());
            groups.resize_with(groups.len().max(at + 1), Vec::new);
            groups[at].push(place);
        }
        groups
    }

    fn settle_group(&mut self, members: Vec<Place>) -> Arc<Group> {
        let records: Vec<_> = members.iter().map(|place| self.held(place).whole()).collect();
        let is_linked = Links::of(&records[0]).is_some();
        let Import { reports, notices, tally, .. } = Import::of(|on_event| {
            let mut out = Outlet::new(on_event, 0);
            out.finds_copies = records.len() > 1;
            let mut settle = |records| gather::settle(records, &self.patients, &mut out);
            // Nothing stops an import into memory.
            let _ = match is_linked {
                true => settle(records),
                false => records.into_iter().try_for_each(|record| settle(vec![record])),
            };
            out.tally
        });
        let mut reports: Vec<_> = reports.into_iter().map(Arc::new).collect();
        reports.shrink_to_fit();
        for (mark, at) in &members {
            let held = self.files.get_mut(mark).and_then(|file| file.records.get_mut(at));
            Arc::make_mut(held.expect("a member is a record")).share_text(&reports);
        }
        Arc::new(Group { members, reports, notices, tally })
    }
}
