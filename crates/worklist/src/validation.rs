//! How the models' verdicts agree with the labels that came with the reports.

use radsift_ml::{Confusion, Interval, Proportion};
use serde::Serialize;

use crate::{Heading, Provenance, Worklist};

/// The most disagreements of one kind that are named.
const LISTED: usize = 500;

/// The record of a validation. It is of the models alone: reviews change nothing in it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Validation {
    /// One for each condition that has labels.
    pub conditions: Vec<ValidatedCondition>,
    /// Whether a column of labels names no condition, so that the user must say which it is for.
    pub has_general_column: bool,
    /// The names of the files that were read.
    pub files: Vec<String>,
    /// What gave the verdicts.
    pub provenance: Provenance,
}

/// One condition's verdicts against its labels.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ValidatedCondition {
    /// The condition's position.
    pub condition: usize,
    /// The reports with a label.
    pub labelled: usize,
    /// Those whose label is neither yes nor no, and which are left out.
    pub unreadable: usize,
    /// The share of those labelled yes that are flagged.
    pub recall: Share,
    /// The share of those flagged that are labelled yes.
    pub precision: Share,
    /// The first of those labelled yes and not flagged.
    pub missed: Vec<Heading>,
    /// The first of those flagged and labelled no.
    pub false_alarms: Vec<Heading>,
}

/// So many out of so many, with Wilson's 95% interval for their share.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Share {
    /// The numerator.
    pub hits: usize,
    /// The denominator.
    pub total: usize,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

impl From<Proportion> for Share {
    fn from(share: Proportion) -> Self {
        let Interval { low, high } = share.interval();
        Self { hits: share.hits, total: share.total, low, high }
    }
}

/// The reports that have a column of labels.
#[derive(Default)]
struct Labelled {
    /// Each one's position and label.
    reports: Vec<(usize, bool)>,
    unreadable: usize,
}

impl Worklist {
    /// `None` if no file has labels. A column such as "Label" is taken for the `general` condition.
    pub fn validation(&self, general: Option<usize>) -> Option<Validation> {
        let of = |(at, condition): (usize, &radsift_model::Condition)| {
            Some(self.agreement(at, self.labelled(&condition.name, general == Some(at))?))
        };
        let conditions: Vec<_> = self.conditions().enumerate().filter_map(of).collect();
        // No condition has this name, so only a general column can answer.
        let has_general_column = self.labelled("", true).is_some();
        (has_general_column || !conditions.is_empty()).then(|| Validation {
            conditions,
            has_general_column,
            files: self.holdings.files.iter().map(|file| file.name.clone()).collect(),
            provenance: self.provenance(),
        })
    }

    /// `None` unless most values are labels: a column called "Advice" may hold anything. What a saved
    /// list kept of a file is no fair part of it.
    fn labelled(&self, condition: &str, takes_general: bool) -> Option<Labelled> {
        let mut all = Labelled::default();
        for (at, case) in self.cases.iter().enumerate().filter(|(_, case)| case.has_whole_file) {
            match case.report.label_in_details(condition, takes_general) {
                Ok(label) => all.reports.extend(label.map(|label| (at, label))),
                Err(_) => all.unreadable += 1,
            }
        }
        (all.reports.len() > all.unreadable).then_some(all)
    }

    fn agreement(
        &self,
        condition: usize,
        Labelled { reports, unreadable }: Labelled,
    ) -> ValidatedCondition {
        let flags = |report: usize| self.cases[report].answers[condition].model_flags();
        let counts: Confusion = reports.iter().map(|&(at, label)| (label, flags(at))).collect();
        let wrong = |truth: bool| {
            let own = reports.iter().filter(|&&(at, label)| label == truth && flags(at) != truth);
            own.take(LISTED).map(|&(at, _)| self.heading(at)).collect()
        };
        ValidatedCondition {
            condition,
            labelled: reports.len(),
            unreadable,
            recall: counts.sensitivity().into(),
            precision: counts.ppv().into(),
            missed: wrong(true),
            false_alarms: wrong(false),
        }
    }
}
