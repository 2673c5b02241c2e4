//! Finds the earlier descriptions that a statement takes up: one lesion over several sentences.

use enumset::{EnumSet, enum_set};

use super::anaphor::{Anaphor, names_a_study};
use crate::layout::Sentence;
use crate::statement::Statement;
use crate::token::{ConceptId, Lexicon, Unit};
use crate::vocabulary::{Organs, Place, Role, Section, Traits};

/// How many earlier findings a statement is compared with, which keeps a huge text linear.
const REMEMBERED: usize = 48;
/// The most statements that one can refer to.
const MOST_REFERENCES: usize = 24;
/// How many sentences back "it" or a bare remark can reach.
const PRONOUN_REACH: usize = 3;

const SIDES: EnumSet<Place> = enum_set!(Place::Right | Place::Left);
const LEVELS: EnumSet<Place> = enum_set!(Place::Upper | Place::Middle | Place::Lower);

pub(crate) struct References<'a> {
    sentences: &'a [Sentence],
    units: &'a [Unit],
    lexicon: &'a Lexicon,
    /// The statements read so far that affirm a finding.
    findings: Vec<usize>,
}

impl<'a> References<'a> {
    pub fn new(sentences: &'a [Sentence], units: &'a [Unit], lexicon: &'a Lexicon) -> Self {
        Self { sentences, units, lexicon, findings: Vec::new() }
    }

    /// Links the next statement in reading order to those that it takes up, among the organs of
    /// `region` if that has any, and returns their organs.
    pub fn link(&mut self, statements: &mut [Statement], index: usize, region: Organs) -> Organs {
        let anaphor = Anaphor::of(statements, index, self.sentences, self.units, self.lexicon);
        let (mut antecedents, organs) = self.antecedents(statements, index, anaphor, region);
        antecedents.extend(self.explained_together(statements, index));
        if antecedents.is_empty()
            && anaphor == Anaphor::Definite
            && let Some(earlier) = self.relocated(statements, index)
        {
            statements[earlier].later |= Traits::RELOCATED;
        }
        let mut refers_to = antecedents.clone();
        refers_to.extend(antecedents.iter().flat_map(|&earlier| &statements[earlier].refers_to));
        refers_to.sort_unstable_by(|a, b| b.cmp(a));
        refers_to.dedup();
        refers_to.truncate(MOST_REFERENCES);

        statements[index].traits |= anaphor.traits();
        let Statement { traits, denied, mm, .. } = statements[index];
        for &earlier in &refers_to {
            let Ok([earlier, later]) = statements.get_disjoint_mut([earlier, index]) else {
                continue;
            };
            later.earlier |= earlier.traits;
            earlier.later |= traits;
            earlier.later_denied |= denied;
            if mm.is_none() && earlier.mm > later.mm {
                later.mm = earlier.mm;
            }
            earlier.mm = earlier.mm.or(mm);
        }
        statements[index].refers_to = refers_to;
        if statements[index].affirms_finding() {
            self.findings.push(index);
        }
        organs
    }

