//! What the words of a column's name suggest, where the name is not one of the usual ones.

use super::ColumnRole;

/// Words that mark a column as being about something other than this study.
const ELSEWHERE: &str =
    "birth dob death prior previous next due admit admission discharge export print label";

const WHEN: &str = "date datetime dt dttm dtm timestamp time ts";

/// Kinds of date, each with the starts of its words. The first that fits counts.
const DATES: [(When, &str); 3] = [
    (When::Asked, "order request sched appoint book refer"),
    (
        When::Reported,
        "report result sign final verif authori approv updat modif edit amend addend issu dictat note chart",
    ),
    (
        When::Performed,
        "exam stud scan proc perform complet acqui servic imag observ event effective dos",
    ),
];

/// Last words that mark a column as a detail about the report, and no part of its text.
const DETAILS: &str = "id no number num code by name author status flag count type length url link \
    path file provider physician radiologist doctor clinician referrer consultant location \
    department ward site facility hospital address insurance priority class protocol title";

/// Words that mark a column as the request, or as an answer about the report, wherever they stand.
const BESIDE_REPORT: &str = "icd cpt reason history indication has is";

/// The starts of the words that name a section.
const SECTIONS: [(ColumnRole, &str); 4] = [
    (ColumnRole::Addendum, "addend amend correction"),
    (ColumnRole::Recommendation, "recommend"),
    (ColumnRole::Impression, "impression conclusion"),
    (ColumnRole::Findings, "finding"),
];

const TEXT: &str = "report narrative interpretation dictation sections";

/// Words that may stand beside those of [`TEXT`].
const BESIDE_TEXT: &str = "text txt body content full final plain html rtf radiology imaging rad part continued cont result";

/// What a date is the date of, the best for a study's first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum When {
    Performed,
    Unnamed,
    Reported,
    Asked,
}

/// A name's words in lower case, split also where a capital follows a small letter.
pub(crate) fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut after_small) = (String::new(), false);
    for c in name.chars().take(200) {
        if !c.is_alphabetic() || after_small && c.is_uppercase() {
            spaced.push(' ');
        }
        spaced.extend(c.to_lowercase().filter(|c| c.is_alphabetic()));
        after_small = c.is_lowercase();
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// What a column of dates holds. Its name may have no spaces.
pub(super) fn when(name: &str) -> When {
    let words = words(name);
    let begins = |word: &String, start: &str| {
        let mut rests = ["", "dateof", "date", "end", "radiology"]
            .into_iter()
            .filter_map(|lead| word.strip_prefix(lead));
        rests.any(|rest| rest.starts_with(start))
    };
    let fits = |(_, starts): &&(When, &str)| {
        starts.split(' ').any(|start| words.iter().any(|word| begins(word, start)))
    };
    DATES.iter().find(fits).map_or(When::Unnamed, |found| found.0)
}

/// The role that a name suggests; [`ColumnRole::Ignore`] if it is known not to be the report.
pub(crate) fn guess(name: &str) -> Option<ColumnRole> {
    let words = words(name);
    let has = |list: &str| words.iter().any(|word| is_among(word, list));
    let begins = |starts: &str| {
        starts.split(' ').any(|start| words.iter().any(|word| word.starts_with(start)))
    };
    let is_moment = words.len() > 1 && words.last().is_some_and(|last| is_among(last, "on at"));
    Some(if has(ELSEWHERE) {
        ColumnRole::Ignore
    } else if has(WHEN)
        || is_moment
        || matches!(&words[..], [.., last] if is_among(last, "issued updated modified signed"))
    {
        let has_day = words.iter().any(|word| word != "time" && is_among(word, WHEN)) || is_moment;
        match when(name) {
            _ if has("by status flag") => ColumnRole::Ignore,
            When::Reported => ColumnRole::Issued,
            When::Performed if has_day => ColumnRole::Date,
            _ => ColumnRole::Ignore,
        }
    } else if has("authority issuer") && has("assigning issuer mrn patient") {
        ColumnRole::Authority
    } else if has("mrn") && !has("type status old former") {
        ColumnRole::Patient
    } else if has("accession") && !has("type status count") {
        ColumnRole::Id
    } else if words.last().is_some_and(|last| is_among(last, DETAILS))
        || has(BESIDE_REPORT) && !begins("finding")
        || has("description desc") && words.len() > 1 && !begins("report result find lesion observ")
    {
        ColumnRole::Ignore
    } else if let Some(&(role, _)) = SECTIONS.iter().find(|(_, starts)| begins(starts)) {
        role
    } else if has(TEXT)
        && words.iter().all(|word| is_among(word, TEXT) || is_among(word, BESIDE_TEXT))
    {
        ColumnRole::Text
    } else {
        return None;
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_read_by_its_words() {
        use ColumnRole::*;
        for (role, names) in [
            (Some(Addendum), "Report Addendum|ADDENDUM_2_TXT|latestAmendment"),
            (Some(Findings), "Incidental findings|Radiologist findings"),
            (Some(Text), "Final Report Text|Report (continued)"),
            (Some(Date), "Exam Completed Date|scanPerformedAt|BEGIN_EXAM_DTTM"),
            (Some(Issued), "Report Finalized Date|Addendum date|updated_at|Last modified"),
            (Some(Authority), "Assigning authority|IssuerOfPatientID"),
            (
                Some(Ignore),
                "Addendum By|Has addendum|Prior report|Scheduled date|Date of birth|Patient name",
            ),
            (None, "Notes|Description|Radiologist comments|Diagnosis|Rad Obs|Report summary"),
        ] {
            names.split('|').for_each(|name| assert_eq!(guess(name), role, "{name}"));
        }
    }
}
