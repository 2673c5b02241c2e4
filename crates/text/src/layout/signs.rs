//! What speaks for a sentence being said of people in general, and what against.

use enumset::EnumSet;
use rustc_hash::FxHashSet;

use super::Sentence;
use super::legend::Legend;
use crate::token::measure::Measure;
use crate::token::{Gap, Lexicon, Token, TokenKind, Unit, Word, WordKey};
use crate::vocabulary::Role::*;
use crate::vocabulary::{Place, Section, Traits};

/// The weight of a `stock` term or header. A general word or a size limit weighs 1.
const STOCK: u32 = 3;
/// With this weight a sentence is general, though it has a size or a side in it.
const BEYOND_DOUBT: u32 = 4;
/// Past this many, further general words of a sentence do not count.
const MOST_WORDS: usize = 8;
/// The generality of a sentence's words adds 1 to its weight for each such step past the first, up to
/// [`BEYOND_DOUBT`]. Below minus one step, the sentence is about this patient.
const GENERALITY_STEP: i32 = 15;
/// The most units in a heading, or before the colon of a row.
const LONGEST_HEADING: usize = 10;
const LESIONS: Traits = Traits::LESION.and(Traits::MALIGNANT);
const CHANGES: Traits = Traits::NEW.and(Traits::LARGER).and(Traits::STABLE).and(Traits::SMALLER);

/// A text, as far as it has been read.
pub(super) struct Words<'a> {
    pub text: &'a str,
    pub tokens: &'a [Token],
    /// What the lexicon knows of each token.
    pub known: &'a [Word],
    pub units: &'a [Unit],
    pub lexicon: &'a Lexicon,
}

/// The signs in a sentence, or in several together.
#[derive(Clone, Default)]
pub(super) struct Signs {
    pub weight: u32,
    /// Whether the learnt weights of its words speak for stock text.
    pub reads_as_stock: bool,
    /// Whether it says what only fits one patient: a size, a side, a change, that something is seen.
    pub particular: bool,
    /// Whether it says so outright, by a measurement, a sighting or "the nodule".
    pub states: bool,
    /// Whether it would mislead if it stayed in, or is stock text beyond doubt. Bare advice with a
    /// guideline's name is the guideline applied.
    pub matters: bool,
    pub names_finding: bool,
    /// Whether it names a finding or a part of the body.
    pub names_body: bool,
    /// Whether it has what a report's own last words have: one lesion, a category, advice, an alert.
    pub concludes: bool,
    /// Whether it names this patient, an image, a day, a side or a lobe.
    pub names_place: bool,
    /// Whether it announces what follows with a colon.
    pub announces: bool,
    /// Whether it is short, and has no full stop or colon.
    pub is_heading: bool,
    /// Whether it is a few words, a colon or dash, and more.
    pub is_row: bool,
    /// Whether it is a row that starts with a limit: "Under 6 mm: no follow-up".
    pub starts_table: bool,
    pub legend: Legend,
}

impl Signs {
    pub fn of(sentence: &Sentence, all: &Words) -> Self {
        let words = &all.units[sentence.units.clone()];
        let has = |test: fn(&Unit) -> bool| words.iter().any(test);
        let Contents { traits, places, is_dated, has_limit, has_organ } = Contents::of(words);
        let is_headed =
            sentence.header.is_some_and(|header| header.section == Section::Boilerplate);
        let is_gap = |unit: &Unit| unit.is(Colon) || unit.is(Dash) && unit.gap != Gap::None;
        let announces = words[words.len() - 1].is(Colon);
        let may_be_row = sentence.has(Colon | Dash) && !announces;
        let key =
            may_be_row.then(|| words.iter().take(LONGEST_HEADING + 1).position(is_gap)).flatten();
        let legend = Legend::of(all.text, sentence, words, is_headed, all.lexicon);

        let steps = generality(words, all) / GENERALITY_STEP;
        let (listed, states) = weigh(words, STOCK * u32::from(is_headed), all);
        let concludes = listed < STOCK
            && (sentence.has(Category | Advises | Advised | Urgent)
                || traits.any(LESIONS) && has(|unit| unit.traits.any(LESIONS) && !unit.plural));
        // A guideline that is applied to the patient has the words of one that is only quoted, though
        // not its limits, grades and plurals.
        let may_be_applied = concludes
            && sentence.has(Advises | Advised)
            && !legend.any()
            && !has_limit
            && !has(|unit| unit.plural);
        let learnt =
            (steps - 1).clamp(0, if may_be_applied { 1 } else { BEYOND_DOUBT as i32 }) as u32;
        let weight = listed + learnt;
        let starts_table = key.is_some_and(|key| words[..key].iter().any(is_limit));
        let names_place = sentence.has(Particular) || is_dated || !places.is_empty();
        // A change, a sighting or the wording of a report is particular where hardly a word is general.
        let is_told = weight < 2
            && !(key.is_some() && legend.starts_row)
            && (sentence.has(Reporting)
                || traits.any(CHANGES) && tells_change(words)
                || steps < 0 && !legend.any());
        let is_placed = sentence.has(Particular) || !places.is_subset(Place::LEVELS);
        let opens_conclusion = sentence.header.is_some_and(|header| header.reports);
        let names_finding = traits.any(Traits::FINDING);
        Self {
            weight,
            reads_as_stock: steps > 0,
            states,
            particular: (states || is_told || is_placed)
                && (weight < BEYOND_DOUBT || names_place || opens_conclusion),
            matters: is_headed
                || learnt >= STOCK
                || names_finding
                || has_limit
                || sentence.has(Stock),
            names_finding,
            names_body: names_finding || has_organ,
            concludes,
            names_place,
            announces,
            is_heading: words.len() <= LONGEST_HEADING && !sentence.has(Stop | Colon),
            is_row: key.is_some(),
            starts_table,
            legend,
        }
    }

