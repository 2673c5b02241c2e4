//! Groups tokens into units: a term of the vocabulary, a measurement, or one other token.

use std::ops::Range;

use enumset::EnumSet;

use super::measure::{self, Measure};
use super::{ConceptId, Gap, Lexicon, Token, TokenKind, Word};
use crate::Span;
use crate::vocabulary::{
    Assertion, Concept, Modality, Organs, Place, Role, Section, StepAction, Traits,
};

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
    pub(crate) sense: Sense,
}

/// What the stages ask of every unit's concept. It is copied here because few units have any of it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sense {
    /// The side, lobe or segment that it names.
    pub places: EnumSet<Place>,
    /// The section that it opens if it is a header.
    pub section: Option<Section>,
    /// The kind of imaging that it names.
    pub modality: Option<Modality>,
    /// What it would have done, if it were advised.
    pub action: Option<StepAction>,
    pub names_region: bool,
    /// Whether it asserts something of the words around it.
    pub is_cue: bool,
    /// Whether it is a number, a month or a unit of measurement.
    pub has_value: bool,
}

impl Default for Unit {
    /// A word that the vocabulary lacks.
    fn default() -> Self {
        Self {
            span: Span::default(),
            tokens: 0..0,
            concept: None,
            roles: EnumSet::empty(),
            traits: Traits::NONE,
            assertions: EnumSet::empty(),
            organs: Organs::NONE,
            nearby: false,
            plural: false,
            measure: None,
            kind: TokenKind::Word,
            gap: Gap::None,
            sense: Sense::default(),
        }
    }
}

impl Unit {
    /// A concept's unit, before it has a place in a text.
    pub(super) fn meaning(
        id: ConceptId,
        concept: &Concept,
        traits: Traits,
        organs: Organs,
    ) -> Self {
        let &Concept { roles, places, section, modality, .. } = concept;
        let by_role = match roles {
            _ if roles.contains(Role::Procedure) => Some(StepAction::Biopsy),
            _ => roles.contains(Role::Imaging).then_some(StepAction::FollowUp),
        };
        let sense = Sense {
            places,
            section,
            modality,
            action: concept.action.or(modality.map(Modality::action)).or(by_role),
            names_region: !concept.regions.is_empty(),
            is_cue: concept.forward.or(concept.backward).is_some(),
            has_value: concept.value.is_some(),
        };
        Self { concept: Some(id), roles, traits, organs, sense, ..Self::default() }
    }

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

    pub(crate) fn is_numeral(&self) -> bool {
        matches!(self.kind, TokenKind::Number | TokenKind::Date)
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

    /// Whether it starts a noun phrase: "the", "a few".
    pub(crate) fn is_determiner(&self) -> bool {
        self.is(Role::Definite | Role::Indefinite)
    }

    /// Whether it starts a clause that brings something up: "there is", "we see".
    pub(crate) fn announces(&self) -> bool {
        self.is(Role::Clause) && self.is(Role::Reporting)
    }

    /// Whether it stands between noun phrases rather than inside one.
    pub(crate) fn is_connector(&self) -> bool {
        use Role::*;
        self.is(Preposition | Locative | Beside | Verb | Link | And | Or | With | Clause | Relative)
            || self.is(Comma | Colon | Dash | Open | Stop | Question)
    }
}

/// Every role that any of the units has.
pub(crate) fn roles_of(units: &[Unit]) -> EnumSet<Role> {
    units.iter().fold(EnumSet::empty(), |all, unit| all | unit.roles)
}

/// The units of `tokens`, and what the lexicon knows of each token.
pub(crate) fn group(text: &str, tokens: &[Token], lexicon: &Lexicon) -> (Vec<Unit>, Vec<Word>) {
    let mut units = Vec::with_capacity(tokens.len());
    let (words, unknown) = (lexicon.look_up(text, tokens), Unit::default());
    let mut at = 0;
    while let Some(first) = tokens.get(at) {
        let found = lexicon.longest_match(&tokens[at..], &words[at..]);
        let (meaning, length) =
            found.map_or((&unknown, 1), |(id, length)| (&lexicon.entry(id).unit, length));
        let end = at + length;
        units.extend_from_slice(std::slice::from_ref(meaning));
        let unit = units.last_mut().expect("one was added");
        (unit.span, unit.tokens) = (first.span.to(tokens[end - 1].span), at..end);
        (unit.kind, unit.gap) = (first.kind, first.gap);
        if meaning.is_finding() && tokens[end - 1].is_plural(text) {
            unit.plural = true;
            if unit.traits.any(Traits::LESION | Traits::FOCAL) {
                unit.traits |= Traits::MULTIPLE;
            }
        }
        if measure::may_end_with(unit) {
            measure::fold(text, &mut units, lexicon);
        }
        at = end;
    }
    (units, words)
}
