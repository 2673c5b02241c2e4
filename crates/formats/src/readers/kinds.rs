//! What the codes of HL7 and FHIR say a result, a document or an observation is.

use crate::ColumnRole;
use crate::prose;
use crate::table::{Name, recognise, words};

/// The diagnostic services of HL7's table 0074, and DICOM's modalities, that make images.
const IMAGING_CODES: &str = "RAD CT NMR NMS RUS RX XRC CUS OUS VUS CTH DI MR US XR MG NM IMG \
    18748-4 18726-0 68604-8 11528-7 LP29684-5 394914008";

/// Those of table 0074 that are laboratories, and LOINC's and SNOMED's codes for them.
const LABORATORY_CODES: &str = "LAB BG BLB CG CH CP GE HM IMM MB MCB MYC OSL SP SR TX VR PAT URN \
    11502-2 11526-1 60568-3 LP29693-6 LP7839-6 108252007";

/// LOINC's codes for other clinical documents.
const DOCUMENT_CODES: &str =
    "11506-3 18842-5 34117-2 11488-4 11504-8 34133-9 34111-5 57133-1 60591-5";

/// The starts of the words that name imaging, laboratories, and other results and documents.
const IMAGING_WORDS: &str = "radiol imaging";
const LABORATORY_WORDS: &str =
    "laborator patholog histolog histopath cytolog microbiolog haematolog hematolog";
const OTHER_WORDS: &str =
    "chemistry culture discharge progress nursing operative consult admission referral";

/// The OBX-3 codes of sections: HL7's own suffixes, and LOINC.
const SECTIONS: [(ColumnRole, &str); 7] = [
    (ColumnRole::Impression, "IMP 19005-8 55110-1"),
    (ColumnRole::Addendum, "ADT 55107-7"),
    (ColumnRole::Recommendation, "REC 18783-1"),
    (ColumnRole::Findings, "18782-3 59776-5"),
    (ColumnRole::Indication, "18785-6 11329-0 55752-0 55115-0 59768-2 HX"),
    (ColumnRole::Technique, "TCM 55111-9"),
    (ColumnRole::Comparison, "18834-2 55114-3"),
];

fn is_among(code: &str, codes: &str) -> bool {
    codes.split(' ').any(|known| known.eq_ignore_ascii_case(code))
}

fn has_word(text: &str, starts: &str) -> bool {
    words(text).iter().any(|word| starts.split(' ').any(|start| word.starts_with(start)))
}

/// Whether the codes and words for a record's service or type mark it as other than imaging, and
/// neither they nor its `title` name any imaging. A record in doubt is read.
pub(super) fn is_not_imaging(kinds: &[&str], title: &str) -> bool {
    let is = |codes: &str, starts: &str| {
        kinds.iter().any(|kind| is_among(kind, codes) || has_word(kind, starts))
    };
    (is(LABORATORY_CODES, LABORATORY_WORDS) || is(DOCUMENT_CODES, OTHER_WORDS))
        && !is(IMAGING_CODES, IMAGING_WORDS)
        && !names_imaging(title)
}

pub(super) fn names_imaging(title: &str) -> bool {
    // Their pathology is named for how the tissue was taken.
    prose::study(title).modality.is_some() && !has_word(title, LABORATORY_WORDS)
}

/// The section that an observation's codes and names make it.
pub(super) fn section<'a>(codes: impl Iterator<Item = &'a str>) -> ColumnRole {
    let named = |code: &str| {
        let coded = SECTIONS.iter().find(|(_, codes)| is_among(code, codes)).map(|found| found.0);
        coded
            .or_else(|| recognise(&Name::new(code)).map(|found| found.0))
            .filter(|&role| role > ColumnRole::Text)
            .or_else(|| by_words(code))
    };
    codes.filter(|code| !code.is_empty()).find_map(named).unwrap_or(ColumnRole::Text)
}

/// A name of two sections, such as "History and findings", is the one that is screened.
fn by_words(name: &str) -> Option<ColumnRole> {
    let words = words(name);
    let has = |starts: &str| {
        starts.split(' ').any(|start| words.iter().any(|word| word.starts_with(start)))
    };
    Some(if has("addend") {
        ColumnRole::Addendum
    } else if has("finding report result narrative") {
        return None;
    } else if has("impression conclusion") {
        ColumnRole::Impression
    } else if has("history indication reason") {
        ColumnRole::Indication
    } else {
        return None;
    })
}
