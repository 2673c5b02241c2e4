//! Makes one report of its versions: corrections replace, addenda append, and errors withdraw.

use super::join::{absorb, complete, set_beside};
use super::order::{follows, sort};
use super::patch::{is_further_part, patch};
use super::wording::{only_mends, split_addenda};
use super::{Fate, Version};
use crate::prose::Unwrapped;
use crate::record::parts::{self, Change};
use crate::record::{Record, Status, headed, push_line};
use crate::{Alias, ColumnRole, Note, Outcome, Report, Unread};

/// The most addenda that are looked for in a later version. Further ones are kept unchecked.
const ADDENDA_COMPARED: usize = 64;

/// What a version does to the report so far.
enum Effect {
    /// It is an order with no result.
    Nothing,
    /// It has the text of the standing version at this place, or none, and may make that final.
    Confirms(usize),
    /// It has been seen before, and has since been replaced or appended.
    Repeats,
    /// It is out of date.
    Lapses,
    Appends,
    /// It is the report that an addendum came ahead of.
    Precedes,
    /// It is the whole report anew.
    Restates,
    Withdraws,
}

/// One report so far.
#[derive(Default)]
pub(super) struct Chain {
    /// The latest version; several where nothing tells which that is.
    standing: Vec<Version>,
    addenda: Vec<Version>,
    /// The addenda that replaced versions had in their own text.
    inherited: Vec<String>,
    /// The texts that were replaced.
    earlier: Vec<String>,
    changed: Option<Note>,
    /// Its aliases that lack the addenda.
    bare: Vec<Alias>,
    fates: Vec<Fate>,
}

impl Chain {
    /// The version that stands for the report, made whole. The fates of the others go to `fates`.
    pub fn settle(mut versions: Vec<Version>, fates: &mut Vec<Fate>) -> Option<Version> {
        sort(&mut versions);
        let mut chain = Self { fates: std::mem::take(fates), ..Self::default() };
        versions.into_iter().for_each(|version| chain.add(version));
        let whole = chain.finish();
        *fates = chain.fates;
        whole
    }

    fn add(&mut self, mut next: Version) {
        let Some(current) = self.standing.last() else { return self.standing.push(next) };
        let is_patched =
            patch(current, &mut next) && !next.text.is_empty() && next.text != current.text;
        match if is_patched { Effect::Restates } else { self.effect_of(&next) } {
            Effect::Nothing => self.fates.push(Fate::Pending),
            Effect::Confirms(at) => self.confirm(at, next),
            Effect::Repeats => self.fates.push(Fate::Repeat),
            Effect::Lapses => self.leave(&next, Outcome::Replaced),
            Effect::Appends => {
                self.drop_included(&next);
                self.addenda.push(next);
            }
            Effect::Precedes => {
                self.addenda.splice(..0, self.standing.drain(..));
                self.standing.push(next);
            }
            Effect::Restates => self.restate(next),
            Effect::Withdraws => self.withdraw(next),
        }
    }

    fn effect_of(&self, next: &Version) -> Effect {
        let at = self.standing.len() - 1;
        let (current, record) = (&self.standing[at], &next.record);
        let (old, new) = (&current.record.report.text, &record.report.text);
        if record.status == Status::Withdrawn {
            // To delete an observation that the report does not have takes nothing back.
            let is_beside = !current.record.parts.is_empty()
                && !record.parts.is_empty()
                && record.parts.iter().all(|part| part.change != Some(Change::Disowns));
            return if is_beside { Effect::Lapses } else { Effect::Withdraws };
        } else if record.is_pending() {
            return Effect::Nothing;
        } else if current.record.status == Status::Withdrawn || current.record.is_pending() {
            return Effect::Restates;
        } else if record.is_blank() {
            return Effect::Confirms(at);
        } else if let Some(at) = self.standing.iter().position(|known| known.text == next.text) {
            return Effect::Confirms(at);
        }
        let is_lower = record.status < current.record.status;
        let was_replaced = || self.earlier.iter().any(|text| Unwrapped::new(text) == next.text);
        if self.addenda.iter().any(|known| known.includes(next)) || is_lower && was_replaced() {
            return Effect::Repeats;
        }
        // A preliminary report never displaces a final one, nor the original its correction.
        let is_stale = is_lower
            && (record.status <= Status::Preliminary || record.issued <= current.record.issued);
        let is_ahead = current.record.is_addendum() && !record.is_addendum();
        if next.includes(current) && !(is_stale && !is_ahead && split_addenda(new).1.is_empty()) {
            Effect::Restates
        } else if record.is_addendum() || is_ahead && !next.revises() {
            match (current.includes(next), is_ahead) {
                (true, _) => Effect::Lapses,
                (false, true) => Effect::Precedes,
                (false, false) => Effect::Appends,
            }
        } else if is_stale && !is_ahead {
            if only_mends(old, new) { Effect::Precedes } else { Effect::Lapses }
        } else if !record.report.unread.is_empty()
            || is_further_part(&current.record, record)
            || only_mends(new, old)
        {
            Effect::Appends
        } else {
            Effect::Restates
        }
    }

    fn leave(&mut self, version: &Version, outcome: Outcome) {
        self.fates.push(Fate::left(&version.record, outcome));
    }

    fn drop_included(&mut self, next: &Version) {
        let is_whole = |addendum: &Version| addendum.record.report.unread.is_empty();
        self.drop_addenda(Outcome::Replaced, |addendum| {
            is_whole(addendum) && next.includes(addendum)
        });
    }

    fn drop_addenda(&mut self, outcome: Outcome, is_gone: impl Fn(&Version) -> bool) {
        let gone = self.addenda.extract_if(.., |addendum| is_gone(addendum));
        self.fates.extend(gone.map(|addendum| Fate::left(&addendum.record, outcome.clone())));
    }

