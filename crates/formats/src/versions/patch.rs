//! HL7 messages that bring only some of a report's observations.

use std::collections::BTreeSet;

use super::Version;
use super::wording::{only_mends, says_it_mends};
use crate::prose::Unwrapped;
use crate::record::parts::{self, Kind};
use crate::record::{Record, Status};

/// Makes a message that corrects or deletes single observations the whole report anew, and tells
/// whether it was one.
pub(super) fn patch(current: &Version, next: &mut Version) -> bool {
    let (old, new) = (&current.record, &mut next.record);
    if new.is_addendum() || new.status != Status::Withdrawn && says_it_mends(&new.report.text) {
        return false;
    }
    let Some(parts) = parts::patched(&old.parts, &new.parts) else { return false };
    let body = parts::compose(&parts);
    let is_left = !body.is_empty() || !body.unread.is_empty();
    if is_left && new.status != Status::Withdrawn && only_mends(&body.text, &old.report.text) {
        return false;
    }
    next.text = Unwrapped::new(&body.text);
    body.move_into(&mut new.report);
    new.parts = if is_left { parts } else { Vec::new() };
    new.status = if is_left { Status::Corrected } else { Status::Withdrawn };
    true
}

/// Whether two messages of one status bring different observations, such as findings and a summary.
pub(super) fn is_further_part(old: &Record, new: &Record) -> bool {
    let codes = |record: &Record| -> BTreeSet<String> {
        let observations = record.parts.iter().filter(|part| part.kind != Kind::Note);
        observations.map(|part| part.name.0.clone()).collect()
    };
    let (known, further) = (codes(old), codes(new));
    old.status == new.status
        && !known.is_empty()
        && !further.is_empty()
        && known.is_disjoint(&further)
}
