//! Which ids identify a patient or a report, and which spellings are the same id.

mod patients;

use serde::{Deserialize, Serialize};

pub(crate) use self::patients::Patients;

/// What exports write in place of a missing id, besides zeros, nines and dashes.
const PLACEHOLDERS: &str = "null none na nan nil unknown unk anonymous anon redacted missing \
    notavailable notapplicable notknown notrecorded notprovided pending tba tbc tbd undefined value ref";

/// A patient's id, with who gave it out. One number from two authorities is two people.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct PatientId {
    /// The id, as written.
    pub number: String,
    /// HL7's assigning authority, or FHIR's server or system, in capitals if it is a plain name.
    pub authority: Option<String>,
}

impl PatientId {
    /// `None` for an id that would join strangers.
    pub fn new(written: &str, authority: Option<&str>) -> Option<Self> {
        let spelt = |name: &str| match name.split_once("://") {
            Some((_, address)) => address.trim_end_matches('/').to_owned(),
            None => name.to_uppercase(),
        };
        let authority = authority.map(str::trim).filter(|name| !name.is_empty()).map(spelt);
        Some(Self { number: usable(written)?.to_owned(), authority })
    }

    /// What is left of the number when a spreadsheet has dropped its leading zeros.
    pub(crate) fn stem(&self) -> &str {
        stem(&self.number)
    }
}

/// An id by which the records of one report know each other.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct ReportName {
    pub id: String,
    /// Whether it belongs to one document. An accession number can cover several studies.
    pub is_unique: bool,
}

impl ReportName {
    pub fn accession(written: &str) -> Option<Self> {
        // Rows are often counted from 0.
        let id = if written == "0" { written } else { stem(usable(written)?) };
        Some(Self { id: id.to_uppercase(), is_unique: false })
    }

    pub fn unique(written: &str) -> Option<Self> {
        let id = Some(written.trim()).filter(|id| !id.is_empty())?;
        Some(Self { id: id.to_owned(), is_unique: true })
    }
}

fn is_number(id: &str) -> bool {
    !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_digit())
}

fn stem(id: &str) -> &str {
    if is_number(id) { id.trim_start_matches('0') } else { id }
}

/// An id without the ".0" of a data frame, unless it stands for none or was rounded.
fn usable(written: &str) -> Option<&str> {
    let id = written.trim();
    let id = id.strip_suffix(".0").filter(|whole| is_number(whole)).unwrap_or(id);
    Some(id).filter(|id| !is_placeholder(id) && !is_rounded(id))
}

fn is_placeholder(id: &str) -> bool {
    let signs = || id.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase());
    let repeats = |sign, least| signs().all(|c| c == sign) && signs().count() >= least;
    repeats('0', 0)
        || repeats('9', 7)
        || repeats('x', 3)
        || signs().all(char::is_alphabetic)
            && PLACEHOLDERS.split(' ').any(|word| signs().eq(word.chars()))
}

/// Whether a spreadsheet has made it `1.23457E+11`, or made that `123457000000` again.
pub(crate) fn is_rounded(id: &str) -> bool {
    match id.split_once(['E', 'e']) {
        Some((digits, power)) => {
            let (whole, fraction) = digits.split_once(['.', ',']).unwrap_or((digits, "0"));
            let is_marked = power.starts_with('+') || whole != digits;
            is_marked
                && whole.len() == 1
                && [whole, fraction, power.trim_start_matches('+')].into_iter().all(is_number)
        }
        None => id.len() >= 12 && is_number(id) && id[6..].bytes().all(|byte| byte == b'0'),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_identifies_nobody_is_no_id() {
        for id in [
            "",
            "-",
            "N/A",
            "#N/A",
            "#VALUE!",
            "Not known",
            "000",
            "999 999 9999",
            "XXXX",
            "1.23457E+11",
            "1,23E+11",
            "1e+05",
            "123457000000",
        ] {
            assert_eq!(usable(id), None, "{id}");
        }
        for id in ["0010", "NA0", "Nan-7", "1E5", "12E45", "999", "E1234", "123456789012"] {
            assert_eq!(usable(id), Some(id));
        }
        assert_eq!(usable("417.0"), Some("417"));
    }
}
