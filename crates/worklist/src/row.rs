//! A listing's rows, as they stand now.

use std::ops::Range;

use radsift_formats::{Date, Note, Unread};
use radsift_model::Verdict;
use radsift_text::Study;
use serde::Serialize;

use crate::case::{Answer, Case};
use crate::listing::Item;
use crate::{ConditionStatus, FollowUp, Listing, Worklist};

/// What identifies a report.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Heading {
    /// Its position in the worklist.
    pub report: usize,
    /// Its id.
    pub id: String,
    /// The patient's id.
    pub patient: Option<String>,
    /// The day of the study.
    #[cfg_attr(feature = "typescript", tsify(type = "string | null"))]
    pub date: Option<Date>,
    /// The file's description of the study.
    pub exam: Option<String>,
    /// The study, as read from that description and the text.
    pub study: Study,
    /// What is known of where its text came from.
    pub notes: Vec<Note>,
    /// Its parts that could not be read.
    pub unread: Vec<Unread>,
}

/// One line of a list, or of a patient's timeline.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Row {
    /// The report; for a patient, the most urgent one.
    pub heading: Heading,
    /// The condition to look at first.
    pub condition: usize,
    /// One for each condition. For a patient it is that of the latest flag, or else of the latest assessment.
    pub statuses: Vec<ConditionStatus>,
    /// In a list of patients.
    pub counts: Option<Counts>,
    /// In a list of follow-ups.
    pub follow_up: Option<FollowUp>,
}

/// Some reports in figures.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Counts {
    /// The reports.
    pub reports: usize,
    /// Those that someone still has to look at.
    pub to_review: usize,
    /// The follow-ups that are due.
    pub due: usize,
    /// The date of the latest report.
    #[cfg_attr(feature = "typescript", tsify(type = "string | null"))]
    pub latest: Option<Date>,
}

impl Counts {
    pub(crate) fn of(cases: &[Case]) -> Self {
        let follow_ups =
            cases.iter().flat_map(|case| &case.answers).flat_map(|answer| &answer.follow_ups);
        Self {
            reports: cases.len(),
            to_review: cases
                .iter()
                .filter(|case| case.answers.iter().any(Answer::awaits_review))
                .count(),
            due: follow_ups.filter(|follow_up| follow_up.state.is_due()).count(),
            latest: cases.iter().filter_map(|case| case.report.date).max(),
        }
    }
}

impl Worklist {
    /// The rows of a listing that lie in `range`.
    pub fn rows(&self, listing: &Listing, range: Range<usize>) -> Vec<Row> {
        let row = |&Item { report, condition, step }: &Item| {
            let mut row = self.row(report, condition);
            // A review may have moved the step to another condition since it was listed.
            let mut follow_ups = row.statuses.iter().flat_map(|status| &status.follow_ups);
            row.follow_up = follow_ups.find(|own| Some(own.position) == step).cloned();
            if listing.by_patient {
                let cases = &self.cases[self.patients[self.cases[report].patient].clone()];
                row.counts = Some(Counts::of(cases));
                row.statuses =
                    (0..row.statuses.len()).filter_map(|at| latest_status(cases, at)).collect();
            }
            row
        };
        listing.items.iter().take(range.end).skip(range.start).map(row).collect()
    }

    pub(crate) fn row(&self, report: usize, condition: usize) -> Row {
        let Case { report: source, study, answers, .. } = &self.cases[report];
        let heading = Heading {
            report,
            id: source.id.clone(),
            patient: source.patient.clone(),
            date: source.date,
            exam: source.exam.clone(),
            study: study.clone(),
            notes: source.notes.clone(),
            unread: source.unread.clone(),
        };
        let statuses = answers.iter().map(Answer::status).collect();
        Row { heading, condition, statuses, counts: None, follow_up: None }
    }
}

/// A patient is flagged if any report is, whatever came later.
fn latest_status(cases: &[Case], condition: usize) -> Option<ConditionStatus> {
    let telling = |case: &&Case| {
        let answer = &case.answers[condition];
        (answer.flagged(), answer.verdict() != Verdict::NotAssessed, case.report.date)
    };
    cases.iter().max_by_key(telling).map(|case| case.answers[condition].status())
}
