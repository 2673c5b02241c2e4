//! Decides who is who among the patient ids of all the files, whatever their order.

use std::collections::{BTreeMap, BTreeSet};

use super::PatientId;

/// The most merges that are followed from one id.
const MERGES_FOLLOWED: usize = 32;

/// The most spellings of one number that are compared. More are all kept apart.
const SPELLINGS: usize = 64;

/// What the files have said of their patients' ids.
#[derive(Clone, Debug, Default)]
pub(crate) struct Patients {
    /// The ids that have an authority or leading zeros, by their stem. A bare number needs no entry.
    known: BTreeMap<String, Vec<PatientId>>,
    /// Each retired id with one that it was merged into, by the stem of the first.
    merges: BTreeMap<String, BTreeSet<(PatientId, PatientId)>>,
}

impl Patients {
    pub fn see(&mut self, id: &PatientId) {
        if id.authority.is_some() || id.stem() != id.number {
            let known = self.known.entry(id.stem().to_owned()).or_default();
            if let Err(at) = known.binary_search(id) {
                known.reserve_exact(1);
                known.insert(at, id.clone());
                known.truncate(SPELLINGS);
            }
        }
    }

    pub fn merge(&mut self, retired: PatientId, into: PatientId) {
        self.see(&retired);
        self.see(&into);
        self.merges.entry(retired.stem().to_owned()).or_default().insert((retired, into));
    }

    /// The id under which all of this patient's reports are filed.
    pub fn resolve(&self, id: &PatientId) -> PatientId {
        let (mut id, mut passed) = (self.completed(id), Vec::new());
        while let Some(next) = self.merged_into(&id).filter(|_| passed.len() < MERGES_FOLLOWED) {
            passed.push(std::mem::replace(&mut id, next));
            // Ids that were merged both ways are still one patient.
            if let Some(start) = passed.iter().position(|earlier| *earlier == id) {
                return passed.drain(start..).min().unwrap_or(id);
            }
        }
        id
    }

    /// A resolved id in words that no other patient has: with its authority, if another uses the number.
    pub fn label(&self, id: &PatientId) -> String {
        let is_shared = self.spellings(id).iter().any(|other| {
            other.number == id.number
                && other.authority.is_some()
                && other.authority != id.authority
        });
        match &id.authority {
            Some(authority) if is_shared => format!("{} ({authority})", id.number),
            _ => id.number.clone(),
        }
    }

    fn spellings(&self, id: &PatientId) -> &[PatientId] {
        self.known.get(id.stem()).map_or(&[], Vec::as_slice)
    }

    /// With the zeros and the authority that its file left out, where only one of each fits.
    fn completed(&self, id: &PatientId) -> PatientId {
        let known = self.spellings(id);
        let mut id = id.clone();
        // A number that has its own authority was not copied through a spreadsheet.
        let is_own = known.iter().any(|other| other.number == id.number);
        if !is_own && id.stem() == id.number {
            id.number = only(known.iter().map(|other| &other.number)).unwrap_or(&id.number).clone();
        }
        if id.authority.is_none() {
            let same = known.iter().filter(|other| other.number == id.number);
            id.authority = only(same.filter_map(|other| other.authority.as_ref())).cloned();
        }
        id
    }

    /// An id that was merged into two others follows neither, since they may be two people.
    fn merged_into(&self, id: &PatientId) -> Option<PatientId> {
        let merges = self.merges.get(id.stem())?.iter().take(SPELLINGS);
        let own = merges.filter(|(retired, _)| self.completed(retired) == *id);
        only(own.map(|(_, into)| self.completed(into)).filter(|into| into != id))
    }
}

/// The value that all of them have.
fn only<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    let first = values.next()?;
    values.all(|value| value == first).then_some(first)
}
