//! Cuts each sentence into statements, one for each thing that it speaks of.

pub(crate) mod advice;
pub(crate) mod organ;
mod phrase;
pub(crate) mod placement;

use std::ops::Range;

use enumset::EnumSet;

use self::phrase::{LONGEST_NOUN_PHRASE, Relation, names_a_place, noun_phrase, relation};
use crate::layout::Sentence;
use crate::token::measure::Measure;
use crate::token::{Lexicon, Unit};
use crate::vocabulary::{Assertion, Organs, Place, Role, Section, Traits};

/// What a sentence says about one thing: "a 2 cm lesion in segment 7, likely a cyst".
#[derive(Clone, Debug, Default)]
pub struct Statement {
    /// Its sentence, as an index into the document's.
    pub sentence: usize,
    /// Its units, as indices into the document's.
    pub units: Range<usize>,
    /// What it affirms, surely or not.
    pub traits: Traits,
    /// What it denies.
    pub denied: Traits,
    /// What it mentions as past, hypothetical or a relative's.
    pub aside: Traits,
    /// Where the thing is; empty if nothing tells.
    pub organs: Organs,
    /// The organs that it is only said to lie near.
    pub beside: Organs,
    /// The thing's largest present size, given here or where it is taken up; just under the bound
    /// for "less than 6 mm".
    pub mm: Option<f32>,
    /// The longest time that it names.
    pub days: Option<u32>,
    /// The statements with less authority or an earlier place that describe the same thing.
    pub refers_to: Vec<usize>,
    /// What those statements affirm.
    pub earlier: Traits,
    /// What the statements that refer to it affirm.
    pub later: Traits,
    /// What the statements that refer to it deny.
    pub later_denied: Traits,
    /// The noun phrase of its first finding, up to and including that finding.
    pub(crate) head: Option<Range<usize>>,
    /// Whether it goes on to say what its first finding is.
    pub(crate) explained: bool,
    pub(crate) places: EnumSet<Place>,
}

pub(crate) fn cut(
    sentences: &mut [Sentence],
    units: &mut [Unit],
    lexicon: &Lexicon,
) -> Vec<Statement> {
    let mut statements = Vec::with_capacity(sentences.len() * 2);
    for (index, sentence) in sentences.iter_mut().enumerate() {
        let first = statements.len();
        let mut current =
            Statement { sentence: index, units: sentence.units.clone(), ..Statement::default() };
        let mut last_finding = None;
        for at in sentence.units.clone() {
            if !units[at].is_finding() {
                continue;
            }
            let phrase =
                noun_phrase(units, last_finding.map_or(sentence.units.start, |last| last + 1), at);
            if names_a_place(
                &units[sentence.units.start..phrase.start],
                &units[phrase.clone()],
                units.get(at + 1),
            ) {
                units[at].traits = Traits::NONE;
                continue;
            }
            if let Some(last) = last_finding {
                match relation(
                    units,
                    current.units.start,
                    last,
                    &phrase,
                    current.explained,
                    lexicon.hosts(),
                ) {
                    Relation::Compound => current
                        .head
                        .iter_mut()
                        .filter(|head| head.end == last + 1)
                        .for_each(|head| head.end = at + 1),
                    Relation::Explanation => current.explained = true,
                    Relation::Separate(start) => {
                        let next = Statement {
                            sentence: index,
                            units: start..sentence.units.end,
                            ..Statement::default()
                        };
                        current.units.end = start;
                        statements.push(std::mem::replace(&mut current, next));
                    }
                }
            }
            current.head.get_or_insert(phrase);
            last_finding = Some(at);
        }
        statements.push(current);
        statements[first..]
            .iter_mut()
            .for_each(|statement| statement.gather(sentence, units, lexicon));
        sentence.statements = first..statements.len();
        sentence.traits = statements[first..].iter().map(|statement| statement.traits).collect();
    }
    statements
}

impl Statement {
    /// Whether it says that something is there.
    pub fn affirms_finding(&self) -> bool {
        self.traits.any(Traits::FINDING)
    }

    /// The finding that it is first about.
    pub(crate) fn noun<'a>(&self, units: &'a [Unit]) -> Option<&'a Unit> {
        self.head.as_ref().map(|head| &units[head.end - 1])
    }

    fn gather(&mut self, sentence: &Sentence, units: &[Unit], lexicon: &Lexicon) {
        let mut earlier_mm: Option<f32> = None;
        for at in self.units.clone() {
            let unit = &units[at];
            if unit.is_negated() {
                self.denied |= unit.traits;
            } else if !unit.is_affirmed() {
                self.aside |= unit.traits;
            } else {
                self.traits |= unit.traits;
                if unit.is_finding() && unit.assertions.contains(Assertion::Uncertain) {
                    self.traits |= Traits::UNCERTAIN;
                }
            }
            if let Some(id) = unit.concept {
                self.places |= lexicon.entry(id).concept.places;
            }
            match unit.measure {
                Some(Measure::Time { to_days, .. }) => self.days = self.days.max(Some(to_days)),
                Some(Measure::Size { mm, from_mm }) => {
                    let mm = if from_mm == Some(0.0) { mm.next_down() } else { mm };
                    let size = if is_former_size(
                        &units[sentence.units.clone()],
                        at - sentence.units.start,
                    ) {
                        &mut earlier_mm
                    } else {
                        &mut self.mm
                    };
                    *size = Some(size.map_or(mm, |other| other.max(mm)));
                }
                None => {}
            }
        }
        // A millimetre either way is within the error of measuring.
        match self.mm.zip(earlier_mm) {
            Some((now, before)) if now > before + 1.0 => self.traits |= Traits::LARGER,
            Some((now, before)) if now < before - 1.0 => self.traits |= Traits::SMALLER,
            _ => {}
        }
        let lead = self.head.as_ref().map_or(&[][..], |head| &units[self.units.start..head.start]);
        if self.explained
            || lead.last().is_some_and(|unit| unit.is(Role::Link) && !unit.is(Role::Verb))
        {
            self.traits |= Traits::EXPLAINS;
        }
        if !self.places.is_empty() {
            self.traits |= Traits::SIDED;
        }
        self.traits |= match sentence.section {
            Section::Impression => Traits::IMPRESSION,
            Section::Addendum => Traits::ADDENDUM,
            _ if sentence.opening => Traits::OPENING,
            _ => Traits::NONE,
        };
    }
}

/// Whether the size at `at` in a sentence is from an earlier study: "previously 5 mm", "5 mm before".
pub(crate) fn is_former_size(units: &[Unit], at: usize) -> bool {
    let before = units[..at]
        .iter()
        .rev()
        .take(2)
        .take_while(|unit| !unit.is(Role::Comma | Role::Close) && !unit.is_size());
    let after = units[at + 1..]
        .iter()
        .take(3)
        .take_while(|unit| !unit.is_connector() || unit.is(Role::Preposition));
    let names_a_finding = units[at + 1..]
        .iter()
        .take(LONGEST_NOUN_PHRASE)
        .take_while(|unit| !unit.is_connector())
        .any(Unit::is_finding);
    !names_a_finding && before.chain(after).any(|unit| unit.is(Role::Earlier))
}