    fn confirm(&mut self, at: usize, copy: Version) {
        let current = &mut self.standing[at];
        self.fates.push(match copy.record.status == current.record.status {
            true => Fate::Repeat,
            false => Fate::left(&copy.record, Outcome::Replaced),
        });
        absorb(current, copy);
    }

    /// Replaces every standing version that `next` is known to follow, and stands beside the others.
    fn restate(&mut self, mut next: Version) {
        let replaced: Vec<_> =
            self.standing.extract_if(.., |known| follows(&next, known)).collect();
        for old in replaced {
            complete(&mut next, &old);
            if old.record.is_pending() {
                self.fates.push(Fate::Pending);
                continue;
            } else if old.record.status == Status::Withdrawn {
                self.leave(&old, Outcome::Withdrawn);
                continue;
            }
            self.leave(&old, Outcome::Replaced);
            let text = old.record.report.text;
            let is_added_to = next.record.is_addendum()
                || next.text.includes(&old.text)
                    && !split_addenda(&next.record.report.text).1.is_empty();
            self.changed = match old.record.status {
                _ if is_added_to => Some(Note::Addended),
                Status::Preliminary => None,
                _ => Some(Note::Corrected),
            };
            self.inherited.extend(split_addenda(&text).1);
            self.earlier.push(text);
        }
        self.drop_included(&next);
        if !self.addenda.is_empty() {
            // Release 0.1.0 dropped them here.
            let own = next.record.alias();
            self.bare.push(own);
        }
        self.standing.push(next);
    }

    /// Where documents have numbers of their own, it takes back only the one that it names.
    fn withdraw(&mut self, notice: Version) {
        let named =
            |version: &Version| version.record.names.iter().find(|name| name.is_unique).cloned();
        let target = named(&notice);
        let is_meant = |version: &Version| {
            target.is_none() || named(version).is_none_or(|own| Some(own) == target)
        };
        if self.standing.iter().any(is_meant) {
            let all = self.standing.drain(..).chain(self.addenda.drain(..));
            self.fates.extend(all.map(|version| Fate::left(&version.record, Outcome::Withdrawn)));
            (self.inherited, self.earlier, self.changed) = Default::default();
            self.standing.push(notice);
        } else {
            self.drop_addenda(Outcome::Withdrawn, is_meant);
            self.leave(&notice, Outcome::Withdrawn);
        }
    }

    fn finish(&mut self) -> Option<Version> {
        let mut standing = std::mem::take(&mut self.standing).into_iter();
        let mut whole = standing.next()?;
        let mut notes = Vec::from_iter(self.changed);
        match whole.record.status {
            Status::Withdrawn => {
                self.leave(&whole, Outcome::Withdrawn);
                return None;
            }
            _ if whole.record.is_pending() => {
                self.fates.push(Fate::Pending);
                return None;
            }
            Status::Superseded => notes.push(Note::Superseded),
            Status::Preliminary => notes.push(Note::Preliminary),
            Status::Corrected if notes.is_empty() => notes.push(Note::Corrected),
            Status::Addendum if notes.is_empty() => notes.push(Note::Addended),
            _ => {}
        }
        if parts::lack_their_start(&whole.record.parts) {
            let cause = "the files have only a correction to it";
            whole.record.report.unread.push(Unread::new("the rest of the report", cause));
        }
        for rival in standing {
            self.leave(&rival, Outcome::Rival);
            notes.push(Note::Unordered);
            set_beside(&mut whole.record, rival.record);
        }
        if self.append(&mut whole.record) {
            notes.push(Note::Addended);
        }
        notes.dedup();
        whole.record.report.aliases.append(&mut self.bare);
        let own = (!whole.record.report.aliases.is_empty()).then(|| whole.record.alias());
        let report = &mut whole.record.report;
        report.notes.extend(notes);
        report.earlier = std::mem::take(&mut self.earlier);
        // What is the report itself needs no alias, unless its patient id was dropped or respelt.
        let is_own_id = report.patient.as_ref() == report.patient_id.as_ref().map(|id| &id.number);
        report.aliases.retain(|alias| Some(alias) != own.as_ref() || !is_own_id);
        report.aliases.sort_unstable();
        report.aliases.dedup();
        Some(whole)
    }

    /// Adds every addendum that the text lacks, and tells whether there was any.
    fn append(&mut self, whole: &mut Record) -> bool {
        if self.addenda.is_empty() && self.inherited.is_empty() {
            return false;
        }
        let mut before = whole.alias();
        let report = &mut whole.report;
        let length = report.text.len();
        for (addendum, at) in std::mem::take(&mut self.inherited).into_iter().zip(0..) {
            if at >= ADDENDA_COMPARED
                || !Unwrapped::new(&report.text).includes(&Unwrapped::new(&addendum))
            {
                push_line(&mut report.text, &addendum);
            }
        }
        let any = report.text.len() > length || !self.addenda.is_empty();
        if any {
            self.earlier.push(before.text.clone());
        }
        for addendum in std::mem::take(&mut self.addenda) {
            self.leave(&addendum, Outcome::Appended);
            let Report { text, unread, labels, .. } = addendum.record.report;
            report.unread.extend(unread);
            report.add_labels(labels);
            if !addendum.text.is_empty() {
                let text = headed(ColumnRole::Addendum, &text);
                let aliases = report.aliases.iter_mut().chain([&mut before]);
                aliases
                    .map(|alias| &mut alias.text)
                    .chain([&mut report.text])
                    .for_each(|own| push_line(own, &text));
            }
        }
        report.aliases.push(before);
        any
    }
}