    fn antecedents(
        &self,
        statements: &[Statement],
        index: usize,
        anaphor: Anaphor,
        region: Organs,
    ) -> (Vec<usize>, Organs) {
        let statement = &statements[index];
        let section = self.sentences[statement.sentence].section;
        if anaphor == Anaphor::Novel || anaphor == Anaphor::None && section == Section::Findings {
            return Default::default();
        }
        let same_section =
            |earlier: &usize| self.sentences[statements[*earlier].sentence].section == section;
        let in_region = |earlier: &Statement| {
            region.is_empty() || !statement.organs.is_empty() || earlier.organs.any(region)
        };
        let remembered = self.findings.iter().rev().take(REMEMBERED).copied();
        let fitting = remembered.filter(|&earlier| {
            fits(&statements[earlier], statement) && in_region(&statements[earlier])
        });

        if let (Anaphor::Named, Some(noun)) = (anaphor, statement.noun(self.units)) {
            let kind = noun.traits - Traits::DIAGNOSIS;
            let called_so: Vec<usize> =
                fitting.filter(|&earlier| statements[earlier].traits.any(kind)).collect();
            let organs =
                called_so.first().map(|&latest| statements[latest].organs).unwrap_or_default();
            return (called_so, organs);
        }
        // "The nodules" on a later study are those of every study before it.
        let is_restudied = anaphor == Anaphor::Definite && self.names_a_study(statement);
        if matches!(anaphor, Anaphor::Last | Anaphor::Definite) && !is_restudied {
            let near = |earlier: &usize| {
                same_section(earlier)
                    && (anaphor == Anaphor::Definite
                        || statement.sentence - statements[*earlier].sentence <= PRONOUN_REACH)
            };
            if let Some(found) =
                self.last_described(statements, statement, fitting.clone().filter(near))
            {
                return found;
            }
            // A remark such as "No enhancement" says too little to sum up the report.
            let sums_up = statement.head.is_some()
                || (statement.traits | statement.denied).any(Traits::FOLLOW_UP);
            if section == Section::Findings && !sums_up {
                return Default::default();
            }
        }
        let is_candidate = |earlier: &usize| match anaphor {
            Anaphor::None => !same_section(earlier),
            Anaphor::Again => statements[*earlier].sentence != statement.sentence,
            _ => true,
        };
        self.singled_out(statements, statement, fitting.filter(is_candidate).collect())
    }

    /// The earlier statements of its sentence that a statement's explanation also covers: the mass in
    /// "a mass with a thick wall, likely an abscess", the nodules in "nodules and cavities due to TB".
    fn explained_together(&self, statements: &[Statement], index: usize) -> std::ops::Range<usize> {
        let first = self.sentences[statements[index].sentence]
            .statements
            .start
            .max(index.saturating_sub(MOST_REFERENCES));
        let covers = |&at: &usize| {
            let (earlier, later) = (&statements[at], &statements[at + 1]);
            let joint = &self.units[later.units.start];
            let is_detail = joint.is(Role::With)
                || self.units[earlier.units.start].is(Role::With)
                    && joint.is(Role::And | Role::Comma);
            let is_bare = joint.is(Role::And | Role::Comma)
                && earlier.mm.is_none()
                && earlier.head.as_ref().is_some_and(|head| head.end == later.units.start);
            (is_detail || is_bare) && !earlier.explained && fits(earlier, later)
        };
        let covered = if statements[index].explained {
            (first..index).rev().take_while(covers).count()
        } else {
            0
        };
        index - covered..index
    }

    /// The lesion that a statement moves to another organ: "The film shows a hilar mass. On CT the
    /// mass lies in the mediastinum."
    fn relocated(&self, statements: &[Statement], index: usize) -> Option<usize> {
        let statement = &statements[index];
        let head = statement.head.as_ref()?;
        let placed_by_verb = !self.units[head.clone()].iter().any(Unit::is_site)
            && self.units.get(head.end)?.is(Role::Verb | Role::Locative)
            && !self.units[head.end].is(Role::Preposition);
        let mut near = self
            .findings
            .iter()
            .rev()
            .take_while(|&&earlier| statement.sentence == statements[earlier].sentence + 1);
        let earlier = near.find(|&&earlier| {
            statements[earlier]
                .noun(self.units)
                .is_some_and(|noun| !noun.traits.any(Traits::DIAGNOSIS))
        })?;
        let only_one = self
            .findings
            .iter()
            .rev()
            .take(REMEMBERED)
            .filter(|&&other| statements[other].traits.any(Traits::LESION))
            .count()
            <= 1;
        (placed_by_verb
            && only_one
            && !statement.organs.is_empty()
            && self.names_a_study(&statements[*earlier])
            && self.names_a_study(statement))
        .then_some(*earlier)
    }

