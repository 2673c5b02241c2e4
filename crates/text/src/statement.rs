//! Cuts each sentence into statements, one for each thing that it speaks of.

use std::ops::Range;

use enumset::EnumSet;

use crate::measure::Measure;
use crate::organ::Organs;
use crate::placement::{listed_before, sites};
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

/// The words that lead up to the finding at `noun`, back to its determiner and no further than `floor`.
fn noun_phrase(units: &[Unit], floor: usize, noun: usize) -> Range<usize> {
    let is_determiner = |unit: &Unit| unit.is(Role::Definite | Role::Indefinite);
    let mut start = noun;
    while start > floor && noun - start < LONGEST_NOUN_PHRASE {
        let before = &units[start - 1];
        if before.is_connector()
            || is_determiner(&units[start]) && !is_determiner(before) && !before.is_site()
        {
            break;
        }
        start -= 1;
    }
    start..noun + 1
}

/// Whether a vague noun only says where something is: "in the subcarinal region", "to the lung, nodes
/// and liver".
fn names_a_place(lead: &[Unit], phrase: &[Unit], next: Option<&Unit>) -> bool {
    use Role::*;
    let is_placed = || {
        lead.last().is_some_and(|unit| unit.is(Preposition | Locative | Beside))
            && phrase.iter().any(|unit| unit.is(Definite) || unit.is_site())
    };
    let is_listed = || {
        matches!(lead, [.., site, comma] if site.is_site() && comma.is(Comma))
            && next.is_some_and(|next| next.is(Comma | And))
    };
    phrase.last().is_some_and(|noun| noun.is(Vague)) && (is_placed() || is_listed())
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

/// How the finding that ends `phrase` stands to the one at `last`, in a statement that began at `start`.
fn relation(
    units: &[Unit],
    start: usize,
    last: usize,
    phrase: &Range<usize>,
    explaining: bool,
    hosts: Organs,
) -> Relation {
    use Role::*;
    let (earlier, finding) = (&units[last], &units[phrase.end - 1]);
    let (between, own) = (&units[last + 1..phrase.start], &units[phrase.clone()]);
    let same_polarity = earlier.is_negated() == finding.is_negated();
    if between.is_empty() {
        let apart = !same_polarity || own[0].is(Indefinite | Definite);
        return if apart { Relation::Separate(phrase.start) } else { Relation::Compound };
    }
    let names_it = finding.traits.any(Traits::DIAGNOSIS);
    let fits_polarity = same_polarity || finding.is_negated();
    // "Typical of a benign cyst" has its link a few words back.
    let connector = between
        .iter()
        .rfind(|unit| unit.is_connector() && (!unit.is(Preposition) || unit.is(Link | Locative)));
    let explains = match connector {
        // "An area of consolidation".
        None => {
            same_polarity
                && between.len() == 1
                && between[0].roles == Preposition | Of
                && !own[0].is(Definite)
        }
        Some(link) if link.is(Link) && !link.is(Clause) => {
            let (here, there) = (
                sites(own),
                sites(&units[start.max(last.saturating_sub(LONGEST_NOUN_PHRASE))..phrase.start]),
            );
            let elsewhere = here.any(hosts) && there.any(hosts) && !here.any(there);
            // "Collapse due to a mass" brings up a lesion, and explains none.
            let is_cause =
                earlier.traits.any(Traits::DIAGNOSIS) && finding.traits.any(Traits::LESION);
            !elsewhere && !is_cause && !has_new_subject(between) && (fits_polarity || !names_it)
        }
        // "A space-occupying lesion (SOL)".
        Some(mark)
            if mark.is(Open)
                && own.len() == 1
                && units.get(phrase.end).is_some_and(|next| next.is(Close)) =>
        {
            same_polarity
        }
        Some(mark) if mark.is(Open | Colon | Dash | Question) => {
            names_it && fits_polarity && !own.iter().any(Unit::is_size)
        }
        Some(or) if or.is(Or) => {
            names_it
                && same_polarity
                && !finding.is_negated()
                && (explaining || earlier.traits.any(Traits::DIAGNOSIS))
        }
        // "Treated tumour, LR-TR nonviable".
        Some(comma) if comma.is(Comma) && finding.is(Category) => same_polarity,
        // The rest of a differential diagnosis.
        Some(joint) => {
            let listed = joint.is(Comma | And)
                && explaining
                && finding.assertions.contains(Assertion::Uncertain);
            listed && names_it && same_polarity && sites(own).is_empty()
        }
    };
    if explains {
        Relation::Explanation
    } else {
        Relation::Separate(start_of(units, last, phrase.start))
    }
}

/// Whether another organ has become the subject: "a cyst in the liver, and the spleen is".
fn has_new_subject(between: &[Unit]) -> bool {
    if let Some(clause) = between.iter().rposition(|unit| unit.is(Role::Clause)) {
        return between[clause..].iter().any(Unit::is_site);
    }
    between.iter().rposition(|unit| unit.is(Role::And | Role::Comma)).is_some_and(|joint| {
        let mut subject = between[joint + 1..].iter().take_while(|unit| !unit.is_connector());
        subject.any(Unit::is_site) && !between[..joint].last().is_some_and(Unit::is_site)
    })
}

/// Where the statement of a finding starts: at its own clause, with the organs listed before it.
fn start_of(units: &[Unit], last_finding: usize, phrase: usize) -> usize {
    use Role::*;
    let between = &units[last_finding + 1..phrase];
    let listed = if !units[phrase].is_site() && !units.get(phrase + 1).is_some_and(Unit::is_site) {
        0
    } else {
        listed_before(between)
    };
    // "Hepatic and splenic lesions", but not "a mass in the colon and liver lesions".
    let before_list = &between[..between.len() - listed];
    let is_joint = |unit: &Unit| unit.is(And | Or | Comma | With | Clause | Verb);
    let mut opening = before_list.iter().rev().take_while(|unit| !is_joint(unit)).take(3);
    let is_location = opening.any(|unit| unit.is(Definite | Locative | Beside | Range))
        || before_list.iter().any(|unit| unit.is(Of)) && !before_list.iter().any(is_joint);
    let lead = &between[..between.len() - if is_location { 0 } else { listed }];
    let joint = lead.iter().rposition(|unit| unit.is(And | Or | Comma | With | Clause));
    last_finding + 1 + joint.unwrap_or(lead.len().saturating_sub(1))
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
