//! Links a statement that has no noun of its own for its finding: a remark, a summary or a row.

use super::fit::is_unexplained;
use super::{Link, Linker, Subject};
use crate::finding::anaphor::Anaphor;
use crate::token::TokenKind;
use crate::vocabulary::{Role, Traits};

impl Linker<'_> {
    /// "It measures 4 mm", "Likely a cyst", "No follow-up is needed": of what was named last.
    pub(super) fn remark(&self, subject: &Subject) -> Link {
        let statement = subject.statement;
        let in_sentence = !self.context.named.is_empty();
        let last = if in_sentence { &self.context.named } else { &self.context.focus };
        let words = &self.units[self.sentences[statement.sentence].units.clone()];
        // "Correlate clinically and follow up" closes a report, and is for no one lesion.
        if !in_sentence
            && statement.head.is_none()
            && words.iter().any(|unit| unit.is(Role::Correlates))
            && !words.iter().any(|unit| unit.sense.modality.is_some() || unit.is(Role::Procedure))
        {
            return Link::default();
        }
        let fitting: Vec<usize> = last
            .iter()
            .copied()
            .filter(|&id| self.is_in_place(&self.found.findings[id], subject))
            .collect();
        let finding = |id: &usize| &self.found.findings[*id];
        let is_main = |id: &usize| !finding(id).is_detail;
        let last_with =
            |traits| fitting.iter().rposition(|id| is_main(id) && finding(id).traits.any(traits));
        let measured = last_with(Traits::LESION).filter(|_| statement.size.is_some());
        let Some(main) = measured
            .or_else(|| last_with(Traits::LESION | Traits::DIAGNOSIS))
            .or_else(|| fitting.iter().rposition(is_main))
            .or(fitting.len().checked_sub(1))
        else {
            return self.row(subject);
        };
        let organs = finding(&fitting[main]).organs;
        let is_plural = subject.anaphor == Anaphor::All
            || statement.size.is_none() && words.iter().any(|unit| unit.is(Role::Plural));
        let same_words = |id: &usize| {
            self.last_statement(finding(id)) == self.last_statement(finding(&fitting[main]))
        };
        let is_meant = |&(at, id): &(usize, &usize)| {
            at == main
                || same_words(id)
                || finding(id).organs == organs
                    && (is_plural || at > main && statement.size.is_none())
        };
        let findings = fitting.iter().enumerate().filter(is_meant).map(|(_, &id)| id).collect();
        let is_left = !in_sentence && self.context.focus_is_left;
        Link::to(findings, if is_left { Traits::CONJECTURED } else { Traits::PINPOINTED })
    }

    /// The numbered entry that a bare category closes, though the lines between gave it another name:
    /// "Observation 2: segment 3. Cyst. LR-1".
    pub(super) fn graded_entry(&self, subject: &Subject) -> Option<usize> {
        subject
            .statement
            .noun(self.units)
            .filter(|noun| noun.is(Role::Category) && subject.anaphor == Anaphor::Last)?;
        let [.., entry, renamed] = &self.found.findings[..] else { return None };
        let head = self.first_statement(entry).head.clone()?;
        let is_numbered = matches!(&self.units[head.end..], [number, colon, ..] if number.kind == TokenKind::Number && colon.is(Role::Colon));
        let is_same = entry.organs == renamed.organs
            && renamed.places.is_empty()
            && entry.size.and(renamed.size).is_none()
            && !renamed.traits.any(Traits::NOVEL);
        (is_numbered && is_same && !entry.traits.any(Traits::DIAGNOSIS))
            .then(|| self.found.findings.len() - 2)
    }

    /// A remark with nothing just before it: "Impression: Appearances suggest an abscess".
    pub(super) fn summary(&self, subject: &Subject) -> Link {
        let statement = subject.statement;
        let advises = (statement.traits | statement.denied).any(Traits::FOLLOW_UP);
        let words = &self.units[statement.units.clone()];
        if statement.head.is_none()
            && (!advises || words.iter().any(|unit| unit.is(Role::Correlates)))
        {
            return Link::default();
        }
        let mut candidates: Vec<usize> = self.fitting(subject).collect();
        if !subject.organs.is_empty() && statement.head.is_none() {
            // Advice that names an organ is for what is unexplained there.
            candidates.retain(|&id| !self.found.findings[id].traits.any(Traits::DIAGNOSIS));
        } else if subject.organs.is_empty()
            && !self.context.opens_section
            && subject.anaphor != Anaphor::All
        {
            return Link::default();
        }
        self.prefer(&mut candidates, |finding| finding.organs.any(self.lexicon.hosts()));
        self.prefer(&mut candidates, is_unexplained);
        // A conclusion that names no organ may well pass over what was found by the way.
        let may_overlook = statement.traits.any(Traits::NORMAL)
            || candidates.iter().any(|&id| self.found.findings[id].traits.any(Traits::NOVEL));
        let is_sure = self.have_one_organ(&candidates)
            && (self.context.opens_section && !may_overlook || !subject.organs.is_empty());
        Link::to(candidates, if is_sure { Traits::PINPOINTED } else { Traits::CONJECTURED })
    }

    /// A row under a heading, or after another row: "Left upper lobe, solid, 7 mm".
    pub(super) fn row(&self, subject: &Subject) -> Link {
        let statement = subject.statement;
        let lists = self.context.focus.iter().rev().map(|&id| (id, &self.found.findings[id]));
        let mut lists = lists.filter(|(_, list)| {
            list.traits.any(Traits::LESION | Traits::DIAGNOSIS) && self.shares_organ(list, subject)
        });
        let is_row = statement.head.is_none()
            && statement.size.is_some()
            && !statement.places.is_empty()
            && self.context.named.is_empty();
        match lists.next().filter(|_| is_row) {
            Some((id, list))
                if (list.size.is_none() || !list.traits.any(Traits::LESION))
                    && self.is_in_place(list, subject) =>
            {
                Link::to(vec![id], Traits::PINPOINTED | Traits::POINTS_BACK)
            }
            Some((_, list)) => Link {
                inherited: list.traits & (Traits::LESION | Traits::NOUNS),
                ..Link::default()
            },
            None => Link::default(),
        }
    }
}