    pub fn sum(all: &[Self]) -> Self {
        let mut sum = Self::default();
        for signs in all {
            sum.weight += signs.weight;
            sum.matters |= signs.matters;
            sum.legend.add(&signs.legend);
        }
        sum
    }

    /// Whether it has any sign at all.
    pub fn any(&self) -> bool {
        self.weight > 0 || self.legend.any()
    }

    /// Whether it speaks of the body, with no sign of being general.
    pub fn is_plain_account(&self) -> bool {
        self.names_body && !self.any()
    }
}

/// What a sentence has anywhere, found in one pass.
#[derive(Default)]
struct Contents {
    traits: Traits,
    places: EnumSet<Place>,
    is_dated: bool,
    has_limit: bool,
    has_organ: bool,
}

impl Contents {
    fn of(words: &[Unit]) -> Self {
        let mut all = Self::default();
        for unit in words {
            all.traits |= unit.traits;
            all.places |= unit.sense.places;
            all.is_dated |= unit.kind == TokenKind::Date;
            all.has_limit |= is_limit(unit);
            all.has_organ |= !unit.organs.is_empty();
        }
        all
    }
}

/// The sum of what each different word says for stock text, by the learnt weights.
fn generality(words: &[Unit], all: &Words) -> i32 {
    let own = words[0].tokens.start..words[words.len() - 1].tokens.end;
    let weights = all.known[own.clone()].iter().map(|word| word.leaning.generality);
    let weights = all.tokens[own].iter().map(|token| token.key).zip(weights);
    let (mut counted, mut sum) = (FxHashSet::default(), 0);
    counted.reserve(weights.len().min(64));
    for (key, weight) in weights {
        sum += i32::from(weight) * i32::from(weight != 0 && counted.insert((key, weight)));
    }
    sum
}

/// `start` plus the weight of the listed words, and whether something is stated of one patient.
fn weigh(words: &[Unit], start: u32, all: &Words) -> (u32, bool) {
    let (mut weight, mut states, mut counted) = (start, false, Vec::new());
    let mut count = |key: WordKey, weight: u32| {
        let is_new = counted.len() < MOST_WORDS && !counted.contains(&key);
        counted.extend(is_new.then_some(key));
        if is_new { weight } else { 0 }
    };
    let mut is_definite = false;
    for unit in words {
        let key = |at: usize| all.tokens[at].key;
        weight += match unit {
            _ if unit.is(Stock) => count(key(unit.tokens.start), STOCK),
            _ if unit.is(General) || is_limit(unit) => count(key(unit.tokens.start), 1),
            _ => {
                let general = unit.tokens.clone().filter(|&at| all.known[at].leaning.is_general);
                general.filter(|_| !unit.is_connector()).map(|at| count(key(at), 1)).sum()
            }
        };
        is_definite = unit.is(Definite) || is_definite && !unit.is_connector();
        let is_measured = unit.is_size() && !is_limit(unit) && unit.kind == TokenKind::Number;
        let is_seen = unit.is(Reporting) && !unit.is(Verb) || unit.kind == TokenKind::Date;
        // After "if" or "in patients with" a size is only supposed, but "the 9 mm nodule" is there.
        states |= (is_measured || is_seen) && weight == 0
            || is_definite && (is_measured || unit.traits.any(Traits::LESION) && !unit.plural);
    }
    (weight, states)
}

fn tells_change(words: &[Unit]) -> bool {
    let is_alternative = |at: usize| at > 0 && words[at - 1].is(Or);
    (0..words.len()).any(|at| words[at].traits.any(CHANGES) && !is_alternative(at))
}

fn is_limit(unit: &Unit) -> bool {
    let is_range = matches!(unit.measure, Some(Measure::Size { from_mm: Some(_), .. }));
    unit.is_threshold() || is_range && unit.kind == TokenKind::Number
}
