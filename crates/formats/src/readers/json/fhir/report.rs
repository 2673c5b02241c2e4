//! Who, when and which, for a resource that is a report.

use serde_json::Value;

use super::library::{Library, Place, Reference};
use super::{codes, kind, list, name, string};
use crate::date::{Written, instant};
use crate::identity::ReportName;
use crate::readers::{Item, kinds};
use crate::record::{Linking, Record, Status, filled};
use crate::{ExtraField, Fault, Location, Pass, PatientId, Report};

/// Where each kind of resource has its study's date, the surest first.
const DATES: [&str; 9] = [
    "/effectiveDateTime",
    "/effectivePeriod/start",
    "/context/period/start",
    "/period/start",
    "/event/0/period/start",
    "/issued",
    "/content/0/attachment/creation",
    "/date",
    "/created",
];

pub(super) struct Resource<'a> {
    pub value: &'a Value,
    pub place: &'a Place,
    pub library: &'a Library,
}

impl Resource<'_> {
    pub fn find(&self, reference: &str) -> Option<Vec<Value>> {
        self.library.find(reference, self.value, self.place)
    }

    pub fn item(&self, location: Location, pass: Pass) -> Result<Item, Fault> {
        let resource = self.value;
        let title = match kind(resource) {
            "DiagnosticReport" => name(&resource["code"]),
            "DocumentReference" | "Composition" => {
                let titles = [
                    string(&resource["title"]),
                    string(&resource["description"]),
                    name(&resource["type"]),
                ];
                titles.into_iter().find(|title| kinds::names_imaging(title)).unwrap_or_default()
            }
            _ => return Ok(Item::NotReport),
        };
        let marks: Vec<_> =
            ["category", "class", "type"].iter().flat_map(|key| codes(&resource[key])).collect();
        if kinds::is_not_imaging(&marks, title) {
            return Ok(Item::NotImaging);
        } else if pass == Pass::Read && self.library.is_claimed(resource, self.place) {
            return Ok(Item::NotReport);
        }

        // FHIR allows a year or a month alone, which names no day.
        let mut moments = DATES.iter().filter_map(|path| resource.pointer(path)?.as_str());
        let date = moments.find(|moment| moment.len() > "2025-03".len()).unwrap_or_default();
        let issued = [&resource["meta"]["lastUpdated"], &resource["issued"], &resource["date"]];
        let mut record = Record {
            date: Written::parse(date)?,
            status: self.status(),
            issued: issued.into_iter().find_map(|moment| instant(string(moment))),
            linking: if kind(resource) == "DiagnosticReport" {
                Linking::Versioned
            } else {
                Linking::Copy
            },
            ..self.named(location)
        };
        record.report.exam = filled(title);
        // The survey needs only the ids.
        if pass == Pass::Read && record.status != Status::Withdrawn {
            self.read_text(&mut record);
        }
        Ok(Item::Record(record))
    }

    fn named(&self, location: Location) -> Record {
        let (patient, authority) = self.patient().unzip();
        let id = filled(string(&self.value["id"]))
            .or_else(|| identifier(self.value, "ACSN", true).map(|found| found.0));
        let report = Report { id: id.unwrap_or_default(), patient, ..Report::default() };
        Record {
            linking: Linking::Versioned,
            names: self.names(&report.id),
            authority: authority.flatten().or(self.place.server().map(str::to_owned)),
            ..Record::new(location, report)
        }
    }

    /// What the reference to the patient tells, or the Patient itself if it came in the same bundle.
    pub fn details(&self) -> Vec<ExtraField> {
        let subject = list(&self.value["subject"]).first().unwrap_or(&Value::Null);
        let found = self.find(string(&subject["reference"])).unwrap_or_default();
        let patient = found.first().unwrap_or(&Value::Null);
        let words = |value: &Value, keys: &[&str]| {
            let parts = keys.iter().flat_map(|key| list(&value[key])).map(string);
            filled(string(&value["text"])).unwrap_or_else(|| parts.collect::<Vec<_>>().join(" "))
        };
        let name = filled(&words(&patient["name"][0], &["given", "family"]));
        let phone = list(&patient["telecom"]).iter().find(|contact| contact["system"] == "phone");
        let fields = [
            ("Name", name.unwrap_or_else(|| string(&subject["display"]).to_owned())),
            ("Date of birth", string(&patient["birthDate"]).to_owned()),
            ("Address", words(&patient["address"][0], &["line", "city", "postalCode"])),
            ("Phone", phone.map_or("", |phone| string(&phone["value"])).to_owned()),
        ];
        ExtraField::all(fields.into_iter())
    }

    pub fn trace(&self, location: Location) -> Option<Record> {
        matches!(kind(self.value), "DiagnosticReport" | "DocumentReference" | "Composition")
            .then(|| self.named(location).into_trace())
    }

    /// The documents that it replaces or appends to, each with which of those it does.
    fn parents(&self) -> impl Iterator<Item = (Status, &str)> {
        list(&self.value["relatesTo"]).iter().filter_map(|relation| {
            let code = ["code", "type"]
                .iter()
                .flat_map(|key| relation[key].as_str().into_iter().chain(codes(&relation[key])))
                .next();
            let status = match code? {
                "replaces" => Status::Corrected,
                "appends" => Status::Addendum,
                _ => return None,
            };
            let mut targets = ["target", "targetReference", "resourceReference"].iter();
            let target = targets.find_map(|key| relation[key]["reference"].as_str())?;
            Some((status, Reference::new(target).name.rsplit('/').next()?))
        })
    }

    fn status(&self) -> Status {
        let [own, of_document] =
            ["status", "docStatus"].map(|key| Status::from_words(string(&self.value[key])));
        let related = self.parents().map(|parent| parent.0).max();
        match own {
            _ if of_document == Status::Withdrawn => of_document,
            Status::Final => related.unwrap_or(of_document),
            _ => own,
        }
    }

    fn names(&self, id: &str) -> Vec<ReportName> {
        let documents = [id].into_iter().chain(self.parents().take(8).map(|parent| parent.1));
        let accession =
            identifier(self.value, "ACSN", false).and_then(|found| ReportName::accession(&found.0));
        documents.filter_map(ReportName::unique).chain(accession).collect()
    }

    /// The id in `Patient/00417`, which is the same in every export from one server. Other references
    /// mean nothing outside their own export.
    fn patient(&self) -> Option<(String, Option<String>)> {
        let subject = list(&self.value["subject"]).first()?;
        let written = string(&subject["reference"]);
        let found = || self.find(written)?.into_iter().next();
        (patient_at(written))
            .or_else(|| value_and_system(&subject["identifier"]))
            .or_else(|| found().and_then(|found| identifier(&found, "MR", true)))
            .or_else(|| {
                Some((filled(string(&found()?["id"])).filter(|_| !written.starts_with('#'))?, None))
            })
            .or_else(|| {
                Some((
                    filled(written.trim_start_matches("urn:uuid:"))
                        .filter(|_| !written.starts_with('#'))?,
                    None,
                ))
            })
    }

    /// For a Patient, each id that its links retire, with the one that takes its place.
    pub fn merges(&self) -> Vec<(PatientId, PatientId)> {
        let links = if kind(self.value) == "Patient" { list(&self.value["link"]) } else { &[] };
        let merge = |link: &Value| {
            let own = PatientId::new(string(&self.value["id"]), self.place.server())?;
            let (number, server) = patient_at(string(&link["other"]["reference"]))?;
            let other = PatientId::new(&number, server.as_deref().or(self.place.server()))?;
            match string(&link["type"]) {
                "replaced-by" => Some((own, other)),
                "replaces" => Some((other, own)),
                _ => None,
            }
        };
        links.iter().filter_map(merge).collect()
    }
}

/// The id and any server in a reference to a Patient.
fn patient_at(written: &str) -> Option<(String, Option<String>)> {
    let reference = Reference::new(written);
    Some((filled(reference.name.strip_prefix("Patient/")?)?, reference.server.map(str::to_owned)))
}

fn value_and_system(identifier: &Value) -> Option<(String, Option<String>)> {
    let authority = [&identifier["system"], &identifier["assigner"]["display"]]
        .into_iter()
        .find_map(|name| filled(string(name)));
    Some((filled(string(&identifier["value"]))?, authority))
}

/// A resource's identifier of this type or, with `or_first`, else its first.
fn identifier(resource: &Value, kind: &str, or_first: bool) -> Option<(String, Option<String>)> {
    let all = list(&resource["identifier"]);
    let typed = all.iter().find(|found| codes(&found["type"]).any(|code| code == kind));
    value_and_system(typed.or(all.first().filter(|_| or_first))?)
}
