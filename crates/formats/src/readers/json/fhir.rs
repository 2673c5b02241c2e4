//! FHIR DiagnosticReport resources (STU3 to R5), alone or in a Bundle.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::date::{Written, instant};
use crate::readers::{File, Flow, Item, attachment, html};
use crate::record::{Record, Status, filled, headed, key, push_line};
use crate::{ColumnRole, Fault, Location, Note, Report};

/// The resources of a Bundle, by each reference that can name them.
type Index<'a> = BTreeMap<String, &'a Value>;

/// Reads a resource. A Bundle numbers its entries, unless they must share the place of the whole.
pub(super) fn read(
    file: &mut File,
    resource: &Value,
    location: Location,
    shared: Option<&Location>,
) -> Flow {
    if resource["resourceType"] != "Bundle" {
        return file.send(item(resource, &Index::new(), location));
    }
    let entries = list(&resource["entry"]);
    let mut index = Index::new();
    for entry in entries {
        let resource = &entry["resource"];
        index.insert(
            format!("{}/{}", string(&resource["resourceType"]), string(&resource["id"])),
            resource,
        );
        index.extend(entry["fullUrl"].as_str().map(|url| (url.to_owned(), resource)));
    }
    if entries.is_empty() {
        return file.send(Item::NotReport);
    }
    entries.iter().zip(1..).try_for_each(|(entry, number)| {
        let (location, resource) =
            (shared.cloned().unwrap_or_else(|| file.location("entry", number)), &entry["resource"]);
        match resource["resourceType"].as_str() {
            Some("Bundle") => read(file, resource, location.clone(), Some(&location)),
            _ => file.send(item(resource, &index, location)),
        }
    })
}

/// The key of a line that holds one DiagnosticReport, found without building the rest of it.
pub(super) fn quick_key(line: &str) -> Option<u64> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Identity<'a> {
        resource_type: &'a str,
        id: &'a str,
    }
    let Identity { resource_type, id } = serde_json::from_str(line).ok()?;
    (resource_type == "DiagnosticReport" && !id.trim().is_empty()).then(|| key(id.trim()))
}

fn item(resource: &Value, index: &Index, location: Location) -> Item {
    if !string(&resource["resourceType"]).eq_ignore_ascii_case("DiagnosticReport") {
        return Item::NotReport;
    }
    DiagnosticReport { resource, index }
        .record(location.clone())
        .map_or_else(|fault| Item::Rejected(location, fault), Item::Record)
}

struct DiagnosticReport<'a> {
    resource: &'a Value,
    index: &'a Index<'a>,
}

impl DiagnosticReport<'_> {
    fn record(&self, location: Location) -> Result<Record, Fault> {
        let resource = self.resource;
        let status = Status::from_words(string(&resource["status"]));
        let mut report = Report {
            id: filled(string(&resource["id"]))
                .or_else(|| identifier(resource, "ACSN"))
                .unwrap_or_default(),
            patient: self.patient(),
            exam: filled(name(&resource["code"])),
            ..Report::default()
        };
        if status != Status::Withdrawn {
            self.read_text(&mut report)?;
        }
        // FHIR allows a year or a month alone, which names no day.
        let moments = [
            &resource["effectiveDateTime"],
            &resource["effectivePeriod"]["start"],
            &resource["issued"],
        ];
        let date = moments
            .into_iter()
            .map(string)
            .find(|moment| moment.len() > "2025-03".len())
            .unwrap_or_default();
        let issued = instant(string(&resource["meta"]["lastUpdated"]))
            .or_else(|| instant(string(&resource["issued"])));
        let key = (!report.id.is_empty()).then(|| key(&report.id));
        Ok(Record {
            key,
            date: Written::parse(date)?,
            status,
            issued,
            id_is_unique: true,
            ..Record::new(location, report)
        })
    }

    fn resolve(&self, reference: &Value) -> Option<&Value> {
        let target = reference["reference"].as_str()?;
        match target.strip_prefix('#') {
            Some(id) => list(&self.resource["contained"]).iter().find(|inner| inner["id"] == id),
            None => self.index.get(target).copied(),
        }
    }

    /// The id in `Patient/00417`, which is the same in every export. Other references mean nothing
    /// outside theirs.
    fn patient(&self) -> Option<String> {
        let subject = &self.resource["subject"];
        let reference = string(&subject["reference"]);
        (reference.rsplit_once("Patient/").and_then(|(_, id)| filled(id.split('/').next()?)))
            .or_else(|| filled(string(&subject["identifier"]["value"])))
            .or_else(|| {
                self.resolve(subject)
                    .and_then(|found| identifier(found, "MR").or(filled(string(&found["id"]))))
            })
            .or_else(|| {
                filled(reference.trim_start_matches("urn:uuid:"))
                    .filter(|_| !reference.starts_with('#'))
            })
    }

    /// Takes the attached report, or else the observations or the narrative, and then the
    /// conclusion.
    fn read_text(&self, report: &mut Report) -> Result<(), Fault> {
        let attached = self.attached_text();
        let text = &mut report.text;
        *text = attached.clone().unwrap_or_default();
        if text.is_empty() {
            let observations =
                list(&self.resource["result"]).iter().filter_map(|result| self.resolve(result));
            let standing = observations
                .filter(|found| Status::from_words(string(&found["status"])) != Status::Withdrawn);
            standing
                .filter_map(|found| found["valueString"].as_str())
                .for_each(|words| push_line(text, words));
        }
        let conclusion = string(&self.resource["conclusion"]).trim();
        // A generated narrative only restates the other fields.
        let narrative = &self.resource["text"];
        if text.is_empty()
            && (narrative["status"] == "additional" || conclusion.is_empty() && attached.is_ok())
        {
            *text = html::to_text(string(&narrative["div"]));
        }
        if text.is_empty() && conclusion.is_empty() {
            return attached.map(drop);
        }
        if text.is_empty() {
            report.notes.push(Note::ConclusionOnly);
            *text = conclusion.to_owned();
        } else if !conclusion.is_empty()
            && !text.split_whitespace().collect::<Vec<_>>().join(" ").contains(conclusion)
        {
            push_line(text, &headed(ColumnRole::Impression, conclusion));
        }
        Ok(())
    }

    /// The attachments are forms of one report, so plain text is taken before HTML; an addendum may
    /// be a second.
    fn attached_text(&self) -> Result<String, Fault> {
        let forms = list(&self.resource["presentedForm"]);
        let mut fault = None;
        for wants_html in [false, true] {
            let mut text = String::new();
            for form in forms
                .iter()
                .filter(|form| string(&form["contentType"]).contains("html") == wants_html)
            {
                let data = form["data"].as_str().ok_or(Fault::NotText("a link"));
                match data.and_then(|data| attachment::text(string(&form["contentType"]), data)) {
                    Ok(part) if text.contains(&part) => {}
                    Ok(part) => push_line(&mut text, &part),
                    Err(cause) => fault = Some(cause),
                }
            }
            if !text.trim().is_empty() {
                return Ok(text);
            }
        }
        fault.map_or(Ok(String::new()), Err)
    }
}

fn string(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The words of a CodeableConcept.
fn name(concept: &Value) -> &str {
    concept["text"].as_str().unwrap_or_else(|| string(&concept["coding"][0]["display"]))
}

/// A resource's identifier of this type, or else its first.
fn identifier(resource: &Value, kind: &str) -> Option<String> {
    let all = list(&resource["identifier"]);
    let typed = all
        .iter()
        .find(|found| list(&found["type"]["coding"]).iter().any(|coding| coding["code"] == kind));
    filled(string(&typed.or(all.first())?["value"]))
}
