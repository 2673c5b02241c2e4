//! FHIR (STU3 to R5): DiagnosticReport, DocumentReference and Composition, alone or in a Bundle.

mod library;
mod report;
mod text;

use serde_json::Value;

pub(crate) use self::library::Library;
use self::library::Place;
use self::report::Resource;
use crate::readers::{File, Flow, Item};
use crate::record::{Record, key};
use crate::{Location, Pass};

/// Reads a resource. A Bundle numbers its entries, unless they must share the place of the whole.
pub(super) fn read(
    file: &mut File,
    resource: &Value,
    location: Location,
    shared: Option<&Location>,
) -> Flow {
    if kind(resource) != "Bundle" {
        keep(file, resource, &Place::default());
        return send(file, resource, &Place::default(), location);
    }
    let (entries, bundle) = (list(&resource["entry"]), key(resource));
    let place = |entry| Place::in_bundle(bundle, entry);
    entries.iter().for_each(|entry| keep(file, &entry["resource"], &place(entry)));
    if entries.is_empty() {
        return file.send(Item::NotReport);
    }
    entries.iter().zip(1..).try_for_each(|(entry, number)| {
        let (location, resource) =
            (shared.cloned().unwrap_or_else(|| file.location("entry", number)), &entry["resource"]);
        match kind(resource) {
            "Bundle" => read(file, resource, location.clone(), Some(&location)),
            _ => send(file, resource, &place(entry), location),
        }
    })
}

fn keep(file: &mut File, resource: &Value, place: &Place) {
    if file.pass == Pass::Survey {
        file.context.library.add(resource, place);
        file.context.fhir_inputs.insert(file.name.clone());
    }
}

fn send(file: &mut File, value: &Value, place: &Place, location: Location) -> Flow {
    let resource = Resource { value, place, library: &file.context.library };
    let merges = resource.merges();
    let item = resource.item(location.clone(), file.pass);
    let item = item.map(|item| item.with_details(file, || resource.details()));
    let item = item.map_err(|fault| (fault, resource.trace(location.clone())));
    merges.into_iter().try_for_each(|(retired, into)| file.send(Item::Merge { retired, into }))?;
    match item {
        Ok(item) => file.send(item),
        Err((fault, trace)) => file.reject(location, fault, trace),
    }
}

/// The trace of a resource of which only the start could be read.
pub(super) fn trace(file: &File, value: &Value, location: Location) -> Option<Record> {
    Resource { value, place: &Place::default(), library: &file.context.library }.trace(location)
}

fn kind(resource: &Value) -> &str {
    let written = string(&resource["resourceType"]);
    if written.eq_ignore_ascii_case("DiagnosticReport") { "DiagnosticReport" } else { written }
}

fn string(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// The items of a list. An element that is a list in one release may be single in another.
fn list(value: &Value) -> &[Value] {
    match value {
        Value::Array(items) => items,
        Value::Null => &[],
        single => std::slice::from_ref(single),
    }
}

/// The words of a CodeableConcept.
fn name(concept: &Value) -> &str {
    let displays = list(&concept["coding"]).iter().map(|coding| &coding["display"]);
    std::iter::once(&concept["text"]).chain(displays).find_map(Value::as_str).unwrap_or_default()
}

/// The codes and words of some CodeableConcepts.
fn codes(concepts: &Value) -> impl Iterator<Item = &str> {
    list(concepts).iter().flat_map(|concept| {
        let codings = list(&concept["coding"])
            .iter()
            .flat_map(|coding| [&coding["code"], &coding["display"]]);
        codings.chain([&concept["text"]]).filter_map(Value::as_str)
    })
}
