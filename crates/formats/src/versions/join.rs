//! What the version that stands keeps of the others.

use radsift_text::Span;

use super::Version;
use super::same::is_reworded;
use crate::Alias;
use crate::record::{Record, Status, push_line};

/// What stands between two versions when nothing tells which is the later.
const RIVAL_HEADING: &str = "\nANOTHER VERSION OF THIS REPORT:";

/// Takes in a version that has the same text, or none.
pub(super) fn absorb(current: &mut Version, copy: Version) {
    let own = current.record.alias();
    current.record.report.aliases.push(own);
    complete(current, &copy);
    let (record, alias) = (&mut current.record, copy.record.alias());
    if record.status <= Status::Preliminary {
        record.status = record.status.max(copy.record.status);
    }
    let (own, other) = (&mut record.report, copy.record.report);
    // One report may answer several orders.
    if let (Some(exam), Some(further)) = (&mut own.exam, &other.exam)
        && !exam.contains(further)
        && !is_reworded(exam, further)
        && exam.len() < 500
    {
        *exam = format!("{exam} + {further}");
    }
    // Labels are the user's own, and there the last file has the last word.
    if own.text == other.text
        && !other.labels.is_empty()
        && (own.labels.is_empty() || copy.arrival > current.arrival)
    {
        own.evidence.retain(|evidence| !other.labels.contains_key(&evidence.condition));
        own.evidence.extend(other.evidence);
        own.labels.extend(other.labels);
        current.arrival = copy.arrival;
    }
    own.unread.extend(other.unread);
    own.aliases.extend(other.aliases.into_iter().chain((!copy.text.is_empty()).then_some(alias)));
}

/// Gives a version what it leaves out and another has.
pub(super) fn complete(version: &mut Version, other: &Version) {
    let (own, known) = (&mut version.record.report, &other.record.report);
    if version.patient.is_none() && other.patient.is_some() {
        version.patient.clone_from(&other.patient);
        own.patient.clone_from(&known.patient);
        own.patient_id.clone_from(&known.patient_id);
    }
    if version.record.names.is_empty() && !other.record.names.is_empty() {
        version.record.names.clone_from(&other.record.names);
        own.id.clone_from(&known.id);
    }
    own.exam = own.exam.take().or_else(|| known.exam.clone());
    own.date = own.date.or(known.date);
    for detail in &known.details {
        if own.details.iter().all(|own| own.name != detail.name) {
            own.details.push(detail.clone());
        }
    }
}

/// Adds a version that may be the later one. Each is also screened alone.
pub(super) fn set_beside(whole: &mut Record, rival: Record) {
    let span = |start: usize, end: usize| Span { start: start as u32, end: end as u32 };
    let aliases: [Alias; 2] = [whole.alias(), rival.alias()];
    let (report, other) = (&mut whole.report, rival.report);
    if report.versions.is_empty() {
        report.versions.push(span(0, report.text.len()));
    }
    push_line(&mut report.text, RIVAL_HEADING);
    let start = report.text.len() + 1;
    push_line(&mut report.text, &other.text);
    report.versions.push(span(start, report.text.len()));
    report.unread.extend(other.unread);
    report.aliases.extend(aliases.into_iter().chain(other.aliases));
    report.add_labels(other.labels);
}
