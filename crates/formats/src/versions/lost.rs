//! The reports that a record which could not be read may have corrected or added to.

use std::collections::{BTreeMap, BTreeSet};

use crate::PatientId;
use crate::identity::ReportName;

/// The names in such records, each with the patients that it was given for.
#[derive(Default)]
pub(super) struct Lost(BTreeMap<String, BTreeSet<Option<PatientId>>>);

impl Lost {
    pub fn add(&mut self, names: &[ReportName], patient: &Option<PatientId>) {
        for name in names {
            self.0.entry(name.id.clone()).or_default().insert(patient.clone());
        }
    }

    /// Whether one has a name of this report, and is not known to be another patient's.
    pub fn concerns(&self, names: &[ReportName], patient: &Option<PatientId>) -> bool {
        let mut named = names.iter().filter_map(|name| self.0.get(&name.id));
        named.any(|whose| patient.is_none() || whose.contains(&None) || whose.contains(patient))
    }
}
