//! Finds the earlier findings that a statement is about.

use super::anaphor::Anaphor;
use super::fit::{REMEMBERED, shares_place};
use super::track::Context;
use super::{Finding, Findings};
use crate::layout::Sentence;
use crate::statement::Statement;
use crate::token::{Lexicon, TokenKind, Unit};
use crate::vocabulary::{Organs, Role, Section, Traits};

/// The most findings that one statement can be about.
pub(super) const MOST_LINKS: usize = 24;
/// What may turn out to be a lesion.
pub(super) const FOCAL: Traits = Traits::LESION.and(Traits::FOCAL);

/// A statement, with what its wording and its surroundings tell of it.
pub(super) struct Subject<'a> {
    pub statement: &'a Statement,
    pub anaphor: Anaphor,
    /// Its organs, from its sentence or its label.
    pub organs: Organs,
    /// The organs of the region that it names, if it does.
    pub region: Organs,
}

/// What a statement is about.
#[derive(Default)]
pub(super) struct Link {
    /// The findings that it takes up; none if it starts a new one.
    pub findings: Vec<usize>,
    /// The other findings of its sentence that its explanation covers.
    pub companions: Vec<usize>,
    /// How firm the link is.
    pub traits: Traits,
    /// For a further row of a list, what the list is of.
    pub inherited: Traits,
}

impl Link {
    fn to(findings: Vec<usize>, traits: Traits) -> Self {
        Self { findings, traits, ..Self::default() }
    }

    fn or_else(self, other: impl FnOnce() -> Self) -> Self {
        if self.findings.is_empty() && self.inherited.is_empty() { other() } else { self }
    }
}

pub(super) struct Linker<'a> {
    pub found: &'a Findings,
    pub context: &'a Context,
    pub statements: &'a [Statement],
    pub sentences: &'a [Sentence],
    pub units: &'a [Unit],
    pub lexicon: &'a Lexicon,
}

