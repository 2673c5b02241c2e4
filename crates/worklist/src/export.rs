//! The worklist as files: results for a spreadsheet, and labels for training.

use radsift_formats::export::{BYTE_ORDER_MARK, write_header, write_labels, write_result};
use radsift_formats::{LabelledSpan, Report};
use serde::Serialize;

use crate::case::{Answer, Case};
use crate::{Listing, Worklist};

/// The columns that the worklist adds for each condition.
const COLUMNS: [&str; 5] = ["review", "final", "alert", "follow_up", "due"];

impl Worklist {
    /// CSV with a row for each report of a listing, or for every report. The columns of `radsift
    /// classify` hold the model's own results; the review and what follows from it come after them.
    pub fn results_csv(&self, listing: Option<&Listing>) -> Vec<u8> {
        let names = || self.conditions().map(|condition| condition.name.as_str());
        let added: Vec<_> =
            names().flat_map(|name| COLUMNS.map(|column| format!("{name}_{column}"))).collect();
        let mut out = BYTE_ORDER_MARK.as_bytes().to_vec();
        write_header(&mut out, names(), &borrowed(&added));
        let reports = listing
            .map_or_else(|| (0..self.cases.len()).collect(), |listing| self.reports_of(listing));
        for Case { report, answers, steps, .. } in
            reports.into_iter().map(|report| &self.cases[report])
        {
            let assessments: Vec<_> =
                answers.iter().map(|answer| answer.assessment.clone()).collect();
            let cells: Vec<_> = answers.iter().flat_map(cells).collect();
            let removed = answers.iter().filter(|answer| answer.flag_removed);
            let removed: Vec<_> =
                removed.map(|answer| answer.assessment.condition.clone()).collect();
            write_result(&mut out, report, &assessments, steps, &removed, &borrowed(&cells));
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
            let mut report: Report = case.report.clone();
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
            true => self.patients[self.cases[item.report].patient].clone(),
            false => item.report..item.report + 1,
        });
        reports.filter(|&report| std::mem::take(&mut is_new[report])).collect()
    }
}

fn borrowed(cells: &[String]) -> Vec<&str> {
    cells.iter().map(String::as_str).collect()
}

fn cells(answer: &Answer) -> [String; COLUMNS.len()] {
    let follow_up =
        answer.follow_ups.iter().min_by_key(|follow_up| (follow_up.state, follow_up.due));
    [
        word(answer.review()),
        word(answer.verdict()),
        word(answer.alert),
        word(follow_up.map(|follow_up| follow_up.state)),
        word(follow_up.and_then(|follow_up| follow_up.due)),
    ]
}

/// A value's name in JSON, or nothing.
fn word(value: impl Serialize) -> String {
    serde_json::to_value(value)
        .ok()
        .and_then(|name| name.as_str().map(str::to_owned))
        .unwrap_or_default()
}