    /// The latest lesion among `near`, by preference one with the statement's own noun, and the
    /// details that were given with it: "a nodule with a halo".
    fn last_described(
        &self,
        statements: &[Statement],
        statement: &Statement,
        near: impl Iterator<Item = usize> + Clone,
    ) -> Option<(Vec<usize>, Organs)> {
        let noun = statement.noun(self.units).map(|noun| noun.concept);
        let lesions = near
            .clone()
            .filter(|&earlier| statements[earlier].traits.any(Traits::LESION | Traits::DIAGNOSIS));
        let same_noun = lesions
            .clone()
            .find(|&earlier| noun.is_some_and(|noun| self.names(&statements[earlier], noun)));
        let hosted =
            || near.clone().find(|&earlier| statements[earlier].organs.any(self.lexicon.hosts()));
        let last = same_noun
            .or_else(|| {
                lesions.clone().find(|&earlier| statements[earlier].traits.any(Traits::LESION))
            })
            .or_else(hosted)?;
        let described = &statements[last];
        let is_detail = |other: &Statement| {
            [other, described].iter().any(|either| self.units[either.units.start].is(Role::With))
                && other.sentence == described.sentence
                && other.organs == described.organs
                && other.sentence != statement.sentence
        };
        Some((
            near.filter(|&earlier| earlier == last || is_detail(&statements[earlier])).collect(),
            described.organs,
        ))
    }

    /// The candidates that a summing-up is about. What it passes over in silence still stands.
    fn singled_out(
        &self,
        statements: &[Statement],
        summary: &Statement,
        mut candidates: Vec<usize>,
    ) -> (Vec<usize>, Organs) {
        let mut prefer = |test: &dyn Fn(&Statement) -> bool| {
            if candidates.iter().any(|&earlier| test(&statements[earlier])) {
                candidates.retain(|&earlier| test(&statements[earlier]));
            }
        };
        let is_lesion = |statement: &Statement| statement.traits.any(Traits::LESION);
        let own = &self.units[summary.units.clone()];
        if let Some(diagnosis) =
            own.iter().rfind(|unit| unit.traits.any(Traits::DIAGNOSIS) && !unit.is_negated())
        {
            let diagnosed = |earlier: &Statement| {
                self.names(earlier, diagnosis.concept)
                    && !self.units[earlier.units.start].is(Role::With)
            };
            prefer(&|earlier| diagnosed(earlier) && (is_lesion(earlier) || !is_lesion(summary)));
        }
        prefer(&|earlier| earlier.mm.is_some() && earlier.mm == summary.mm);
        if !summary.organs.is_empty() {
            return (candidates, summary.organs);
        }
        // With no organ named, it is about the first measured lesion. It may also name what the
        // other organs' undiagnosed lesions are, but is not taken to explain them away.
        prefer(&|earlier| earlier.organs.any(self.lexicon.hosts()));
        let in_order = || candidates.iter().rev().map(|&earlier| &statements[earlier]);
        let lesions = || in_order().filter(|earlier| is_lesion(earlier));
        let main = lesions()
            .find(|earlier| earlier.mm.is_some())
            .or_else(|| lesions().next())
            .or_else(|| in_order().next());
        let main = main.map(|main| main.organs).unwrap_or_default();
        let undiagnosed =
            lesions().filter(|earlier| !(earlier.traits | earlier.later).any(Traits::DIAGNOSIS));
        let organs = main | undiagnosed.map(|earlier| earlier.organs).collect();
        candidates.retain(|&earlier| statements[earlier].organs.any(main));
        (candidates, organs)
    }

    fn names_a_study(&self, statement: &Statement) -> bool {
        names_a_study(&self.units[self.sentences[statement.sentence].units.clone()], self.lexicon)
    }

    fn names(&self, statement: &Statement, concept: Option<ConceptId>) -> bool {
        self.units[statement.units.clone()]
            .iter()
            .take(REMEMBERED)
            .any(|unit| unit.concept == concept && !unit.is_negated())
    }
}

/// Whether nothing that the two say of their place rules out that they are one thing.
fn fits(earlier: &Statement, later: &Statement) -> bool {
    let agree = |kind: EnumSet<Place>| {
        let (first, second) = (earlier.places & kind, later.places & kind);
        first.is_empty() || second.is_empty() || !first.is_disjoint(second)
    };
    let same_organ =
        later.organs.is_empty() || earlier.organs.is_empty() || earlier.organs.any(later.organs);
    same_organ && agree(SIDES) && agree(LEVELS) && agree(!(SIDES | LEVELS))
}
