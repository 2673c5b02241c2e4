//! The worklist as files: results and entries for a spreadsheet, and labels for training.

use std::collections::BTreeMap;

use radsift_formats::export::{
    BYTE_ORDER_MARK, write_header, write_labels, write_result, write_row,
};
use radsift_formats::{ExtraField, LabelledSpan, Report};
use serde::Serialize;
use serde_json::Value;

use crate::case::Case;
use crate::{Listing, Provenance, Worklist};

/// The columns that the results have for each condition, besides those of `radsift classify`.
const REVIEW_COLUMNS: [&str; 5] = ["review", "final", "alert", "follow_up", "due"];

/// The fields of an entry that are exported.
const ENTRY_COLUMNS: [&str; 19] = [
    "patient",
    "name",
    "report",
    "date",
    "actions",
    "step",
    "finding",
    "urgent",
    "due",
    "status",
    "to_do",
    "booked_on",
    "owner",
    "later_report",
    "doubt",
    "closed_on",
    "reason",
    "notes",
    "quote",
];

/// The most of the files' other columns that an export has.
const OTHER_COLUMNS: usize = 256;

/// The columns that end every row of an export: the release, the models, and the files' other columns.
struct Ending {
    provenance: [String; 2],
    others: Vec<String>,
}

impl Ending {
    /// An other column's name, as `file_Phone`, is never one of ours.
    fn names(&self) -> impl Iterator<Item = String> {
        let others = self.others.iter().map(|name| format!("file_{name}"));
        Provenance::COLUMNS.map(str::to_owned).into_iter().chain(others)
    }

    fn cells<'a>(&'a self, details: &'a [ExtraField]) -> impl Iterator<Item = &'a str> {
        let value = |name: &String| {
            details.iter().find(|own| own.name == *name).map_or("", |own| &own.value)
        };
        self.provenance.iter().map(String::as_str).chain(self.others.iter().map(value))
    }
}

impl Worklist {
    fn ending(&self) -> Ending {
        let mut places = BTreeMap::new();
        for (at, detail) in
            self.cases.iter().flat_map(|case| case.report.details.iter().enumerate())
        {
            places
                .entry(&detail.name)
                .and_modify(|place: &mut usize| *place = at.max(*place))
                .or_insert(at);
        }
        let mut others: Vec<_> = places.into_iter().map(|(name, place)| (place, name)).collect();
        others.sort_unstable();
        let others = others.into_iter().take(OTHER_COLUMNS).map(|(_, name)| name.clone()).collect();
        Ending { provenance: self.provenance().cells(), others }
    }

    /// CSV with a row for each report of a listing, or for every report. The columns of `radsift
    /// classify` hold the model's own results; the review and what follows from it come after them.
    pub fn results_csv(&self, listing: Option<&Listing>) -> Vec<u8> {
        let names = || self.conditions().map(|condition| condition.name.as_str());
        let ending = self.ending();
        let reviews =
            names().flat_map(|name| REVIEW_COLUMNS.map(|column| format!("{name}_{column}")));
        let closings = names().map(|name| format!("{name}_closed_on"));
        let added: Vec<_> = reviews.chain(closings).chain(ending.names()).collect();
        let mut out = BYTE_ORDER_MARK.as_bytes().to_vec();
        write_header(&mut out, names(), &Vec::from_iter(added.iter().map(String::as_str)));
        let all = || (0..self.cases.len()).collect();
        for at in listing.map_or_else(all, |listing| self.reports_of(listing)) {
            let Case { report, answers, steps, .. } = &self.cases[at];
            let assessments: Vec<_> =
                answers.iter().map(|answer| answer.assessment.clone()).collect();
            let removed = answers.iter().filter(|answer| answer.flag_removed);
            let removed: Vec<_> =
                removed.map(|answer| answer.assessment.condition.clone()).collect();
            let (reviews, closings): (Vec<_>, Vec<_>) =
                (0..answers.len()).map(|condition| self.review_cells(at, condition)).unzip();
            let own = reviews.iter().flatten().chain(&closings).map(String::as_str);
            let cells: Vec<_> = own.chain(ending.cells(&report.details)).collect();
            write_result(&mut out, report, &assessments, steps, &removed, &cells);
        }
        out
    }

    /// With the most pressing of the condition's entries, and the day on which that was closed.
    fn review_cells(
        &self,
        report: usize,
        condition: usize,
    ) -> ([String; REVIEW_COLUMNS.len()], String) {
        let answer = &self.cases[report].answers[condition];
        let entry =
            self.entries_of(report, condition).min_by_key(|entry| (entry.status, entry.due()));
        let cells = [
            word(answer.review()),
            word(answer.verdict()),
            word(answer.alert),
            word(entry.map(|entry| entry.status)),
            word(entry.and_then(|entry| entry.due())),
        ];
        (cells, word(entry.and_then(|entry| entry.closed_on)))
    }

    /// CSV with a row for each entry of a listing, with no byte order mark.
    pub fn follow_up_csv(&self, listing: &Listing) -> Vec<u8> {
        let (mut out, ending) = (Vec::new(), self.ending());
        let names: Vec<_> = ending.names().collect();
        write_row(&mut out, ENTRY_COLUMNS.into_iter().chain(names.iter().map(String::as_str)));
        for (patient, entry) in self.listed_entries(listing).flatten() {
            let fields = serde_json::to_value(self.follow_up(patient, entry)).unwrap_or_default();
            let own = ENTRY_COLUMNS.map(|column| word(&fields[column]));
            let details = self.details_of(patient, entry.source.map(|at| patient.cases.start + at));
            write_row(&mut out, own.iter().map(String::as_str).chain(ending.cells(&details)));
        }
        out
    }

    /// JSON Lines of the reviewed reports, labelled only for the conditions that were reviewed.
    pub fn labels_jsonl(&self) -> Vec<u8> {
        let mut out = Vec::new();
        for case in self
            .cases
            .iter()
            .filter(|case| case.answers.iter().any(|answer| answer.decision.is_some()))
        {
            let mut report = Report::clone(&case.report);
            for (answer, condition) in case.answers.iter().zip(self.conditions()) {
                let Some(decision) = &answer.decision else { continue };
                report.labels.insert(condition.name.clone(), decision.flagged);
                // A flag whose reason was never marked says nothing sure about any sentence.
                if !decision.flagged || decision.reasons().next().is_some() {
                    report.evidence.extend(decision.marks.iter().map(|mark| LabelledSpan {
                        condition: condition.name.clone(),
                        label: mark.label,
                        span: mark.span,
                    }));
                }
            }
            write_labels(&mut out, &report);
        }
        out
    }

    /// Each once, in the listing's order. A patient's row stands for all that patient's reports.
    fn reports_of(&self, listing: &Listing) -> Vec<usize> {
        let mut is_new = vec![true; self.cases.len()];
        let reports = listing.items.iter().flat_map(|item| match listing.by_patient {
            true => self.patients[self.cases[item.report].patient].cases.clone(),
            false => item.report..item.report + 1,
        });
        reports.filter(|&report| std::mem::take(&mut is_new[report])).collect()
    }
}

/// A value as JSON has it, with nothing for none and a bar between the items of a list.
pub fn word(value: impl Serialize) -> String {
    match serde_json::to_value(value).unwrap_or_default() {
        Value::Null => String::new(),
        Value::String(text) => text,
        Value::Array(items) => items
            .iter()
            .map(|item| item.as_str().unwrap_or_default())
            .collect::<Vec<_>>()
            .join(" | "),
        other => other.to_string(),
    }
}
