//! Cuts each sentence into statements, one for each thing that it speaks of.

use std::ops::Range;

use enumset::EnumSet;

use crate::measure::Measure;
use crate::organ::Organs;
use crate::{Assertion, Lexicon, Place, Role, Section, Sentence, Traits, Unit};

/// The most units between a finding and the connector before it.
const LONGEST_NOUN_PHRASE: usize = 12;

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
    pub(crate) places: EnumSet<Place>,
}

pub(crate) fn cut(sentences: &mut [Sentence], units: &[Unit], lexicon: &Lexicon) -> Vec<Statement> {
    let mut statements = Vec::with_capacity(sentences.len() * 2);
    for (index, sentence) in sentences.iter_mut().enumerate() {
        let first = statements.len();
        let mut current =
            Statement { sentence: index, units: sentence.units.clone(), ..Statement::default() };
        let (mut last_finding, mut explaining) = (None, false);
        for at in sentence.units.clone().filter(|&at| units[at].is_finding()) {
            let floor = last_finding.map_or(sentence.units.start, |last| last + 1);
            let phrase = units[floor..at]
                .iter()
                .rev()
                .take(LONGEST_NOUN_PHRASE)
                .take_while(|unit| !unit.is_connector());
            let phrase = at - phrase.count()..at + 1;
            if let Some(last) = last_finding {
                match relation(units, last, &phrase, explaining) {
                    Relation::Compound => current
                        .head
                        .iter_mut()
                        .filter(|head| head.end == last + 1)
                        .for_each(|head| head.end = at + 1),
                    Relation::Explanation => explaining = true,
                    Relation::Separate(start) => {
                        let next = Statement {
                            sentence: index,
                            units: start..sentence.units.end,
                            ..Statement::default()
                        };
                        current.units.end = start;
                        statements.push(std::mem::replace(&mut current, next));
                        explaining = false;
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
    }
    statements
}

/// How a finding stands to the one before it in the sentence.
enum Relation {
    /// One noun phrase: "metastatic nodules".
    Compound,
    /// It says what the other is: "nodules, likely metastatic".
    Explanation,
    /// Another thing, whose statement starts at this unit.
    Separate(usize),
}

fn relation(units: &[Unit], last: usize, phrase: &Range<usize>, explaining: bool) -> Relation {
    use Role::*;
    let (earlier, finding) = (&units[last], &units[phrase.end - 1]);
    let own = &units[phrase.clone()];
    if phrase.start == last + 1 {
        let apart = earlier.is_negated() != finding.is_negated()
            || own.iter().any(|unit| unit.is(Indefinite | Definite));
        return if apart { Relation::Separate(phrase.start) } else { Relation::Compound };
    }
    let between = &units[last + 1..phrase.start];
    // "Typical of a benign cyst" and "is likely to be in keeping with" have their link a few words back.
    let connector = between
        .iter()
        .rev()
        .find(|unit| unit.is_connector() && (!unit.is(Preposition) || unit.is(Link | Locative)))
        .unwrap_or(&units[phrase.start - 1]);
    let names_it = finding.traits.any(Traits::DIAGNOSIS);
    let same_polarity = earlier.is_negated() == finding.is_negated();
    let measured = own.iter().any(Unit::is_size);
    let explains = if connector.is(Link) && !connector.is(Clause) {
        let new_subject =
            between.iter().rposition(|unit| unit.is(Clause | And | Comma)).is_some_and(|joint| {
                between[joint + 1..]
                    .iter()
                    .take_while(|unit| !unit.is_connector())
                    .any(Unit::is_site)
                    && !between[..joint].last().is_some_and(Unit::is_site)
            });
        !new_subject && (same_polarity || finding.is_negated() || !names_it)
    } else if connector.is(Open | Colon | Dash | Question) {
        names_it && !measured && (same_polarity || finding.is_negated())
    } else if connector.is(Or) {
        same_polarity
            && !finding.is_negated()
            && names_it
            && (explaining || earlier.traits.any(Traits::DIAGNOSIS))
    } else {
        // The rest of a differential diagnosis.
        connector.is(Comma | And)
            && explaining
            && names_it
            && same_polarity
            && finding.assertions.contains(Assertion::Uncertain)
            && !own.iter().any(Unit::is_site)
    };
    if explains {
        Relation::Explanation
    } else {
        Relation::Separate(start_of(units, last, phrase.start))
    }
}

/// Where the statement of a finding starts: at its own clause, with the organs listed before it.
fn start_of(units: &[Unit], last_finding: usize, phrase: usize) -> usize {
    use Role::*;
    let mut start = phrase - 1;
    if units[start].is(And | Or | Comma) && units[phrase].is_site() {
        // "hepatic and splenic lesions", but not "a mass in the colon and liver lesions".
        let listed = units[last_finding + 1..phrase]
            .iter()
            .rev()
            .take_while(|unit| unit.is_site() || unit.is(And | Or | Comma))
            .count();
        let before = &units[phrase - listed - 1];
        if !before.is(Definite | Preposition | Locative | Beside)
            && (before.is_connector()
                || before.is(Indefinite)
                || phrase - listed - 1 == last_finding)
        {
            start = phrase - listed;
        }
    } else if !units[start].is(And | Or | Comma | With | Clause) {
        let joint = units[last_finding + 1..start]
            .iter()
            .rposition(|unit| unit.is(And | Comma | With | Clause));
        start = joint.map_or(start, |joint| last_finding + 1 + joint);
    }
    start
}

impl Statement {
    /// Whether it says that something is there.
    pub fn affirms_finding(&self) -> bool {
        self.traits.any(Traits::FINDING)
    }

    fn gather(&mut self, sentence: &Sentence, units: &[Unit], lexicon: &Lexicon) {
        let mut earlier_mm: Option<f32> = None;
        for at in self.units.clone() {
            let unit = &units[at];
            if unit.is_negated() {
                self.denied |= unit.traits;
            } else if !(unit.assertions - Assertion::Uncertain).is_empty() {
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
