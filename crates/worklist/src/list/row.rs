//! A listing's rows, as they stand now.

use std::ops::Range;

use radsift_formats::{Date, Note, Unread};
use radsift_model::Verdict;
use radsift_text::Study;
use serde::Serialize;

use super::listing::Item;
use crate::case::{Answer, Case};
use crate::follow_up::Entry;
use crate::worklist::Patient;
use crate::{ConditionStatus, Listing, Worklist};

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
    /// The patient's name, if the files have one.
    pub name: Option<String>,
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
    /// The entries that someone should act on today.
    pub due: usize,
    /// The date of the latest report that is not in the future.
    #[cfg_attr(feature = "typescript", tsify(type = "string | null"))]
    pub latest: Option<Date>,
}

impl Counts {
    pub(crate) fn of<'a>(
        cases: &[Case],
        entries: impl Iterator<Item = &'a Entry>,
        today: Date,
    ) -> Self {
        Self {
            reports: cases.len(),
            to_review: cases
                .iter()
                .filter(|case| case.answers.iter().any(Answer::awaits_review))
                .count(),
            due: entries.filter(|entry| entry.is_today).count(),
            latest: cases
                .iter()
                .filter_map(|case| case.report.date)
                .filter(|&date| date <= today)
                .max(),
        }
    }
}

impl Worklist {
    /// The rows of a listing that lie in `range`.
    pub fn rows(&self, listing: &Listing, range: Range<usize>) -> Vec<Row> {
        let row = |&Item { report, condition }: &Item| {
            let mut row = self.row(report, condition);
            if listing.by_patient {
                let Patient { cases, entries, .. } = &self.patients[self.cases[report].patient];
                row.counts =
                    Some(Counts::of(&self.cases[cases.clone()], entries.iter(), self.today));
                row.statuses = (0..row.statuses.len())
                    .map(|at| self.latest_status(cases.clone(), at))
                    .collect();
            }
            row
        };
        listing.items.iter().take(range.end).skip(range.start).map(row).collect()
    }

    pub(crate) fn heading(&self, report: usize) -> Heading {
        let Case { report: source, study, patient, .. } = &self.cases[report];
        Heading {
            report,
            id: source.id.clone(),
            patient: source.patient.clone(),
            name: self.name_of(&self.patients[*patient]),
            date: source.date,
            exam: source.exam.clone(),
            study: study.clone(),
            notes: source.notes.clone(),
            unread: source.unread.clone(),
        }
    }

    pub(crate) fn row(&self, report: usize, condition: usize) -> Row {
        let statuses = (0..self.conditions().len()).map(|at| self.status(report, at)).collect();
        Row { heading: self.heading(report), condition, statuses, counts: None }
    }

    /// The entries of a report that are listed under a condition.
    pub(crate) fn entries_of(
        &self,
        report: usize,
        condition: usize,
    ) -> impl Iterator<Item = &Entry> {
        let Patient { cases, entries, .. } = &self.patients[self.cases[report].patient];
        let source = Some(report - cases.start);
        // Those of the reports come first, in their order.
        let first =
            entries.partition_point(|entry| entry.subject.is_none() && entry.source < source);
        let own = entries[first..].iter().take_while(move |entry| entry.source == source);
        own.filter(move |entry| entry.need.condition == Some(condition))
    }

    fn status(&self, report: usize, condition: usize) -> ConditionStatus {
        let case = &self.cases[report];
        let follow_up = |entry| self.follow_up(&self.patients[case.patient], entry);
        case.answers[condition]
            .status(&case.report.text, self.entries_of(report, condition).map(follow_up).collect())
    }

    /// A patient is flagged if any report is, whatever came later.
    fn latest_status(&self, reports: Range<usize>, condition: usize) -> ConditionStatus {
        let telling = |&report: &usize| {
            let (case, answer) = (&self.cases[report], &self.cases[report].answers[condition]);
            (answer.flagged(), answer.verdict() != Verdict::NotAssessed, case.report.date)
        };
        self.status(reports.clone().max_by_key(telling).unwrap_or(reports.start), condition)
    }
}
