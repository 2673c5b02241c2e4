//! What speaks for a sentence being said of people in general, and what against.

use super::Sentence;
use crate::token::measure::Measure;
use crate::token::{Lexicon, Token, TokenKind, Unit, WordKey};
use crate::vocabulary::Role::*;
use crate::vocabulary::{Place, Section, Traits};

/// The weight of a `stock` term or header. A general word or a size limit weighs 1.
const STOCK: u32 = 3;
/// With this weight a sentence is general, though it has a size or a side in it.
const BEYOND_DOUBT: u32 = 4;
/// So many different categories, or numbered grades, are a legend.
const LEGEND: usize = 3;
/// Past this many, further general words of a sentence do not count.
const MOST_WORDS: usize = 8;
const CHANGES: Traits = Traits::NEW.and(Traits::LARGER).and(Traits::STABLE).and(Traits::SMALLER);

/// A text, as far as it has been read.
pub(super) struct Words<'a> {
    pub text: &'a str,
    pub tokens: &'a [Token],
    pub units: &'a [Unit],
    pub lexicon: &'a Lexicon,
}

/// The signs in a sentence, or in several together.
#[derive(Clone, Default)]
pub(super) struct Signs {
    pub weight: u32,
    /// Whether it says what only fits one patient: a size, a side, a change, that something is seen.
    pub particular: bool,
    /// Whether it would mislead if it stayed in, or is stock text beyond doubt. Bare advice with a
    /// guideline's name is the guideline applied.
    pub matters: bool,
    pub names_finding: bool,
    /// Whether it names this patient, an image, a side or a lobe.
    pub names_place: bool,
    /// Whether it announces what follows with a colon.
    pub announces: bool,
    categories: Vec<WordKey>,
    /// How many of its clauses start with a number, as the grades of a scale do.
    grades: usize,
    names_scale: bool,
}

impl Signs {
    pub fn of(sentence: &Sentence, &Words { text, tokens, units, lexicon }: &Words) -> Self {
        let words = &units[sentence.units.clone()];
        let headed = sentence.header.is_some_and(|header| header.section == Section::Boilerplate);
        let mut signs = Self {
            weight: STOCK * u32::from(headed),
            matters: headed,
            names_scale: headed,
            ..Self::default()
        };
        signs.announces = words[words.len() - 1].is(Colon);
        let mut counted = Vec::new();
        let mut weigh = |key: WordKey, weight: u32| {
            let is_new = counted.len() < MOST_WORDS && !counted.contains(&key);
            counted.extend(is_new.then_some(key));
            if is_new { weight } else { 0 }
        };
        for (at, unit) in words.iter().enumerate() {
            let own = &tokens[unit.tokens.clone()];
            let is_range = matches!(unit.measure, Some(Measure::Size { from_mm: Some(_), .. }));
            let is_limit = unit.is_threshold() || is_range && unit.kind == TokenKind::Number;
            signs.weight += match unit {
                _ if unit.is(Stock) => weigh(own[0].key, STOCK),
                _ if unit.is(General) || is_limit => weigh(own[0].key, 1),
                _ => own
                    .iter()
                    .filter(|token| lexicon.is_general(token, text))
                    .map(|token| weigh(token.key, 1))
                    .sum(),
            };
            signs.names_finding |= unit.is_finding();
            signs.matters |= is_limit || unit.is(Stock) || unit.is_finding();

            // After "if" or "in patients with", a size is only supposed.
            let is_stated = unit.is_size() && !is_limit && unit.kind == TokenKind::Number
                || unit.is(Reporting) && !unit.is(Verb)
                || unit.kind == TokenKind::Date;
            let is_known = at > 0 && words[at - 1].is(Definite) && unit.is_size();
            signs.particular |= is_stated && (signs.weight == 0 || is_known)
                || unit.is(Particular)
                || !lexicon.places(unit).is_subset(Place::LEVELS);

            let before = at.checked_sub(1).map(|before| &words[before]);
            let is_grade = unit.kind == TokenKind::Number
                && unit.measure.is_none()
                && unit.span.end - unit.span.start <= 2;
            signs.grades +=
                usize::from(is_grade && before.is_none_or(|before| before.is(Colon | Clause)));
            signs.names_scale |= unit.is(Scheme);
            if unit.is(Category)
                && !before.is_some_and(|before| {
                    before.is(Or | Comma | And | Opens | Earlier | Preposition)
                })
            {
                signs.categories.extend(unit.concept.map(|id| lexicon.entry(id).key));
            }
        }
        // A change or a sighting is particular in a sentence with hardly a general word.
        let is_told = |at: usize| {
            let is_alternative = at > 0 && words[at - 1].is(Or);
            words[at].traits.any(CHANGES) && !is_alternative || words[at].is(Reporting)
        };
        signs.particular |= signs.weight < 2 && (0..words.len()).any(is_told);
        signs.names_place =
            words.iter().any(|unit| unit.is(Particular) || !lexicon.places(unit).is_empty());
        signs.particular &= signs.weight < BEYOND_DOUBT || signs.names_place;
        signs
    }

    pub fn sum(all: &[Self]) -> Self {
        let mut sum = Self::default();
        for signs in all {
            sum.weight += signs.weight;
            sum.matters |= signs.matters;
            sum.grades += signs.grades;
            sum.names_scale |= signs.names_scale;
            for category in &signs.categories {
                if sum.categories.len() < LEGEND && !sum.categories.contains(category) {
                    sum.categories.push(*category);
                }
            }
        }
        sum
    }

    pub fn is_legend(&self) -> bool {
        self.categories.len() >= LEGEND || self.names_scale && self.grades >= LEGEND
    }

    /// Whether stock text evidently starts here.
    pub fn is_strong(&self) -> bool {
        self.weight >= 2 || self.is_legend() || self.any() && self.announces
    }

    /// Whether it has any sign at all.
    pub fn any(&self) -> bool {
        self.weight > 0 || !self.categories.is_empty() || self.grades > 0 || self.names_scale
    }

    /// Whether it may head a legend, and is not the report's own category just above one.
    pub fn may_head_legend(&self) -> bool {
        self.names_scale || self.weight > 0 && self.categories.is_empty()
    }
}
