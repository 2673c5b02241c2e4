//! What the files' other columns say of a patient.

use radsift_formats::ExtraField;

use crate::Worklist;
use crate::worklist::Patient;

/// How many of a patient's latest reports are looked at.
const REPORTS_READ: usize = 20;

/// The names of columns, in lower case with only their letters, and without a leading "patient".
const WHOLE_NAME: [&str; 3] = ["name", "fullname", "patient"];
const GIVEN_NAME: [&str; 4] = ["firstname", "givenname", "forename", "forenames"];
const FAMILY_NAME: [&str; 3] = ["lastname", "familyname", "surname"];
/// Words in the name of a column that is about the person, and so may have changed since a report.
const PERSONAL: [&str; 8] =
    ["name", "phone", "mobile", "tel", "mail", "address", "postcode", "zip"];

fn plain(column: &str) -> String {
    let letters = column.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
    let mut rest =
        ["patients", "patient", "pat", "pt"].iter().filter_map(|lead| letters.strip_prefix(lead));
    let is_name =
        |rest: &&str| [&WHOLE_NAME[..], &GIVEN_NAME, &FAMILY_NAME].concat().contains(rest);
    rest.find(is_name).map_or(letters.clone(), str::to_owned)
}

impl Worklist {
    /// Each column as the `own` report has it, or else the patient's latest that has it. For a name,
    /// a telephone or an address, the latest holds.
    pub(crate) fn details_of(&self, patient: &Patient, own: Option<usize>) -> Vec<ExtraField> {
        let mut details = own.map(|at| self.cases[at].report.details.clone()).unwrap_or_default();
        let cases = self.cases_of(patient);
        for case in &cases[cases.len().saturating_sub(REPORTS_READ)..] {
            for detail in &case.report.details {
                let is_personal = || PERSONAL.iter().any(|word| plain(&detail.name).contains(word));
                match details.iter_mut().find(|known| known.name == detail.name) {
                    Some(known) if own.is_none() || is_personal() && case.report.date.is_some() => {
                        known.value.clone_from(&detail.value);
                    }
                    Some(_) => {}
                    None => details.push(detail.clone()),
                }
            }
        }
        details
    }

    pub(crate) fn name_of(&self, patient: &Patient) -> Option<String> {
        self.cases_of(patient).iter().rev().take(REPORTS_READ).find_map(|case| {
            let details = &case.report.details;
            let columns: Vec<_> = details.iter().map(|detail| plain(&detail.name)).collect();
            let value = |names: &[&str]| {
                Some(&*details[columns.iter().position(|column| names.contains(&&**column))?].value)
            };
            let parts = value(&FAMILY_NAME).map(|family| match value(&GIVEN_NAME) {
                Some(given) => format!("{given} {family}"),
                None => family.to_owned(),
            });
            value(&WHOLE_NAME).map(str::to_owned).or(parts)
        })
    }
}
