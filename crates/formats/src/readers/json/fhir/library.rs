//! The resources that reports refer to, from every Bundle and file that is read.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::{codes, kind, list, string};
use crate::date::instant;
use crate::limits::RESOURCE_BYTES;
use crate::record::key;

/// The most resources of one name, outside the reader's own Bundle, that are compared.
const NAMESAKES: usize = 64;

/// Where a resource stands, which gives its references their meaning.
#[derive(Clone, Default)]
pub(super) struct Place {
    /// A hash of its Bundle; 0 outside any.
    bundle: u64,
    full_url: String,
}

impl Place {
    pub fn in_bundle(bundle: u64, entry: &Value) -> Self {
        Self { bundle, full_url: string(&entry["fullUrl"]).to_owned() }
    }

    pub fn server(&self) -> Option<&str> {
        Reference::new(&self.full_url).server
    }
}

/// A reference, such as `https://example.org/fhir/Observation/1/_history/2`, taken apart.
pub(super) struct Reference<'a> {
    pub server: Option<&'a str>,
    /// The type and the id, or a whole URN.
    pub name: &'a str,
    version: Option<&'a str>,
}

impl<'a> Reference<'a> {
    pub fn new(written: &'a str) -> Self {
        let (path, version) = written
            .split_once("/_history/")
            .map_or((written, None), |(path, version)| (path, Some(version)));
        match path.rmatch_indices('/').nth(1) {
            Some((at, _)) => Self {
                server: Some(&path[..at]).filter(|server| server.contains("://")),
                name: &path[at + 1..],
                version,
            },
            None => Self { server: None, name: path, version },
        }
    }
}

struct Kept {
    server: Option<String>,
    version: String,
    updated: Option<i64>,
    subject: String,
    json: String,
}

/// The survey fills it, and the reading looks references up in it.
#[derive(Default)]
pub(crate) struct Library {
    /// By name, and then by Bundle.
    kept: BTreeMap<(String, u64), Vec<Kept>>,
    bytes: usize,
    /// The hashed names of laboratory results and vital signs, which are most of a bulk export.
    passed_over: FxHashSet<u64>,
    /// The hashed names of the Compositions that are a DiagnosticReport's text.
    claimed: FxHashSet<u64>,
}

/// A resource's references to its Composition: R5's own, or an extension in R4.
pub(super) fn compositions(report: &Value) -> impl Iterator<Item = &Value> {
    let extensions = list(&report["extension"]).iter();
    let linked = extensions
        .filter(|extension| string(&extension["url"]).to_ascii_lowercase().contains("composition"));
    list(&report["composition"]).iter().chain(linked.map(|extension| &extension["valueReference"]))
}

fn names(resource: &Value, place: &Place) -> impl Iterator<Item = String> {
    let own = resource["id"].as_str().map(|id| format!("{}/{id}", kind(resource)));
    let in_bundle = Some(Reference::new(&place.full_url).name)
        .filter(|name| !name.is_empty() && Some(*name) != own.as_deref());
    in_bundle.map(str::to_owned).into_iter().chain(own)
}

impl Library {
    pub(super) fn add(&mut self, resource: &Value, place: &Place) {
        match kind(resource) {
            "DiagnosticReport" => {
                let targets = compositions(resource)
                    .map(|link| Reference::new(string(&link["reference"])).name);
                return self.claimed.extend(targets.map(key));
            }
            "Observation"
                if codes(&resource["category"])
                    .any(|code| matches!(code, "laboratory" | "vital-signs")) =>
            {
                return self.passed_over.extend(names(resource, place).map(|name| key(&*name)));
            }
            "Observation" | "Binary" | "Composition" => {}
            "Patient" if place.bundle != 0 => {}
            _ => return,
        }
        let json = resource.to_string();
        for name in names(resource, place) {
            let same = self.kept.entry((name, place.bundle)).or_default();
            if self.bytes < RESOURCE_BYTES
                && same.len() < NAMESAKES
                && same
                    .iter()
                    .all(|kept| kept.json != json || kept.server.as_deref() != place.server())
            {
                self.bytes += json.len() + size_of::<Kept>();
                same.reserve_exact(1);
                same.push(Kept {
                    server: place.server().map(str::to_owned),
                    version: string(&resource["meta"]["versionId"]).to_owned(),
                    updated: instant(string(&resource["meta"]["lastUpdated"])),
                    subject: subject(resource).to_owned(),
                    json: json.clone(),
                });
            }
        }
    }

    pub(super) fn is_claimed(&self, resource: &Value, place: &Place) -> bool {
        names(resource, place).any(|name| self.claimed.contains(&key(&*name)))
    }

    /// What a reference in `report` means: usually one resource, or several where nothing tells
    /// which is meant. `None` if it is not in the files.
    pub(super) fn find(&self, written: &str, report: &Value, place: &Place) -> Option<Vec<Value>> {
        if let Some(id) = written.strip_prefix('#') {
            let found = list(&report["contained"]).iter().find(|inner| inner["id"] == id);
            return found.map(|found| vec![found.clone()]);
        }
        let reference = Reference::new(written);
        let (server, name) = (reference.server.or(place.server()), reference.name.to_owned());
        let is_served =
            |kept: &&Kept| server.zip(kept.server.as_deref()).is_none_or(|(a, b)| a == b);
        let own = self.kept.get(&(name.clone(), place.bundle)).filter(|_| place.bundle != 0);
        let mut found: Vec<&Kept> = own.into_iter().flatten().filter(is_served).collect();
        if found.is_empty() {
            // Another export may use the same name for another patient's.
            let is_theirs = |kept: &&Kept| {
                kept.subject.is_empty()
                    || subject(report).is_empty()
                    || kept.subject == subject(report)
            };
            let all =
                self.kept.range((name.clone(), 0)..=(name, u64::MAX)).flat_map(|(_, kept)| kept);
            found.extend(all.take(NAMESAKES).filter(is_served).filter(is_theirs));
        }
        if let Some(version) = reference.version {
            found.retain(|kept| kept.version.is_empty() || kept.version == version);
        }
        let age = |kept: &Kept| (kept.version.parse::<u64>().ok(), kept.updated);
        let latest = found.iter().map(|kept| age(kept)).max();
        found.retain(|kept| Some(age(kept)) == latest || age(kept) == (None, None));
        found.sort_by_key(|kept| &kept.json);
        found.dedup_by_key(|kept| &kept.json);
        let resources: Vec<Value> =
            found.iter().filter_map(|kept| serde_json::from_str(&kept.json).ok()).collect();
        (!resources.is_empty() || self.passed_over.contains(&key(reference.name)))
            .then_some(resources)
    }
}

fn subject(resource: &Value) -> &str {
    list(&resource["subject"])
        .first()
        .map_or("", |subject| Reference::new(string(&subject["reference"])).name)
}
