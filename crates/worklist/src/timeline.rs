//! Reads one patient's reports in the light of each other: alerts, and follow-up.

use radsift_formats::Date;
use radsift_model::{Condition, Coverage, Model};
use radsift_text::{OffsetUnit, Offsets, Step, Study};

use crate::case::Case;
use crate::follow_up::{Wanted, earliest_day};
use crate::{Alert, FollowUp};

/// Sets the alerts and follow-ups of one patient's cases, which are in order of date.
pub(crate) fn update(cases: &mut [Case], models: &[Model], today: Date) {
    for (at, model) in models.iter().enumerate() {
        set_alerts(cases, at, model.condition());
    }
    let mut closers = Closers { cases, known: Vec::new() };
    let found: Vec<_> =
        cases.iter().map(|case| follow_ups(case, models, &mut closers, today)).collect();
    for (case, follow_ups) in cases.iter_mut().zip(found) {
        case.answers.iter_mut().for_each(|answer| answer.follow_ups.clear());
        for follow_up in follow_ups {
            case.answers[follow_up.condition].follow_ups.push(follow_up);
        }
    }
}

/// A flag is a repeat only after one on an earlier day, so a report with no date is never a repeat.
/// Nor is a flag at a new site. Each report's advice is its own, and has no alert.
fn set_alerts(cases: &mut [Case], at: usize, condition: &Condition) {
    let has_sites = !condition.sites.is_empty();
    let (mut next, mut last, mut seen) = (Alert::First, Study::default(), Vec::new());
    for day in cases.chunk_by_mut(|a, b| a.report.date == b.report.date) {
        for case in day.iter_mut() {
            let answer = &mut case.answers[at];
            let sites: Vec<_> = answer.stated.sites().cloned().collect();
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
            seen.extend(flagged.answers[at].stated.sites().cloned());
            seen.sort_unstable();
            seen.dedup();
        }
    }
}

/// One for each of the report's steps.
fn follow_ups(case: &Case, models: &[Model], closers: &mut Closers, today: Date) -> Vec<FollowUp> {
    if case.steps.is_empty() {
        return Vec::new();
    }
    let offsets = Offsets::new(&case.report.text, OffsetUnit::Utf16);
    let follow = |(at, step): (usize, &Step)| {
        let owner = case.owner_of(step);
        let closed_on = case.report.date.and_then(|from| {
            let studies =
                closers.meeting(Wanted::new(step, case, owner, models[owner].condition()));
            let soonest = earliest_day(step, from, false);
            let later = &studies[studies.partition_point(|(date, _)| date.days() < soonest)..];
            let is_late_enough = |(date, study): &&(Date, &Case)| {
                date.days() >= earliest_day(step, from, study.study.modality == case.study.modality)
            };
            later.iter().find(is_late_enough).map(|&(date, _)| date)
        });
        FollowUp::new(case, at, owner, closed_on, today, &offsets)
    };
    case.steps.iter().enumerate().map(follow).collect()
}

/// The patient's dated studies of each wanted kind, found once however many reports ask for it.
struct Closers<'a> {
    cases: &'a [Case],
    known: Vec<(Wanted, Vec<(Date, &'a Case)>)>,
}

impl<'a> Closers<'a> {
    fn meeting(&mut self, wanted: Wanted) -> &[(Date, &'a Case)] {
        let at = self.known.iter().position(|(known, _)| *known == wanted).unwrap_or_else(|| {
            let met = self.cases.iter().filter(|case| wanted.is_met_by(case));
            let dated = met.filter_map(|case| Some((case.report.date?, case))).collect();
            self.known.push((wanted, dated));
            self.known.len() - 1
        });
        &self.known[at].1
    }
}
