//! Makes one report of its versions: corrections replace, addenda append, and errors withdraw.

use super::Outlet;
use crate::readers::Flow;
use crate::record::{Record, Status, headed, push_line};
use crate::{ColumnRole, Note, Notice, Outcome};

/// Whether a record says that it changes an earlier one.
pub(super) fn revises(record: &Record) -> bool {
    !matches!(record.status, Status::Preliminary | Status::Final) || record.is_addendum()
}

/// Whether `text` has all of `part`, however each is wrapped.
fn includes(text: &str, part: &str) -> bool {
    let unwrapped = |text: &str| text.split_whitespace().collect::<String>();
    unwrapped(text).contains(&unwrapped(part))
}

/// What a record does to the report so far.
enum Effect {
    /// It is an order with no result.
    Nothing,
    /// It is the first result of such an order.
    Begins,
    /// It has the same text or none, and may make the report final.
    Confirms,
    /// It is known already, or out of date.
    Repeats,
    Appends,
    /// It is the report that an addendum came ahead of.
    Precedes,
    Replaces,
    Withdraws,
}

/// One report so far.
pub(super) struct VersionChain {
    current: Record,
    addenda: Vec<Record>,
    changed: Option<Note>,
}

impl VersionChain {
    pub fn new(current: Record) -> Self {
        Self { current, addenda: Vec::new(), changed: None }
    }

    /// One accession number can cover several studies, each with its own report.
    pub fn is_study_of(&self, record: &Record) -> bool {
        fn agree<T: PartialEq>(a: &Option<T>, b: &Option<T>) -> bool {
            a.is_none() || b.is_none() || a == b
        }
        let (own, other) = (&self.current.report, &record.report);
        let same_day = agree(&own.date, &other.date) || self.current.status == Status::Preliminary;
        record.id_is_unique || agree(&own.exam, &other.exam) && (same_day || revises(record))
    }

    /// What a later record means for this report.
    fn effect_of(&self, next: &Record) -> Effect {
        let current = &self.current;
        let (old, new) = (&current.report.text, &next.report.text);
        if next.status == Status::Withdrawn || current.status == Status::Withdrawn {
            return Effect::Withdraws;
        } else if next.is_pending() {
            return Effect::Nothing;
        } else if current.is_pending() {
            return Effect::Begins;
        }
        // A preliminary report never displaces a final one, nor the original its correction.
        let is_stale = next.status < current.status
            && (next.status == Status::Preliminary || next.issued <= current.issued);
        let precedes = current.is_addendum() && !revises(next);
        let is_known = || self.addenda.iter().any(|known| includes(&known.report.text, new));
        match (includes(old, new), includes(new, old)) {
            (true, whole) if whole || new.trim().is_empty() => Effect::Confirms,
            (repeated, false) if next.is_addendum() && (repeated || is_known()) => Effect::Repeats,
            (_, false) if next.is_addendum() => Effect::Appends,
            (true, _) if precedes => Effect::Repeats,
            (_, false) if precedes => Effect::Precedes,
            _ if is_stale && !next.is_addendum() && !current.is_addendum() => Effect::Repeats,
            _ => Effect::Replaces,
        }
    }

    pub fn add(&mut self, next: Record, out: &mut Outlet) -> Flow {
        match self.effect_of(&next) {
            Effect::Nothing => out.tally.not_reports += 1,
            Effect::Begins => {
                out.tally.not_reports += 1;
                self.current = next;
            }
            Effect::Confirms => {
                if self.current.status == Status::Preliminary {
                    self.current.status = next.status;
                }
                leave(next, Outcome::Replaced, out)?;
            }
            Effect::Repeats => leave(next, Outcome::Replaced, out)?,
            Effect::Appends => self.addenda.push(next),
            Effect::Precedes => self.addenda.insert(0, std::mem::replace(&mut self.current, next)),
            Effect::Replaces => {
                self.changed = match self.current.status {
                    _ if next.is_addendum() => Some(Note::Addended),
                    Status::Preliminary => None,
                    _ => Some(Note::Corrected),
                };
                self.replace(next, Outcome::Replaced, out)?;
            }
            Effect::Withdraws => self.replace(next, Outcome::Withdrawn, out)?,
        }
        Ok(())
    }

    fn replace(&mut self, mut next: Record, outcome: Outcome, out: &mut Outlet) -> Flow {
        let (old, new) = (&self.current.report, &mut next.report);
        new.patient = new.patient.take().or_else(|| old.patient.clone());
        new.exam = new.exam.take().or_else(|| old.exam.clone());
        new.date = new.date.or(old.date);
        leave(std::mem::replace(&mut self.current, next), outcome.clone(), out)?;
        // One addendum does not take back another; a correction is the whole report anew.
        let current = &self.current;
        let is_gone = |earlier: &mut Record| {
            !current.is_addendum() || includes(&current.report.text, &earlier.report.text)
        };
        self.addenda.extract_if(.., is_gone).try_for_each(|gone| leave(gone, outcome.clone(), out))
    }

    pub fn finish(self, out: &mut Outlet) -> Flow {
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
            push_line(
                &mut current.report.text,
                &headed(ColumnRole::Addendum, &addendum.report.text),
            );
            notes.push(Note::Addended);
            current.report.unread.extend_from_slice(&addendum.report.unread);
            leave(addendum, Outcome::Appended, out)?;
        }
        notes.dedup();
        current.report.notes.extend(notes);
        out.report(current)
    }
}

fn leave(record: Record, outcome: Outcome, out: &mut Outlet) -> Flow {
    let id = Some(record.report.id).filter(|id| !id.is_empty());
    out.notice(Notice { location: record.location, id, outcome })
}
