//! Tells a patient's first flag for a condition from a repeat.

use radsift_model::{Condition, Coverage};
use radsift_text::Study;

use crate::Alert;
use crate::case::Case;

/// Sets the alerts of one patient's cases, which are in order of date, for the condition at `at`.
///
/// A flag is a repeat only after one on an earlier day, so a report with no date is never a repeat.
/// Nor is a flag at a new site. Each report's advice is its own, and has no alert.
pub(crate) fn set(cases: &mut [Case], at: usize, condition: &Condition) {
    if cases.iter().all(|case| !case.answers[at].flagged()) {
        return cases.iter_mut().for_each(|case| case.answers[at].alert = None);
    }
    let has_sites = !condition.sites.is_empty();
    let (mut next, mut last, mut seen) = (Alert::First, Study::default(), Vec::new());
    for day in cases.chunk_by_mut(|a, b| a.report.date == b.report.date) {
        for case in day.iter_mut() {
            let answer = &mut case.answers[at];
            let sites: Vec<_> = answer.sites().cloned().collect();
            let is_known =
                !has_sites || !sites.is_empty() && sites.iter().all(|site| seen.contains(site));
            let alert = if case.report.date.is_some() && is_known { next } else { Alert::First };
            answer.alert = (answer.flagged() && !answer.is_advice).then_some(alert);
        }
        let is_clear = |case: &Case| {
            case.answers[at].assessment.coverage == Coverage::Full
                && case.study.modality.is_some_and(|modality| last.modality == Some(modality))
                && (!has_sites
                    || last.regions.iter().all(|region| case.study.regions.contains(region)))
        };
        if day.iter().any(is_clear) {
            next = Alert::Again;
        }
        for flagged in day.iter().filter(|case| case.answers[at].flagged()) {
            (next, last) = (Alert::Repeat, flagged.study.clone());
            seen.extend(flagged.answers[at].sites().cloned());
            seen.sort_unstable();
            seen.dedup();
        }
    }
}
