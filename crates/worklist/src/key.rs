//! The key under which a review is stored. It names a report only to someone who has that report.

use radsift_formats::{Alias, Date, Report};
use sha2::{Digest, Sha256};

pub(crate) type Key = u128;

/// A report's own key. It has the patient's id as the report writes it, which no other file changes.
pub(crate) fn key(salt: &str, report: &Report) -> Key {
    let patient = report.patient_id.as_ref().map(|id| &*id.number);
    hash(salt, &report.id, patient, report.date, &report.text)
}

pub(crate) fn alias_key(salt: &str, alias: &Alias) -> Key {
    hash(salt, &alias.id, alias.patient.as_deref(), alias.date, &alias.text)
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
