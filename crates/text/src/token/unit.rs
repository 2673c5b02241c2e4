//! Groups tokens into units: a term of the vocabulary, a measurement, or one other token.

use std::ops::Range;

use enumset::EnumSet;

use super::measure::{self, Measure};
use super::{ConceptId, Gap, Lexicon, Token, TokenKind};
use crate::Span;
use crate::vocabulary::{Assertion, Organs, Role, Traits};

/// What the later stages treat as one word.
#[derive(Clone, Debug)]
pub struct Unit {
    /// Where it is.
    pub span: Span,
    /// Its tokens, as indices into the document's.
    pub tokens: Range<usize>,
    /// Its meaning, if the vocabulary has one.
    pub concept: Option<ConceptId>,
    /// What it does in the sentence.
    pub roles: EnumSet<Role>,
    /// What it says of a finding.
    pub traits: Traits,
    /// What cues assert of it.
    pub assertions: EnumSet<Assertion>,
    /// The organ that it names or lies in.
    pub organs: Organs,
    /// Whether it names an organ that a finding only lies near.
    pub(crate) nearby: bool,
    /// Whether it names several findings.
    pub(crate) plural: bool,
    pub(crate) measure: Option<Measure>,
    pub(crate) kind: TokenKind,
    pub(crate) gap: Gap,
}

impl Unit {
    /// Whether it has any of these roles.
    pub fn is(&self, roles: impl Into<EnumSet<Role>>) -> bool {
        !self.roles.is_disjoint(roles.into())
    }

    /// Whether it names an abnormality.
    pub fn is_finding(&self) -> bool {
        self.traits.any(Traits::FINDING)
    }

    /// Whether it names a place and nothing else.
    pub fn is_site(&self) -> bool {
        !self.organs.is_empty() && !self.is_finding()
    }

    /// Its concept, if that is a finding, an organ or a description rather than grammar.
    pub fn clinical_concept(&self) -> Option<ConceptId> {
        self.concept.filter(|_| self.traits != Traits::NONE || !self.organs.is_empty())
    }

    /// Whether a cue negates it.
    pub fn is_negated(&self) -> bool {
        self.assertions.contains(Assertion::Negated)
    }

    /// Whether it is said of this patient now, surely or not.
    pub fn is_affirmed(&self) -> bool {
        (self.assertions - Assertion::Uncertain).is_empty()
    }

    pub(crate) fn is_size(&self) -> bool {
        matches!(self.measure, Some(Measure::Size { .. }))
    }

    /// Whether it is a date or a year.
    pub(crate) fn is_dating(&self) -> bool {
        let is_year = self.kind == TokenKind::Number && self.span.end - self.span.start == 4;
        self.kind == TokenKind::Date || is_year && self.measure.is_none()
    }

    /// Whether it is a limit, such as "under 6 mm", and no measurement.
    pub(crate) fn is_threshold(&self) -> bool {
        matches!(self.measure, Some(Measure::Size { is_threshold: true, .. }))
    }

    /// Whether it stands between noun phrases rather than inside one.
    pub(crate) fn is_connector(&self) -> bool {
        use Role::*;
        self.is(Preposition | Locative | Beside | Verb | Link | And | Or | With | Clause | Relative)
            || self.is(Comma | Colon | Dash | Open | Stop | Question)
    }
}

pub(crate) fn group(text: &str, tokens: &[Token], lexicon: &Lexicon) -> Vec<Unit> {
    let mut units = Vec::with_capacity(tokens.len());
    let words = lexicon.look_up(text, tokens);
    let mut at = 0;
    while let Some(first) = tokens.get(at) {
        let found = lexicon.longest_match(&tokens[at..], &words[at..]);
        let end = at + found.map_or(1, |(_, length)| length);
        let entry = found.map(|(id, _)| lexicon.entry(id));
        units.push(Unit {
            span: first.span.to(tokens[end - 1].span),
            tokens: at..end,
            concept: found.map(|(id, _)| id),
            roles: entry.map(|entry| entry.concept.roles).unwrap_or_default(),
            traits: entry.map(|entry| entry.traits).unwrap_or_default(),
            assertions: EnumSet::empty(),
            organs: entry.map(|entry| entry.organs).unwrap_or_default(),
            nearby: false,
            plural: false,
            measure: None,
            kind: first.kind,
            gap: first.gap,
        });
        if let Some(lesion) = units.last_mut().filter(|unit| unit.is_finding())
            && tokens[end - 1].is_plural(text)
        {
            lesion.plural = true;
            if lesion.traits.any(Traits::LESION | Traits::FOCAL) {
                lesion.traits |= Traits::MULTIPLE;
            }
        }
        measure::fold(text, &mut units, lexicon);
        at = end;
    }
    units
}
