//! Newly flagged patients, month by month.

use radsift_formats::Date;
use radsift_model::Verdict;
use serde::Serialize;

use crate::Worklist;
use crate::case::Case;

/// The most months shown, so that one mistyped year cannot flatten the chart.
const MOST_MONTHS: u32 = 60;

/// Newly flagged patients, month by month.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Surveillance {
    /// Every month, as `2025-03`, from the first report to the last that is not in the future.
    pub months: Vec<String>,
    /// For each month, whether the worklist has all the reports that were screened, as `assessed` needs.
    pub whole: Vec<bool>,
    /// One for each condition.
    pub series: Vec<Series>,
}

/// One condition's counts. Each flagged patient is in exactly one of `flagged`, `undated` and `outside`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Series {
    /// For each month, the patients whose first flag falls in it.
    pub flagged: Vec<usize>,
    /// For each month, the patients with a report that was assessed.
    pub assessed: Vec<usize>,
    /// The patients none of whose flags has a date.
    pub undated: usize,
    /// The patients first flagged before or after the months shown.
    pub outside: usize,
}

impl Worklist {
    /// Counts each patient once for each condition, by the flags that stand after review.
    pub fn surveillance(&self) -> Surveillance {
        let dated = self.cases.iter().filter_map(|case| case.report.date).map(Date::month_number);
        let past = dated.filter(|&month| month <= self.today.month_number());
        let end = past.clone().max().map_or(0, |last| last + 1);
        let first = past.filter(|month| month + MOST_MONTHS >= end).min().unwrap_or(end);
        let slot = |date: Date| {
            Some(date.month_number())
                .filter(|month| (first..end).contains(month))
                .map(|month| (month - first) as usize)
        };

        let series = |condition: usize| {
            let zeros = vec![0; (end - first) as usize];
            let mut series =
                Series { flagged: zeros.clone(), assessed: zeros, ..Series::default() };
            for own in self.patients.iter().map(|own| self.cases_of(own)) {
                if let Some(case) = own.iter().find(|case| case.answers[condition].flagged()) {
                    *match case.report.date.map(slot) {
                        Some(Some(slot)) => &mut series.flagged[slot],
                        Some(None) => &mut series.outside,
                        None => &mut series.undated,
                    } += 1;
                }
                let assessed = own
                    .iter()
                    .filter(|case| case.answers[condition].verdict() != Verdict::NotAssessed);
                let mut last = None;
                for slot in assessed.filter_map(|case| slot(case.report.date?)) {
                    series.assessed[slot] += usize::from(last.replace(slot) != Some(slot));
                }
            }
            series
        };
        let is_whole = |month: u32| {
            let is_in =
                |case: &&Case| case.report.date.is_some_and(|date| date.month_number() == month);
            self.holdings.receipts.absent(month, self.cases.iter().filter(is_in)) == 0
        };
        Surveillance {
            months: (first..end).map(Date::month_name).collect(),
            whole: (first..end).map(is_whole).collect(),
            series: (0..self.conditions().len()).map(series).collect(),
        }
    }
}
