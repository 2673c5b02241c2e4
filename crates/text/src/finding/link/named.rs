//! Links a statement that names an earlier finding again, to affirm or to deny it.

use super::fit::{REMEMBERED, has_its_size, is_unexplained, shares_place};
use super::{Link, Linker, Subject};
use crate::finding::anaphor::Anaphor;
use crate::statement::Statement;
use crate::token::Unit;
use crate::vocabulary::{Role, Section, Traits};

impl Linker<'_> {
    /// "The nodule", "these lesions".
    pub(super) fn definite(&self, subject: &Subject) -> Link {
        let Some(noun) = subject.statement.noun(self.units) else { return Link::default() };
        let is_named = |&id: &usize| self.may_be_called(&self.found.findings[id], noun, subject);
        let recent = self.context.named.iter().chain(&self.context.focus).copied();
        let mut near: Vec<usize> = recent
            .filter(is_named)
            .filter(|&id| self.fits(&self.found.findings[id], subject))
            .collect();
        if self.context.focus_is_left
            || near.is_empty()
            || subject.statement.traits.any(Traits::ADDENDUM)
        {
            near = self.fitting(subject).filter(is_named).collect();
            if subject.organs.is_empty() && self.section(subject) == Section::Findings {
                let latest = near.first().map(|&id| self.found.findings[id].organs);
                near.retain(|&id| Some(self.found.findings[id].organs) == latest);
            }
        }
        self.narrow(&mut near, subject);
        self.prefer(&mut near, |finding| finding.noun == noun.concept);
        let is_one_of_several = !noun.plural && near.len() > 1;
        if is_one_of_several && self.section(subject) == Section::Findings {
            near = near.into_iter().max().into_iter().collect();
        }
        let is_sure = self.have_one_organ(&near) || !subject.organs.is_empty();
        Link::to(near, if is_sure { Traits::PINPOINTED } else { Traits::CONJECTURED })
    }

    /// The lesion that a better study moves to another organ: "The film showed a hilar mass. On CT
    /// the mass lies in the mediastinum."
    pub(super) fn relocated(&self, subject: &Subject) -> Link {
        let statement = subject.statement;
        let is_placed_by_verb = statement.head.as_ref().is_some_and(|head| {
            let next = self.units.get(head.end).filter(|next| !next.is(Role::Preposition));
            !self.units[head.clone()].iter().any(Unit::is_site)
                && next.is_some_and(|next| next.is(Role::Verb | Role::Locative))
        });
        let is_of_a_study = |statement: &Statement| {
            let sentence = self.units[self.sentences[statement.sentence].units.clone()]
                .iter()
                .take(REMEMBERED);
            sentence.take_while(|unit| !unit.is_finding()).any(|unit| unit.sense.modality.is_some())
        };
        match &self.found.findings[..] {
            [only]
                if is_placed_by_verb
                    && !only.traits.any(Traits::DIAGNOSIS)
                    && is_of_a_study(statement)
                    && is_of_a_study(&self.statements[self.last_statement(only)]) =>
            {
                Link::to(vec![0], Traits::RELOCATED)
            }
            _ => Link::default(),
        }
    }

    /// A finding that is named afresh, as a conclusion names it: "Pulmonary nodules", "Hepatic cyst".
    pub(super) fn repeated(&self, subject: &Subject) -> Link {
        let statement = subject.statement;
        let Some(noun) = statement.noun(self.units).filter(|_| statement.affirms_finding()) else {
            return self.denial(subject);
        };
        let is_repeated = |&id: &usize| {
            let finding = &self.found.findings[id];
            let first = self.first_statement(finding);
            // A conclusion with no header comes back to the organ, or drops the verbs.
            let is_revisited = finding.passage < self.context.passage
                && (self.section(subject) != Section::Findings || !self.has_verb(statement))
                || statement.sentence > first.sentence + 1
                    && !self.has_verb(statement)
                    && self.has_verb(first);
            let is_same = has_its_size(finding, statement)
                || subject.anaphor == Anaphor::Again
                || self.context.focus.contains(&id)
                    && subject.organs.is_empty()
                    && statement.size.is_none()
                    && noun.plural
                    && finding.noun == noun.concept;
            (is_revisited || is_same)
                && !self.context.named.contains(&id)
                && self.may_be_called(finding, noun, subject)
        };
        let mut candidates: Vec<usize> = self.fitting(subject).filter(is_repeated).collect();
        self.narrow(&mut candidates, subject);
        let finding = |id: &usize| &self.found.findings[*id];
        let is_diagnosis = !noun.traits.any(Traits::LESION | Traits::SIGN);
        let is_evident = |id: &usize| {
            has_its_size(finding(id), statement)
                || shares_place(finding(id).places, statement.places)
                || self.names(finding(id), noun)
        };
        let how = if subject.organs.is_empty()
            && !(self.have_one_organ(&candidates) && (self.context.opens_section || !is_diagnosis))
        {
            if self.section(subject) == Section::Findings {
                return Link::default();
            }
            self.prefer(&mut candidates, is_unexplained);
            Traits::CONJECTURED
        } else if !is_diagnosis || candidates.iter().all(is_evident) {
            Traits::PINPOINTED
        } else if !noun.plural
            && candidates.iter().filter(|id| finding(id).traits.any(Traits::LESION)).count() > 1
        {
            // One cyst does not explain two lesions, and nothing tells which it is.
            Traits::CONJECTURED
        } else {
            Traits::NONE
        };
        Link::to(candidates, how)
    }

    /// A later section's "no liver lesion" or "the lungs are clear".
    pub(super) fn denial(&self, subject: &Subject) -> Link {
        let statement = subject.statement;
        let in_addendum = statement.traits.any(Traits::ADDENDUM);
        let is_said =
            statement.head.is_some() || in_addendum && statement.traits.any(Traits::NORMAL);
        let is_about = |&id: &usize| {
            let finding = &self.found.findings[id];
            let is_earlier = !self.found.mentions[finding.mentions[0]]
                .traits
                .any(statement.traits & (Traits::IMPRESSION | Traits::ADDENDUM));
            let is_named = statement.noun(self.units).is_none_or(|noun| {
                match noun.traits.any(Traits::DIAGNOSIS) {
                    true => {
                        !subject.organs.is_empty()
                            || self.names(finding, noun)
                            || finding.traits.any(noun.traits - Traits::DIAGNOSIS)
                    }
                    false => self.may_be_called(finding, noun, subject),
                }
            });
            is_earlier && is_named && (!subject.organs.is_empty() || statement.head.is_some())
        };
        match self.section(subject) {
            Section::Impression | Section::Addendum if is_said => {
                Link::to(self.fitting(subject).filter(is_about).collect(), Traits::NONE)
            }
            _ => Link::default(),
        }
    }
}
