//! Cuts each sentence into statements, one for each thing that it speaks of.

mod advice;
mod gather;
mod grouping;
mod implied;
mod interval;
mod made;
mod organ;
mod phrase;
mod placement;
mod renaming;
mod size;
mod step;

use std::ops::Range;

use enumset::EnumSet;

use self::advice::Setting;
pub(crate) use self::organ::disambiguate;
use self::phrase::{Relation, names_no_finding, noun_phrase, relation};
pub use self::size::Size;
pub use self::step::{Month, Step};
use crate::layout::template::entry_number;
use crate::layout::{Layout, Sentence};
use crate::token::{Gap, Lexicon, Unit, date};
use crate::vocabulary::{Modality, Organs, Place, Role, Traits};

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
    /// Where its own sentence puts the thing; empty if that does not tell.
    pub organs: Organs,
    /// The organs that it is only said to lie near.
    pub beside: Organs,
    /// The largest present size that it gives the thing.
    pub size: Option<Size>,
    /// The longest time that it names, or that has passed since a date that it names.
    pub days: Option<u32>,
    /// The number by which it names its finding: the 2 of "nodule 2".
    pub(crate) number: Option<u8>,
    /// The steps that it asks for, before any later word on them.
    pub(crate) steps: Vec<Step>,
    /// The noun phrase of its first finding, up to and including that finding.
    pub(crate) head: Option<Range<usize>>,
    /// Whether it goes on to say what its first finding is.
    pub(crate) explained: bool,
    pub(crate) places: EnumSet<Place>,
}

/// The statements of every sentence, in text order. Each sentence has at least one.
pub(crate) fn read(
    text: &str,
    layout: &mut Layout,
    study: Option<Modality>,
    lexicon: &Lexicon,
) -> Vec<Statement> {
    let Layout { sentences, units, day, .. } = layout;
    let mut statements = Vec::with_capacity(sentences.len() * 2);
    let mut is_advice = false;
    for (index, sentence) in sentences.iter().enumerate() {
        is_advice = sentence
            .header
            .map_or(is_advice && (sentence.item || sentence.gap < Gap::Paragraph), |header| {
                header.advises
            });
        let setting = Setting {
            is_advice,
            opens: sentence.opening,
            study,
            concludes: sentence.section.authority() > Some(0),
        };
        let steps = advice::read(text, &mut units[sentence.units.clone()], setting, lexicon);
        if sentence.has(Role::Overlies) {
            placement::drop_landmarks(&mut units[sentence.units.clone()]);
        }
        if sentence.has(Role::Beside | Role::Source) {
            placement::mark_nearby(&mut units[sentence.units.clone()]);
        }
        let first = statements.len();
        cut(index, sentence, units, lexicon, &mut statements);
        for (anchor, step) in steps {
            let own = &mut statements[first..];
            let holder = own
                .partition_point(|statement| statement.units.end <= sentence.units.start + anchor);
            own[holder].steps.push(step);
        }
        for statement in &mut statements[first..] {
            statement.gather(sentence, units);
            statement.number = statement.head.as_ref().and_then(|head| {
                entry_number(text, &units[head.end - 1..statement.units.end], lexicon)
            });

            if let Some(today) = day.filter(|_| statement.traits.any(Traits::STABLE)) {
                let dates = statement
                    .units
                    .clone()
                    .filter_map(|at| date::days_at(text, units, at, lexicon));
                let since = dates.filter_map(|days| u32::try_from(today - days.end()).ok()).max();
                statement.days = statement.days.max(since);
            }
        }
        placement::place(sentence, &mut statements[first..], units, lexicon);
    }
    statements
}

fn cut(
    index: usize,
    sentence: &Sentence,
    units: &mut [Unit],
    lexicon: &Lexicon,
    statements: &mut Vec<Statement>,
) {
    let mut current =
        Statement { sentence: index, units: sentence.units.clone(), ..Statement::default() };
    let mut last_finding = None;
    for at in sentence.units.clone() {
        if !units[at].is_finding() {
            continue;
        }
        let phrase =
            noun_phrase(units, last_finding.map_or(sentence.units.start, |last| last + 1), at);
        if names_no_finding(
            &units[sentence.units.start..phrase.start],
            &units[phrase.clone()],
            &units[at + 1..sentence.units.end],
        ) {
            units[at].traits = units[at].traits - Traits::FINDING - Traits::FOCAL - Traits::AREA;
            continue;
        }
        if let Some(last) = last_finding {
            match relation(units, current.units.start, last, &phrase, current.explained, lexicon) {
                Relation::Compound => current
                    .head
                    .iter_mut()
                    .filter(|head| head.end == last + 1)
                    .for_each(|head| head.end = at + 1),
                Relation::Explanation => current.explained = true,
                Relation::Alternative => {
                    current.explained = true;
                    current.traits |= Traits::ALTERNATIVES;
                    // "A cyst or a solid mass" explains nothing.
                    if units[at].traits.any(Traits::LESION) {
                        current.traits |= Traits::DOUBTED;
                    }
                }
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
}
