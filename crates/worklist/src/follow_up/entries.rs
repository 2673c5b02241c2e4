//! Makes one patient's entries of the reports and the log.

use std::sync::Arc;

use radsift_formats::Date;
use radsift_model::Model;

use super::entry::{Circumstances, Entry, EntryId, EntryStatus};
use super::later;
use super::need::{Need, Target};
use super::schedule::Window;
use crate::case::{Case, find_report};
use crate::log::{Action, Change, EntryName, EntryRef, Field, Reason, Subject, Work};

/// An entry before its actions have been taken into account.
struct Draft<'a> {
    source: Option<usize>,
    name: EntryName,
    need: Need,
    /// For an entry that only the log knows of, how it does.
    subject: Option<&'a Subject>,
    actions: Vec<&'a Arc<Action>>,
}

/// The entries of a patient with these `cases`, in order of date, and these `actions`.
pub(crate) fn of_patient(
    cases: &[Case],
    actions: &[Arc<Action>],
    models: &[Model],
    today: Date,
) -> Vec<Entry> {
    let mut drafts = Vec::new();
    for (at, case) in cases.iter().enumerate() {
        let mut names = Vec::new();
        for need in Need::all(case, models) {
            let name = need.name(&names);
            names.push(name.clone());
            drafts.push(Draft { source: Some(at), name, need, subject: None, actions: Vec::new() });
        }
    }
    actions.iter().for_each(|action| attach(action, &mut drafts, cases));

    let works: Vec<_> =
        drafts.iter().map(|draft| Work::of(draft.actions.iter().copied())).collect();
    let closures = works.iter().filter_map(Work::closure);
    let died_on =
        closures.filter(|closure| closure.0 == Reason::Died).map(|closure| closure.1).min();
    let exists =
        |(draft, work): &(Draft, Work)| draft.subject.is_none() || work.live().next().is_some();
    let all = drafts.into_iter().zip(works).filter(exists);
    all.map(|(draft, work)| finish(draft, work, cases, today, died_on)).collect()
}

/// Gives an action to its entry. If the report no longer has that entry, the owner, the notes and
/// the booking pass to the step that corrects it, and the rest stays with what the log knows of it.
fn attach<'a>(action: &'a Arc<Action>, drafts: &mut Vec<Draft<'a>>, cases: &[Case]) {
    let subject = &action.subject;
    let Some(EntryRef { name, .. }) = &subject.entry else { return };
    let source = subject.report.as_ref().and_then(|report| find_report(cases, report));
    let is_its_report = |draft: &Draft| {
        draft.source == source
            && (source.is_some() || draft.subject.map(|own| &own.report) == Some(&subject.report))
    };
    let is_same = |draft: &Draft| is_its_report(draft) && draft.name == *name;
    let at = drafts.iter().position(is_same).unwrap_or_else(|| {
        let from = subject.report.as_ref().and_then(|report| report.date);
        let window = name.due.map(|due| Window::moved(None, from, due));
        let need = Need { actions: name.actions, from, window, ..Need::default() };
        let name = name.clone();
        drafts.push(Draft { source, name, need, subject: Some(subject), actions: Vec::new() });
        drafts.len() - 1
    });
    let is_heir = |draft: &Draft| {
        let own = &draft.name;
        draft.subject.is_none()
            && is_its_report(draft)
            && own.about == name.about
            && (name.actions.is_empty() || !own.actions.is_disjoint(name.actions))
    };
    let heir = drafts[at].subject.and_then(|_| drafts.iter().position(is_heir));
    let takers = match (&action.change, heir) {
        (Change::Assign { .. } | Change::Note { .. } | Change::Book { .. }, Some(heir)) => {
            vec![heir]
        }
        (Change::Undo { .. }, Some(heir)) => vec![heir, at],
        _ => vec![at],
    };
    takers.into_iter().for_each(|taker| drafts[taker].actions.push(action));
}

fn finish(draft: Draft, work: Work, cases: &[Case], today: Date, died_on: Option<Date>) -> Entry {
    let Draft { source, name, mut need, subject, .. } = draft;
    let case = source.map(|at| &cases[at]);
    apply_changes(&mut need, &work);
    let is_dismissed = |later: &Case| {
        work.live()
            .any(|action| matches!(&action.change, Change::Dismiss { report } if later.is(report)))
    };
    let later = later::find(&need, source, cases, today, is_dismissed);
    let logged = subject.and_then(|subject| subject.report.as_ref());
    let around = Circumstances {
        today,
        later_on: later.and_then(|(at, _)| cases[at].report.date),
        died_on,
        is_dropped: case.zip(logged).is_some_and(|(case, logged)| case.digest() != logged.digest),
        is_rejected: case
            .zip(need.condition)
            .is_some_and(|(case, at)| case.answers[at].is_rejected()),
    };
    let report = (case.map(|case| case.key), logged.map(|logged| &logged.digest));
    let mut entry = Entry {
        id: EntryId::of((report, need.condition.filter(|_| need.step.is_none()), &name)),
        source,
        subject: subject.cloned().map(Box::new),
        name,
        need,
        work,
        later,
        status: EntryStatus::NeedsPlan,
        closed_on: None,
        reason: None,
        has_conflict: false,
        is_today: false,
    };
    entry.settle(around);
    entry
}

/// Applies the coordinator's plan and due date. Of two dates in conflict, the earlier holds.
fn apply_changes(need: &mut Need, work: &Work) {
    if let Some(&Change::Plan { action, region, due, from, .. }) = work.latest(Field::Plan) {
        (need.actions, need.from) = (action.into(), Some(from));
        need.window = due.map(|due| Window { opens: due, due });
        if let Some(region) = region {
            need.targets.retain(|target| target.regions.contains(&region));
        }
        if need.targets.is_empty() {
            need.targets.push(Target { regions: Vec::from_iter(region), ..Target::default() });
        }
    }
    let dates = work.standing(Field::Due).into_iter().filter_map(|action| match action.change {
        Change::Reschedule { due } => Some(due),
        _ => None,
    });
    if let Some(due) = dates.min() {
        need.window = Some(Window::moved(need.window, need.from, due));
    }
}
