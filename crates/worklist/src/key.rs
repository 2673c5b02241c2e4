//! The key under which a review is stored. It names a report only to someone who has that report.

use borsh::{BorshDeserialize, BorshSerialize};
use radsift_formats::{Alias, Date, Report};
use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

use crate::case::Case;

pub(crate) type Key = u128;

/// All those of one report.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(crate) struct Keys {
    /// It has the patient's id as the report writes it, which no other file changes.
    pub own: Key,
    /// One for each of the report's aliases.
    pub aliases: Vec<Key>,
}

impl Keys {
    pub fn of(salt: &str, report: &Report) -> Self {
        let patient = report.patient_id.as_ref().map(|id| &*id.number);
        let of_alias = |alias: &Alias| {
            hash(salt, &alias.id, alias.patient.as_deref(), alias.date, &alias.text)
        };
        Self {
            own: hash(salt, &report.id, patient, report.date, &report.text),
            aliases: report.aliases.iter().map(of_alias).collect(),
        }
    }
}

/// Where reports differ only in who gave out the patient's id, all but the first authority's get
/// keys that include it, so that one person's review is not stored as another's.
pub(crate) fn keep_apart(salt: &str, cases: &mut [Case]) {
    let authority = |case: &Case| case.report.patient_id.as_ref()?.authority.clone();
    let mut firsts = FxHashMap::default();
    for case in &*cases {
        let own = authority(case);
        let first = firsts.entry(case.key).or_insert_with(|| own.clone());
        *first = own.min(first.take());
    }
    for case in cases {
        let own = authority(case);
        if own != firsts[&case.key] {
            case.key = hash(salt, &format!("{:032x}", case.key), own.as_deref(), None, "");
            case.is_new = true;
        }
    }
}

/// The first 128 bits of SHA-256 over the salt and the report's id, patient, date and text, each
/// preceded by its length in bytes as a little-endian u64. Stored reviews depend on this recipe.
fn hash(salt: &str, id: &str, patient: Option<&str>, date: Option<Date>, text: &str) -> Key {
    let date = date.map(|date| date.to_string()).unwrap_or_default();
    let mut hasher = Sha256::new();
    for field in [salt, id, patient.unwrap_or(""), &date, text] {
        hasher.update((field.len() as u64).to_le_bytes());
        hasher.update(field);
    }
    hasher.finalize()[..16].iter().fold(0, |key, &byte| key << 8 | Key::from(byte))
}

/// The name of one condition's record, such as `liver/3f9a…`.
pub(crate) fn record_name(condition: &str, key: Key) -> String {
    format!("{condition}/{key:032x}")
}

/// The inverse of [`record_name`].
pub(crate) fn parse_record_name(name: &str) -> Option<(&str, Key)> {
    let (condition, key) = name.rsplit_once('/')?;
    Some((condition, Key::from_str_radix(key, 16).ok()?))
}

/// Tells one version of a report from another in a saved list, which depends on this recipe.
pub(crate) fn digest(text: &str) -> String {
    short(hash("", "", None, None, text))
}

/// Stands in a saved list for a report that it does not hold.
pub(crate) fn receipt(id: &str, patient: Option<&str>, date: Option<Date>) -> String {
    short(hash("", id, patient, date, ""))
}

fn short(key: Key) -> String {
    format!("{:016x}", key >> 64)
}

/// The name of the record that holds the choices for a table with these column names.
pub(crate) fn columns_record_name(salt: &str, names: &[String]) -> String {
    record_name("columns:", hash(salt, "", None, None, &names.join("\n")))
}