impl Linker<'_> {
    pub fn link(&self, subject: &Subject) -> Link {
        let statement = subject.statement;
        let entry = self
            .context
            .entry
            .filter(|_| statement.units.start == self.sentences[statement.sentence].units.start);
        let is_incidental =
            || self.units[statement.units.clone()].iter().any(|unit| unit.is(Role::Incidental));
        let mut link = match subject.anaphor {
            _ if entry.is_some() => {
                Link::to(Vec::from_iter(entry), Traits::PINPOINTED | Traits::POINTS_BACK)
            }
            // A conclusion's "incidental nodule" is new to the conclusion, and not to the report.
            Anaphor::Novel
                if statement.traits.any(Traits::IMPRESSION)
                    && (statement.traits.any(Traits::LESION) || is_incidental()) =>
            {
                let mut link = self.repeated(subject);
                link.findings.retain(|&id| !self.found.findings[id].traits.any(Traits::IMPRESSION));
                link
            }
            Anaphor::Novel => Link::default(),
            _ if statement.traits.any(Traits::RETRACTED)
                && statement.head.is_none()
                && statement.traits.any(Traits::ADDENDUM) =>
            {
                Link::to(self.fitting(subject).collect(), Traits::PINPOINTED)
            }
            // A study's own category speaks for all that it found in the organ.
            Anaphor::All
                if statement.noun(self.units).is_some_and(|noun| noun.is(Role::Category)) =>
            {
                Link::to(self.fitting(subject).collect(), Traits::PINPOINTED)
            }
            Anaphor::Last | Anaphor::All => self.remark(subject).or_else(|| self.summary(subject)),
            Anaphor::Definite => self
                .definite(subject)
                .or_else(|| self.repeated(subject))
                .or_else(|| self.relocated(subject)),
            _ if statement.head.is_none() => self.row(subject).or_else(|| self.denial(subject)),
            _ => self.repeated(subject),
        };
        link.findings.extend(
            self.graded_entry(subject)
                .filter(|entry| !link.findings.is_empty() && !link.findings.contains(entry)),
        );
        link.findings.truncate(MOST_LINKS);
        link.companions = self.explained_together(subject);
        link.companions.retain(|companion| !link.findings.contains(companion));
        link
    }

    /// "It measures 4 mm", "Likely a cyst", "No follow-up is needed": of what was named last.
    fn remark(&self, subject: &Subject) -> Link {
        let statement = subject.statement;
        let in_sentence = !self.context.named.is_empty();
        let last = if in_sentence { &self.context.named } else { &self.context.focus };
        let words = &self.units[self.sentences[statement.sentence].units.clone()];
        // "Correlate clinically and follow up" closes a report, and is for no one lesion.
        if !in_sentence
            && statement.head.is_none()
            && words.iter().any(|unit| unit.is(Role::Correlates))
            && !words
                .iter()
                .any(|unit| self.lexicon.modality(unit).is_some() || unit.is(Role::Procedure))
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
    fn graded_entry(&self, subject: &Subject) -> Option<usize> {
        subject
            .statement
            .noun(self.units)
            .filter(|noun| noun.is(Role::Category) && subject.anaphor == Anaphor::Last)?;
        let [.., entry, renamed] = &self.found.findings[..] else { return None };
        let head =
            self.statements[self.found.mentions[entry.mentions[0]].statement].head.clone()?;
        let is_numbered = matches!(&self.units[head.end..], [number, colon, ..] if number.kind == TokenKind::Number && colon.is(Role::Colon));
        let is_same = entry.organs == renamed.organs
            && renamed.places.is_empty()
            && entry.size.and(renamed.size).is_none()
            && !renamed.traits.any(Traits::NOVEL);
        (is_numbered && is_same && !entry.traits.any(Traits::DIAGNOSIS))
            .then(|| self.found.findings.len() - 2)
    }

    /// A remark with nothing just before it: "Impression: Appearances suggest an abscess".
    fn summary(&self, subject: &Subject) -> Link {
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
        self.prefer(&mut candidates, |finding| {
            finding.traits.any(FOCAL) && !finding.traits.any(Traits::DIAGNOSIS)
        });
        let first = candidates.first().map(|&id| self.found.findings[id].organs);
        let has_one_organ =
            candidates.iter().all(|&id| Some(self.found.findings[id].organs) == first);
        // A conclusion that names no organ may well pass over what was found by the way.
        let may_overlook = statement.traits.any(Traits::NORMAL)
            || candidates.iter().any(|&id| self.found.findings[id].traits.any(Traits::NOVEL));
        let is_sure = has_one_organ
            && (self.context.opens_section && !may_overlook || !subject.organs.is_empty());
        Link::to(candidates, if is_sure { Traits::PINPOINTED } else { Traits::CONJECTURED })
    }

    /// "The nodule", "these lesions".
    fn definite(&self, subject: &Subject) -> Link {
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
        let first = near.first().map(|&id| self.found.findings[id].organs);
        let has_one_organ = near.iter().all(|&id| Some(self.found.findings[id].organs) == first);
        Link::to(
            near,
            if has_one_organ || !subject.organs.is_empty() {
                Traits::PINPOINTED
            } else {
                Traits::CONJECTURED
            },
        )
    }

    /// The lesion that a better study moves to another organ: "The film showed a hilar mass. On CT
    /// the mass lies in the mediastinum."
    fn relocated(&self, subject: &Subject) -> Link {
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
            sentence
                .take_while(|unit| !unit.is_finding())
                .any(|unit| self.lexicon.modality(unit).is_some())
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
    fn repeated(&self, subject: &Subject) -> Link {
        let statement = subject.statement;
        let Some(noun) = statement.noun(self.units).filter(|_| statement.affirms_finding()) else {
            return self.denial(subject);
        };
        let has_its_size =
            |finding: &Finding| statement.size.zip(finding.size).is_some_and(|(a, b)| a.mm == b.mm);
        let is_repeated = |&id: &usize| {
            let finding = &self.found.findings[id];
            let first = &self.statements[self.found.mentions[finding.mentions[0]].statement];
            // A conclusion with no header comes back to the organ, or drops the verbs.
            let is_revisited = finding.passage < self.context.passage
                && (self.section(subject) != Section::Findings || !self.has_verb(statement))
                || statement.sentence > first.sentence + 1
                    && !self.has_verb(statement)
                    && self.has_verb(first);
            let is_same = has_its_size(finding)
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
            has_its_size(finding(id))
                || shares_place(finding(id).places, statement.places)
                || self.names(finding(id), noun)
        };
        let first = candidates.first().map(|id| finding(id).organs);
        let has_one_organ = candidates.iter().all(|id| Some(finding(id).organs) == first);
        let how = if subject.organs.is_empty()
            && !(has_one_organ && (self.context.opens_section || !is_diagnosis))
        {
            if self.section(subject) == Section::Findings {
                return Link::default();
            }
            self.prefer(&mut candidates, |finding| {
                finding.traits.any(FOCAL) && !finding.traits.any(Traits::DIAGNOSIS)
            });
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

    /// A row under a heading, or after another row: "Left upper lobe, solid, 7 mm".
    fn row(&self, subject: &Subject) -> Link {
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

    /// A later section's "no liver lesion" or "the lungs are clear".
    fn denial(&self, subject: &Subject) -> Link {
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

    /// The earlier findings of its sentence that a statement's explanation also covers: the mass in
    /// "a mass with a thick wall, likely an abscess", the nodules in "nodules and cavities due to TB".
    fn explained_together(&self, subject: &Subject) -> Vec<usize> {
        let mut later = subject.statement;
        let covers = |&&id: &&usize| {
            let finding = &self.found.findings[id];
            let earlier = &self.statements[self.last_statement(finding)];
            let joint = &self.units[later.units.start];
            // "A nodule lies in the scar and was thought to be a sequela."
            let returns = self.units[later.units.clone()]
                .windows(2)
                .any(|pair| pair[0].is(Role::And) && pair[1].is(Role::Verb | Role::Link));
            let is_detail = joint.is(Role::With)
                || returns && joint.is(Role::And | Role::Locative | Role::Beside | Role::Source)
                || finding.is_detail && joint.is(Role::And | Role::Comma);
            let is_listed = joint.is(Role::And | Role::Comma)
                && earlier.size.is_none()
                && !earlier.traits.any(Traits::MASS)
                && earlier.head.as_ref().is_some_and(|head| {
                    head.end == later.units.start || !earlier.traits.any(Traits::LESION)
                });
            let is_covered = (is_detail || is_listed)
                && !earlier.explained
                && self.shares_organ(finding, subject);
            later = earlier;
            is_covered
        };
        match subject.statement.explained && subject.statement.traits.any(Traits::DIAGNOSIS) {
            true => self
                .context
                .named
                .iter()
                .rev()
                .take(MOST_LINKS)
                .take_while(covers)
                .copied()
                .collect(),
            false => Vec::new(),
        }
    }
}
