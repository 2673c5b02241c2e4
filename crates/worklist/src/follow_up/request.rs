//! Carries out what a coordinator asks for, by adding an action to the log.

use std::sync::Arc;

use enumset::EnumSet;
use radsift_formats::PatientId;
use radsift_text::REPORT_LIMIT;
use serde::Deserialize;

use super::EntryId;
use crate::Worklist;
use crate::log::{Action, Change, EntryName, EntryRef, Field, Reason, Stamp, Subject, Work};

/// The most bytes in a note, a name or a letter.
const TEXT_LIMIT: usize = 20_000;

/// What a coordinator asks for.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(rename = "EntryRequest"))]
#[serde(tag = "kind", rename_all = "snake_case")]
#[allow(missing_docs, reason = "the fields explain themselves")]
pub enum Request {
    /// Books, closes, reschedules, assigns or plans an entry, or adds a note to it.
    Change {
        entry: EntryId,
        #[cfg_attr(feature = "typescript", tsify(type = "EntryChange"))]
        change: Change,
    },
    /// Says whether the later report that bears on an entry does it.
    Settle { entry: EntryId, done: bool },
    /// Adds a plan as a new entry, or an outside report.
    Add {
        patient: String,
        #[cfg_attr(feature = "typescript", tsify(type = "EntryChange"))]
        change: Change,
    },
    /// Changes the reminder letter.
    Template { text: String },
    /// Takes back the action with this id.
    Undo { action: String },
}

/// Why a request changed nothing.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Refusal {
    #[error("that is no longer in the list")]
    Gone,
    #[error("that change does not apply here")]
    Unfit,
    #[error("that patient id identifies nobody; give the id that your exports use")]
    Patient,
    #[error("that day is still to come")]
    Future,
    #[error("the text has more than the limit of {0} bytes")]
    TooLong(usize),
}

impl Worklist {
    /// Carries out a request, and returns what it added to the log. To add or take back an entry or
    /// a report moves the others, so list them again if [`Self::is_current`] says so.
    pub fn act(&mut self, request: Request, stamp: Stamp) -> Result<Arc<Action>, Refusal> {
        let (subject, change, work) = self.resolve(request, &stamp)?;
        self.check(&change)?;
        let action =
            Arc::new(Action { stamp, subject, replaces: work.replaced_by(&change), change });
        self.record(action.clone());
        Ok(action)
    }

    /// The entry that the action with this id was done to, or that its report gives or settles.
    pub fn entry_of(&self, action: &str) -> Option<&EntryId> {
        let is_it = |own: &Arc<Action>| own.stamp.id == action;
        let found = self.entries().find(|&(at, entry)| {
            let mut reports = entry.source.into_iter().chain(entry.later.map(|later| later.0));
            let added_by = |case: usize| self.cases_of(&self.patients[at])[case].added_by.as_ref();
            entry.work.0.iter().any(|(own, _)| is_it(own))
                || reports.any(|case| added_by(case).is_some_and(is_it))
        });
        found.map(|(_, entry)| &entry.id)
    }

    /// The reminder letter, if anyone has changed it. The latest holds.
    pub fn template(&self) -> Option<String> {
        match self.templates().latest(Field::Template)? {
            Change::Template { text } => Some(text.clone()),
            _ => None,
        }
    }

    fn templates(&self) -> Work {
        self.log.work(|action| action.change.field() == Some(Field::Template))
    }

    /// What a request is about, what it changes, and what has been done to that before.
    fn resolve(&self, request: Request, stamp: &Stamp) -> Result<(Subject, Change, Work), Refusal> {
        use Change::*;
        match request {
            Request::Change { entry, change } => match change {
                Book { .. }
                | Close { .. }
                | Reschedule { .. }
                | Assign { .. }
                | Note { .. }
                | Plan { .. } => self.on_entry(&entry, change),
                _ => Err(Refusal::Unfit),
            },
            Request::Settle { entry: id, done } => {
                let (patient, entry) = self.find_entry(&id).ok_or(Refusal::Gone)?;
                let (at, _) = entry.later.ok_or(Refusal::Unfit)?;
                let later = &self.cases_of(&self.patients[patient])[at];
                let change = match done {
                    true => {
                        Close { reason: Reason::Done, on: later.report.date.unwrap_or(self.today) }
                    }
                    false => Dismiss { report: later.reference() },
                };
                self.on_entry(&id, change)
            }
            Request::Add { patient, change } => {
                let entry = match change {
                    Plan { action, due, .. } => Some(EntryRef {
                        name: EntryName {
                            about: String::new(),
                            actions: EnumSet::only(action),
                            due,
                            instance: stamp.id.clone(),
                        },
                        advice: String::new(),
                    }),
                    Report { .. } => None,
                    _ => return Err(Refusal::Unfit),
                };
                let subject =
                    Subject { patient: Some(self.patient_id(&patient)?), report: None, entry };
                Ok((subject, change, Work::default()))
            }
            Request::Template { text } => {
                Ok((Subject::default(), Template { text }, self.templates()))
            }
            Request::Undo { action: of } => {
                let target = self.log.actions().find(|action| action.stamp.id == of);
                Ok((target.ok_or(Refusal::Gone)?.subject.clone(), Undo { of }, Work::default()))
            }
        }
    }

    fn on_entry(&self, id: &EntryId, change: Change) -> Result<(Subject, Change, Work), Refusal> {
        let (patient, entry) = self.find_entry(id).ok_or(Refusal::Gone)?;
        if matches!(change, Change::Plan { .. }) && entry.need.step.is_some() {
            return Err(Refusal::Unfit);
        }
        let cases = self.cases_of(&self.patients[patient]);
        let of_report = |at: usize| Subject {
            entry: Some(EntryRef { name: entry.name.clone(), advice: entry.quote(cases) }),
            ..cases[at].subject()
        };
        let subject = entry
            .subject
            .as_deref()
            .cloned()
            .or(entry.source.map(of_report))
            .ok_or(Refusal::Gone)?;
        Ok((subject, change, entry.work.clone()))
    }

    /// The id of the patient whom the list shows under this one, or else of a new patient.
    fn patient_id(&self, typed: &str) -> Result<PatientId, Refusal> {
        let is_typed = |label: &String| label.eq_ignore_ascii_case(typed.trim());
        let known =
            self.patients.iter().find(|patient| patient.label.as_ref().is_some_and(is_typed));
        let of_report = |at: usize| self.cases[at].report.patient_id.clone();
        let known = known.and_then(|patient| patient.cases.clone().find_map(of_report));
        known.or_else(|| PatientId::new(typed, None)).ok_or(Refusal::Patient)
    }

    fn check(&self, change: &Change) -> Result<(), Refusal> {
        use Change::*;
        match change {
            Close { on: day, .. } | Report { date: day, .. } if *day > self.today => {
                Err(Refusal::Future)
            }
            Report { text, .. } if text.len() > REPORT_LIMIT => Err(Refusal::TooLong(REPORT_LIMIT)),
            Assign { owner: text }
            | Note { text }
            | Plan { text, .. }
            | Template { text }
            | Report { exam: text, .. }
                if text.len() > TEXT_LIMIT =>
            {
                Err(Refusal::TooLong(TEXT_LIMIT))
            }
            _ => Ok(()),
        }
    }
}
