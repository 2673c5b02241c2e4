//! The usual names of columns.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::ColumnRole;

const NUMBER: &str = " id number num no nbr nr identifier";
const WHEN: &str = "date datetime dt dttm dtm dateandtime timestamp";
const PROSE: &str = " s text txt body content section";

/// Each name is a stem followed by an ending. A leading space allows no ending.
/// Where several columns claim one role, the name that comes first here wins.
const NAMES: &[(ColumnRole, &str, &str)] = &[
    (ColumnRole::Id, "accession acc accn", NUMBER),
    (ColumnRole::Id, "id", ""),
    (
        ColumnRole::Id,
        "report exam examination study note document doc result orderproc order event case record",
        ID,
    ),
    (ColumnRole::Id, "studyinstanceuid studyuid uid uuid", ""),
    (
        ColumnRole::Patient,
        "mrn patientidmrn patientmrn patmrn ptmrn medicalrecord medrec urn ur unitrecord nhs chi nhi",
        NUMBER,
    ),
    (ColumnRole::Patient, "patient pat pt subject person hospital", ID),
    (ColumnRole::Patient, "patient pid empi subject", ""),
    (
        ColumnRole::Date,
        "exam examination study scan procedure proc performed service event acquisition observation",
        WHEN,
    ),
    (ColumnRole::Date, "dateof date", "exam examination study scan procedure service performed"),
    (ColumnRole::Date, "date datetime dos performed", ""),
    (
        ColumnRole::Date,
        "completed completion endexam effective chart note report reported result signed final",
        WHEN,
    ),
    (ColumnRole::Date, "dateof date", "report reported"),
    (
        ColumnRole::Date,
        "finalized finalised verified authorised dictated visit encounter order ordered",
        WHEN,
    ),
    // Last, because it often holds only the time of day.
    (ColumnRole::Date, "chart exam study report result", "time"),
    (
        ColumnRole::Exam,
        "exam examination study procedure proc test scan order",
        "description desc name type title",
    ),
    (ColumnRole::Exam, "exam examination study procedure modality", ""),
    (
        ColumnRole::Line,
        "line linenumber lineno linenum linenbr lineseq noteline textline reportline",
        "",
    ),
    (ColumnRole::Status, "report result", "status"),
    (ColumnRole::Status, "status", ""),
    (ColumnRole::Label, "label", ""),
    (
        ColumnRole::Text,
        "text report rpt narrative fullreport finalreport reportnarrative resultnarrative dictation",
        PROSE,
    ),
    (ColumnRole::Text, "result note document doc full free raw exam", "text txt body content"),
    (ColumnRole::Text, "body content transcription", ""),
    (
        ColumnRole::Indication,
        "indication clinicalindication history clinicalhistory reasonforexam reasonforstudy",
        PROSE,
    ),
    (ColumnRole::Indication, "clinical", "details notes information info question"),
    (ColumnRole::Technique, "technique", PROSE),
    (ColumnRole::Comparison, "comparison", PROSE),
    (ColumnRole::Findings, "finding findings reportfindings", PROSE),
    (ColumnRole::Impression, "impression reportimpression conclusion opinion", PROSE),
    (ColumnRole::Recommendation, "recommendation", PROSE),
    (ColumnRole::Addendum, "addendum addenda", PROSE),
    // Prose that is known not to be the report.
    (ColumnRole::Ignore, "comment reviewercomment reviewnote reviewernote remark address", PROSE),
];

/// Every name of [`NAMES`], spelt out, with its role and rank.
static KNOWN: LazyLock<FxHashMap<String, (ColumnRole, usize)>> = LazyLock::new(|| {
    let mut known = FxHashMap::default();
    for (rank, &(role, stems, endings)) in NAMES.iter().enumerate() {
        for (stem, ending) in
            stems.split(' ').flat_map(|stem| endings.split(' ').map(move |ending| (stem, ending)))
        {
            known.entry([stem, ending].concat()).or_insert((role, rank));
        }
    }
    known
});

/// Words that follow a name and do not change its meaning, as in `Exam date (DD/MM/YYYY)`.
const REMARKS: [&str; 8] =
    ["ddmmyyyy", "mmddyyyy", "yyyymmdd", "ddmmyy", "mmddyy", "utc", "local", "deidentified"];

/// [`NUMBER`] without the empty ending.
const ID: &str = NUMBER.trim_ascii_start();

/// A column's name with only its letters and digits, in lower case, so that `Exam Date` is
/// `EXAM_DATE`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Name(String);

impl Name {
    pub fn new(written: &str) -> Self {
        let mut name = written.to_lowercase().replace('#', "no");
        name.retain(char::is_alphanumeric);
        Self(name)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// The role that a name suggests, and its rank among the names for that role: lower is surer.
pub(crate) fn recognise(name: &Name) -> Option<(ColumnRole, usize)> {
    let name = name.as_str();
    let bare = ["radiology", "imaging", "rad"]
        .iter()
        .find_map(|prefix| name.strip_prefix(prefix))
        .unwrap_or(name);
    let bare = REMARKS
        .iter()
        .find_map(|remark| bare.strip_suffix(remark))
        .filter(|rest| !rest.is_empty())
        .unwrap_or(bare);
    // Long texts are split over Text1, Text2 and so on.
    let unnumbered = bare.trim_end_matches(|c: char| c.is_ascii_digit());
    KNOWN.get(bare).or_else(|| KNOWN.get(unnumbered).filter(|(role, _)| role.is_prose())).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_names_are_known_and_look_alikes_are_not() {
        let cases = [
            (Some(ColumnRole::Id), "Accession #|ACCESSION_NUM|AccessionNumber|note_id|Report No."),
            (
                Some(ColumnRole::Patient),
                "MRN|PAT_MRN_ID|Patient ID|subject_id|NHS Number|UR No|Hospital number",
            ),
            (
                Some(ColumnRole::Date),
                "Exam Date|StudyDate|charttime|Date of study|RESULT_DATE|Exam date/time|Date (DD/MM/YYYY)",
            ),
            (Some(ColumnRole::Exam), "Study Description|PROC_NAME|Examination"),
            (Some(ColumnRole::Text), "Report Text|NARRATIVE|Radiology Report|NOTE_TEXT|text_2"),
            (Some(ColumnRole::Impression), "Impression|CONCLUSIONS|impression_text"),
            (
                None,
                "Patient Name|Date of birth|DOB|Radiologist|Hospital|Order|Reported by|Diagnosis code|",
            ),
        ];
        for (role, names) in cases {
            for name in names.split('|') {
                assert_eq!(recognise(&Name::new(name)).map(|(role, _)| role), role, "{name}");
            }
        }
    }
}
