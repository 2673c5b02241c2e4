//! Makes one report of its versions: corrections replace, addenda append, and errors withdraw.

use std::collections::BTreeMap;

use super::Outlet;
use crate::readers::Flow;
use crate::record::{Record, Status, headed, push_line};
use crate::{Note, Notice, Outcome, Role};

/// Settles records that share an id.
pub(super) fn settle(mut records: Vec<Record>, out: &mut Outlet) -> Flow {
    if records.len() == 1 {
        return settle_one(records.remove(0), out);
    }
    // Files are dropped in any order, and a FHIR history lists the newest first.
    if records.iter().all(|record| record.issued.is_some()) {
        records.sort_by_key(|record| record.issued);
    }
    let mut histories: Vec<History> = Vec::new();
    // Where each patient's histories are, so that an id used for everyone is no slower than any
    // other.
    let mut of_patient: BTreeMap<Option<String>, Vec<usize>> = BTreeMap::new();
    for mut record in records {
        record.compose();
        let own = of_patient.entry(record.report.patient.clone()).or_default();
        let candidates = || own.iter().rev().take(STUDIES_PER_ID).copied();
        let found = (candidates().find(|&at| histories[at].is_study_of(&record)))
            .or_else(|| candidates().next().filter(|_| record.is_addendum()))
            // A bare withdrawal or addendum may not name the patient.
            .or_else(|| {
                (histories.len() == 1 && record.report.patient.is_none() && revises(&record))
                    .then_some(0)
            });
        match found {
            Some(at) => histories[at].add(record, out)?,
            None => {
                own.push(histories.len());
                histories.push(History::new(record));
            }
        }
    }
    histories.into_iter().try_for_each(|history| history.finish(out))
}

/// Settles a record that has no other versions.
pub(super) fn settle_one(mut record: Record, out: &mut Outlet) -> Flow {
    record.compose();
    History::new(record).finish(out)
}

/// How many of a patient's latest studies under one id are searched for a record's own.
const STUDIES_PER_ID: usize = 64;

/// Whether a record says that it changes an earlier one.
fn revises(record: &Record) -> bool {
    !matches!(record.status, Status::Preliminary | Status::Final) || record.is_addendum()
}

/// Whether `text` has all of `part`, however each is wrapped.
fn includes(text: &str, part: &str) -> bool {
    let unwrapped = |text: &str| text.split_whitespace().collect::<String>();
    unwrapped(text).contains(&unwrapped(part))
}

/// One report so far.
struct History {
    current: Record,
    addenda: Vec<Record>,
    changed: Option<Note>,
}

impl History {
    fn new(current: Record) -> Self {
        Self { current, addenda: Vec::new(), changed: None }
    }

    /// One accession number can cover several studies, each with its own report.
    fn is_study_of(&self, record: &Record) -> bool {
        fn agree<T: PartialEq>(a: &Option<T>, b: &Option<T>) -> bool {
            a.is_none() || b.is_none() || a == b
        }
        let (own, other) = (&self.current.report, &record.report);
        let same_day = agree(&own.date, &other.date) || self.current.status == Status::Preliminary;
        record.id_is_unique || agree(&own.exam, &other.exam) && (same_day || revises(record))
    }

    fn add(&mut self, mut next: Record, out: &mut Outlet) -> Flow {
        let (old, new) = (&self.current.report.text, &next.report.text);
        if next.status == Status::Withdrawn || self.current.status == Status::Withdrawn {
            return self.replace(next, Outcome::Withdrawn, out);
        }
        if next.is_pending() {
            out.tally.not_reports += 1;
            return Ok(());
        } else if self.current.is_pending() {
            out.tally.not_reports += 1;
            self.current = next;
            return Ok(());
        }
        let repeats = includes(new, old) && includes(old, new);
        if new.trim().is_empty() || repeats {
            // A change of status alone, or the same text sent again.
            if self.current.status == Status::Preliminary {
                self.current.status = next.status;
            }
            return leave(next, Outcome::Replaced, out);
        }
        if next.is_addendum() && !includes(new, old) {
            if includes(old, new)
                || self.addenda.iter().any(|earlier| includes(&earlier.report.text, new))
            {
                return leave(next, Outcome::Replaced, out);
            }
            self.addenda.push(next);
            return Ok(());
        }
        if self.current.is_addendum() && !revises(&next) {
            // The addendum came first.
            if includes(old, new) {
                return leave(next, Outcome::Replaced, out);
            } else if !includes(new, old) {
                std::mem::swap(&mut self.current, &mut next);
                self.addenda.insert(0, next);
                return Ok(());
            }
        }
        if next.status < self.current.status && !next.is_addendum() && !self.current.is_addendum() {
            // A preliminary report never displaces a final one, nor the original its correction.
            if next.status == Status::Preliminary || next.issued <= self.current.issued {
                return leave(next, Outcome::Replaced, out);
            }
        }
        self.changed = match self.current.status {
            _ if next.is_addendum() => Some(Note::Addended),
            Status::Preliminary => None,
            _ => Some(Note::Corrected),
        };
        self.replace(next, Outcome::Replaced, out)
    }

    fn replace(&mut self, mut next: Record, outcome: Outcome, out: &mut Outlet) -> Flow {
        let (old, new) = (&self.current.report, &mut next.report);
        new.patient = new.patient.take().or_else(|| old.patient.clone());
        new.exam = new.exam.take().or_else(|| old.exam.clone());
        new.date = new.date.or(old.date);
        let earlier = std::mem::replace(&mut self.current, next);
        [earlier]
            .into_iter()
            .chain(self.addenda.drain(..))
            .try_for_each(|record| leave(record, outcome.clone(), out))
    }

    fn finish(self, out: &mut Outlet) -> Flow {
        let Self { mut current, addenda, changed } = self;
        let mut notes = Vec::from_iter(changed);
        match current.status {
            Status::Withdrawn => return leave(current, Outcome::Withdrawn, out),
            _ if current.is_pending() => {
                out.tally.not_reports += 1;
                return Ok(());
            }
            Status::Preliminary => notes.push(Note::Preliminary),
            Status::Corrected if notes.is_empty() => notes.push(Note::Corrected),
            Status::Addendum if notes.is_empty() => notes.push(Note::Addended),
            _ => {}
        }
        for addendum in addenda {
            push_line(&mut current.report.text, &headed(Role::Addendum, &addendum.report.text));
            notes.push(Note::Addended);
            leave(addendum, Outcome::Appended, out)?;
        }
        notes.dedup();
        current.report.notes.extend(notes);
        out.report(current)
    }
}

fn leave(record: Record, outcome: Outcome, out: &mut Outlet) -> Flow {
    let id = Some(record.report.id).filter(|id| !id.is_empty());
    out.notice(Notice { place: record.place, id, outcome })
}
