//! Where a record stands in its report's history.

use serde::{Deserialize, Serialize};

/// What a record says about its report's history, in the order in which versions come.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    /// It says that another version has taken its place.
    Superseded,
    Preliminary,
    #[default]
    Final,
    Corrected,
    Addendum,
    Withdrawn,
}

/// How each status is written: whole as a letter of HL7's table 0123, or as the start of a word.
/// D and W are not taken as withdrawn, since tables also use them for "draft" and "waiting".
const WORDS: [(Status, &str, &str); 5] = [
    (Status::Withdrawn, "x", "enteredinerror inerror cancel deleted void withdrawn retracted"),
    (Status::Addendum, "a b", "addend append"),
    (Status::Corrected, "c m", "correct amend modified edited revised"),
    (
        Status::Preliminary,
        "p r d i s o",
        "prelim partial registered draft provisional interim unverified",
    ),
    (Status::Superseded, "", "superseded obsolete deprecated"),
];

impl Status {
    /// Reads FHIR's codes and the words that tables use. An unknown word must not lose a report, so
    /// it is final.
    pub fn from_words(words: &str) -> Self {
        let mut letters = words.to_ascii_lowercase();
        letters.retain(|c| c.is_ascii_alphabetic());
        let fits = |(_, codes, starts): &&(Self, &str, &str)| {
            codes.split_whitespace().any(|code| letters == code)
                || starts.split(' ').any(|start| letters.starts_with(start))
        };
        WORDS.iter().find(fits).map_or(Self::Final, |found| found.0)
    }
}
