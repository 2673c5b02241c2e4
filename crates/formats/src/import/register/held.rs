//! A record in a register, which keeps no second copy of a settled report's text.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::FileMark;
use crate::record::{Record, key};
use crate::{PatientId, Report};

#[derive(Clone, Debug)]
pub(super) struct Held {
    /// Its text is empty if it has a twin.
    pub record: Record,
    /// A settled report with the same text.
    twin: Option<Arc<Report>>,
    /// A hash of its id and text, by which copies meet that have nothing else to link them.
    pub copy_key: u64,
}

impl Held {
    pub fn new(record: Record) -> Self {
        let copy_key = key((record.id(), &record.report.text));
        Self { record, twin: None, copy_key }
    }

    pub fn patient_id(&self) -> Option<&PatientId> {
        self.record.report.patient_id.as_ref()
    }

    /// A hash of what was read, which differs if the file or the choice of its columns does.
    pub fn fingerprint(&self) -> u64 {
        let Record { report, status, issued, .. } = &self.record;
        let Report { patient_id, date, exam, unread, details, .. } = report;
        key((self.copy_key, patient_id, date, exam, unread, details, status, issued))
    }

    pub fn place_in(&mut self, file: FileMark) {
        self.record.location.mark = file;
    }

    /// The record as it was read.
    pub fn whole(&self) -> Record {
        let mut record = self.record.clone();
        if let Some(twin) = &self.twin {
            record.report.text.clone_from(&twin.text);
        }
        record
    }

    /// Gives up its own text, if one of `reports` has the same.
    pub fn share_text(&mut self, reports: &[Arc<Report>]) {
        let text = self.twin.as_ref().map_or(&self.record.report.text, |twin| &twin.text);
        if let Some(twin) = reports.iter().take(64).find(|report| report.text == *text) {
            (self.twin, self.record.report.text) = (Some(twin.clone()), String::new());
        }
    }
}

impl Serialize for Held {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.whole().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Held {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Record::deserialize(deserializer).map(Self::new)
    }
}
