//! Reads one patient's reports in the light of each other: alerts, and follow-up.

use radsift_formats::Date;
use radsift_model::{Condition, Coverage};

use crate::case::{Answer, Case};
use crate::follow_up::{Wanted, advised, earliest_day};
use crate::{Alert, FollowUp, FollowUpState};

/// Sets the alerts and follow-ups of one patient's cases, which are in order of date.
pub(crate) fn update<'a>(
    cases: &mut [Case],
    conditions: impl Iterator<Item = &'a Condition>,
    today: Date,
) {
    for (at, condition) in conditions.enumerate() {
        set_alerts(cases, at);
        let mut closers = Closers { cases, condition: at, known: Vec::new() };
        let found: Vec<_> =
            cases.iter().map(|case| follow_ups(case, condition, &mut closers, today)).collect();
        for (case, follow_ups) in cases.iter_mut().zip(found) {
            case.answers[at].follow_ups = follow_ups;
        }
    }
}

/// A flag is a repeat only after one on an earlier day, so a report with no date is never a repeat.
fn set_alerts(cases: &mut [Case], condition: usize) {
    let (mut next, mut last_modality) = (Alert::First, None);
    for day in cases.chunk_by_mut(|a, b| a.report.date == b.report.date) {
        let alert = if day[0].report.date.is_some() { next } else { Alert::First };
        for case in day.iter_mut() {
            let answer = &mut case.answers[condition];
            answer.alert = answer.flagged().then_some(alert);
        }
        let is_clear = |case: &Case| {
            case.answers[condition].assessment.coverage == Coverage::Full
                && case.study.modality.is_some_and(|modality| last_modality == Some(modality))
        };
        if let Some(flagged) = day.iter().rfind(|case| case.answers[condition].flagged()) {
            (next, last_modality) = (Alert::Repeat, flagged.study.modality);
        } else if day.iter().any(is_clear) {
            next = Alert::Again;
        }
    }
}

fn follow_ups(
    case: &Case,
    condition: &Condition,
    closers: &mut Closers,
    today: Date,
) -> Vec<FollowUp> {
    let at = closers.condition;
    let answer = &case.answers[at];
    let has_flag = |answer: &Answer| answer.flagged() || answer.model_flags();
    // With no flag of its own, advice belongs to the condition that has one, or to the first that saw it.
    let is_anothers = |advice| {
        !has_flag(answer)
            && case.answers.iter().enumerate().any(|(other, theirs)| {
                has_flag(theirs) || other < at && advised(&theirs.facts).contains(&advice)
            })
    };
    let own = advised(&answer.facts).into_iter().filter(|&advice| !is_anothers(advice));
    own.map(|advice| {
        let closed_on = case.report.date.and_then(|from| {
            let studies = closers.meeting(Wanted::new(advice, case, condition));
            let soonest = earliest_day(advice, from, false);
            let later = &studies[studies.partition_point(|(date, _)| date.days() < soonest)..];
            let is_late_enough = |(date, study): &&(Date, &Case)| {
                date.days()
                    >= earliest_day(advice, from, study.study.modality == case.study.modality)
            };
            later.iter().find(is_late_enough).map(|&(date, _)| date)
        });
        let mut follow_up = FollowUp::new(advice, case.report.date, closed_on, today);
        if answer.model_flags() && !answer.flagged() {
            follow_up.state = FollowUpState::Rejected;
        }
        follow_up
    })
    .collect()
}

/// The patient's dated studies of each wanted kind, found once however many reports ask for it.
struct Closers<'a> {
    cases: &'a [Case],
    condition: usize,
    known: Vec<(Wanted, Vec<(Date, &'a Case)>)>,
}

impl<'a> Closers<'a> {
    fn meeting(&mut self, wanted: Wanted) -> &[(Date, &'a Case)] {
        let at = self.known.iter().position(|(known, _)| *known == wanted).unwrap_or_else(|| {
            let met = self.cases.iter().filter(|case| wanted.is_met_by(case, self.condition));
            let dated = met.filter_map(|case| Some((case.report.date?, case))).collect();
            self.known.push((wanted, dated));
            self.known.len() - 1
        });
        &self.known[at].1
    }
}
