//! Whom a message is about.

use super::syntax::Segment;
use crate::record::filled;
use crate::{ExtraField, PatientId, date};

/// The events that merge two patients' records, or change one's id.
const MERGES: [&str; 7] = ["A18", "A30", "A34", "A36", "A39", "A40", "A47"];

/// A patient's id as it was written, and who gave it out.
pub(super) type Written = (String, Option<String>);

/// The record number in PID-3, or else the first identifier. An id that names no authority is the
/// sending facility's.
pub(super) fn id(header: &Segment, patient: &Segment) -> Option<Written> {
    let (number, authority) = identifier(patient, [3, 2, 4])?;
    Some((
        number,
        authority.or_else(|| [1, 2].iter().find_map(|&part| filled(header.component(4, part)))),
    ))
}

fn identifier(segment: &Segment, fields: [usize; 3]) -> Option<Written> {
    let all = |field| {
        let numbers = segment.components(field, 1).zip(segment.components(field, 4));
        numbers.zip(segment.components(field, 5)).filter(|((number, _), _)| !number.is_empty())
    };
    let record_number = all(fields[0]).find(|(_, kind)| matches!(*kind, "MR" | "MRN"));
    let ((number, authority), _) =
        record_number.or_else(|| fields.into_iter().flat_map(all).next())?;
    // An authority has a local name, a universal one, or both.
    Some((number.to_owned(), segment.subcomponents(authority).find_map(filled)))
}

/// Each id that the message retires, with the one that takes its place.
pub(super) fn merges(segments: &[Segment]) -> Vec<(PatientId, PatientId)> {
    let (header, mut merges) = (&segments[0], Vec::new());
    let event = segments.iter().find(|segment| segment.name() == "EVN").map(|event| event.field(1));
    if ![header.component(9, 2), event.unwrap_or_default()]
        .iter()
        .any(|event| MERGES.contains(event))
    {
        return merges;
    }
    let mut survivor = None;
    for segment in segments {
        match (segment.name(), &survivor) {
            ("PID", _) => survivor = id(header, segment),
            ("MRG", Some((number, authority))) => {
                let retired = identifier(segment, [1, 4, 2]).and_then(|(number, own)| {
                    PatientId::new(&number, own.as_deref().or(authority.as_deref()))
                });
                merges.extend(retired.zip(PatientId::new(number, authority.as_deref())));
            }
            _ => {}
        }
    }
    merges
}

/// The name, birth date, address and telephone in PID, and who asked for the study in OBR-16.
pub(super) fn details(patient: Option<&Segment>, request: Option<&Segment>) -> Vec<ExtraField> {
    let words = |segment: Option<&Segment>, field, parts: &[usize]| {
        let part = |&part: &usize| segment.map(|own| own.unescape(own.component(field, part)));
        parts.iter().filter_map(part).collect::<Vec<_>>().join(" ")
    };
    let born = words(patient, 7, &[1]);
    let born =
        date::Written::parse(&born).ok().flatten().map_or(born, |day| day.either().to_string());
    let phone = filled(&words(patient, 13, &[1])).unwrap_or_else(|| words(patient, 13, &[6, 7]));
    let fields = [
        ("Name", words(patient, 5, &[2, 3, 1])),
        ("Date of birth", born),
        ("Address", words(patient, 11, &[1, 2, 3, 4, 5])),
        ("Phone", phone),
        ("Referrer", words(request, 16, &[6, 3, 2])),
    ];
    ExtraField::all(fields.into_iter())
}
