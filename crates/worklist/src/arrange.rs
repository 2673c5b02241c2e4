//! Sorts the reports and the log's actions by patient.

use std::sync::Arc;

use radsift_formats::Report;
use radsift_model::Past;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Worklist;
use crate::case::Case;
use crate::import::Outcome;
use crate::key::{Keys, keep_apart};
use crate::log::{Action, Change, Subject};
use crate::worklist::Patient;

impl Worklist {
    /// Adds an action to the log, and brings what it is about up to date.
    pub(crate) fn record(&mut self, action: Arc<Action>) {
        self.log.add(action.clone());
        let Subject { patient, report, entry } = &action.subject;
        let label = patient.as_ref().map(|id| self.holdings.register.patient(id));
        let is_its = |patient: &Patient| label.is_some() && patient.label == label;
        match self.patients.iter().position(is_its).filter(|_| entry.is_some()) {
            Some(at) => {
                self.patients[at].actions.push(action);
                self.update(at);
            }
            None if label.is_none() && report.is_none() => {}
            None => self.arrange(),
        }
    }

    /// Puts the cases in order, and makes the patients afresh, and the entries of those that changed.
    pub(crate) fn arrange(&mut self) {
        self.arrangement += 1;
        self.add_outside_reports();
        fn place(case: &Case) -> impl Ord {
            let Report { patient, date, id, .. } = &*case.report;
            (patient.is_none(), patient, date.is_none(), date, id, &case.report.text)
        }
        self.cases.sort_by(|a, b| place(a).cmp(&place(b)));
        keep_apart(&self.salt, &mut self.cases);

        let (mut before, mut formers) = (std::mem::take(&mut self.patients), Vec::new());
        let is_same =
            |a: &Case, b: &Case| a.report.patient.is_some() && a.report.patient == b.report.patient;
        for own in self.cases.chunk_by_mut(is_same) {
            let start = self.patients.last().map_or(0, |last| last.cases.end);
            formers.push(former_patient(own, &before));
            let at = self.patients.len();
            own.iter_mut().for_each(|case| (case.patient, case.is_new) = (at, false));
            let (label, cases) = (own[0].report.patient.clone(), start..start + own.len());
            self.patients.push(Patient { label, cases, ..Patient::default() });
        }
        self.by_key = self.cases.iter().map(|case| case.key).zip(0..).collect();
        let aliases = self.cases.iter().zip(0..).flat_map(|(case, report)| {
            case.keys.aliases.iter().zip(0..).map(move |(&key, at)| (key, (report, at)))
        });
        self.by_alias = aliases.collect();
        self.hand_out_actions();
        // Those whom only the log knows of come last, and have no former place.
        formers.resize(self.patients.len(), None);
        for (at, former) in formers.into_iter().enumerate() {
            match former.filter(|&own| has_same_actions(&before[own], &self.patients[at])) {
                Some(own) => self.patients[at].entries = std::mem::take(&mut before[own].entries),
                None => self.update(at),
            }
        }
    }

    /// Makes a case of each report that was added by hand, and drops those that were taken back.
    fn add_outside_reports(&mut self) {
        let added = self.log.work(|action| matches!(action.change, Change::Report { .. }));
        let label = |action: &Action| {
            Some(self.holdings.register.patient(action.subject.patient.as_ref()?))
        };
        let mut wanted: FxHashSet<_> = added.live().map(|action| &action.stamp.id).collect();
        self.cases.retain(|case| {
            let is_current = |action: &Arc<Action>| {
                label(action) == case.report.patient && wanted.remove(&action.stamp.id)
            };
            case.added_by.as_ref().is_none_or(is_current)
        });
        for action in added.live().filter(|action| wanted.contains(&action.stamp.id)) {
            let Change::Report { date, exam, text } = action.change.clone() else { continue };
            let report = Report {
                id: format!("outside-{}", action.stamp.id.chars().take(6).collect::<String>()),
                patient: label(action),
                patient_id: action.subject.patient.clone(),
                date: Some(date),
                exam: Some(exam).filter(|exam| !exam.is_empty()),
                text,
                ..Report::default()
            };
            let outcome = Outcome::of(&report, &self.screener, &Past::default());
            let keys = Keys::of(&self.salt, &report);
            let mut case = Case::new(Arc::new(report), keys, outcome, &self.screener);
            case.added_by = Some(action.clone());
            self.cases.push(case);
        }
    }

    /// Gives each action to its patient, who is added if no report is left to show for them.
    fn hand_out_actions(&mut self) {
        let is_personal = |action: &&Arc<Action>| action.subject != Subject::default();
        let actions: Vec<_> = self.log.actions().filter(is_personal).collect();
        if actions.is_empty() {
            return;
        }
        let labelled =
            self.patients.iter().zip(0..).filter_map(|(own, at)| Some((own.label.clone()?, at)));
        let mut by_label: FxHashMap<String, usize> = labelled.collect();
        let mut by_id: FxHashMap<&str, Vec<&Case>> = FxHashMap::default();
        if actions.iter().any(|action| action.subject.patient.is_none()) {
            for case in &self.cases {
                let ids =
                    case.report.aliases.iter().map(|alias| &alias.id).chain([&case.report.id]);
                ids.for_each(|id| by_id.entry(id).or_default().push(case));
            }
        }
        for action in actions {
            let Subject { patient, report, .. } = &action.subject;
            let label = patient.as_ref().map(|id| self.holdings.register.patient(id));
            // With no patient to go by, an id and a day may be another file's row: the text must fit too.
            let of_report = report.as_ref().filter(|_| label.is_none()).and_then(|logged| {
                let is_it = |case: &&&Case| case.is(logged) && case.has_had(&logged.digest);
                Some(by_id.get(&*logged.id)?.iter().find(is_it)?.patient)
            });
            let at = of_report.unwrap_or_else(|| {
                let name = label
                    .clone()
                    .or(report.as_ref().map(|own| format!("\0{}{}", own.id, own.digest)));
                *by_label.entry(name.unwrap_or_default()).or_insert_with(|| {
                    self.patients.push(Patient { label, ..Patient::default() });
                    self.patients.len() - 1
                })
            });
            self.patients[at].actions.push(action.clone());
        }
    }
}

/// The position of the patient in `before` who had just these cases, as they are.
fn former_patient(cases: &[Case], before: &[Patient]) -> Option<usize> {
    let at = cases[0].patient;
    let are_all_its = cases.iter().all(|case| !case.is_new && case.patient == at);
    (are_all_its && before[at].cases.len() == cases.len()).then_some(at)
}

fn has_same_actions(a: &Patient, b: &Patient) -> bool {
    a.actions.iter().map(Arc::as_ptr).eq(b.actions.iter().map(Arc::as_ptr))
}
