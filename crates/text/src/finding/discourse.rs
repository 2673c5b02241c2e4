//! Follows a report from sentence to sentence, for the organ of each statement that names none.

use super::guess::Guesses;
use super::reference::References;
use crate::layout::Sentence;
use crate::statement::Statement;
use crate::token::{Gap, Lexicon, Unit};
use crate::vocabulary::{Organs, Section, Traits};

/// How many of a sentence's units are searched for the region that it names.
const FURTHEST_REGION: usize = 64;

/// The indices of the statements in the reporting sections, by rising authority and then by place.
pub(crate) fn reading_order(sentences: &[Sentence]) -> Vec<usize> {
    let with_authority = |authority| {
        sentences.iter().filter(move |sentence| sentence.section.authority() == Some(authority))
    };
    (0..=2).flat_map(with_authority).flat_map(|sentence| sentence.statements.clone()).collect()
}

/// What the sentences so far are about.
#[derive(Default)]
struct Focus {
    section: Option<Section>,
    /// The template label in force.
    label: Organs,
    /// The last organ spoken of that can hold a lesion.
    topic: Organs,
    /// Whether a lesion would be only guessed to lie there.
    topic_is_weak: bool,
}

impl Focus {
    fn enter(&mut self, sentence: &Sentence, units: &[Unit], lexicon: &Lexicon) {
        if self.section != Some(sentence.section) {
            *self = Self { section: Some(sentence.section), ..Self::default() };
        }
        if let Some(label) = &sentence.label {
            let of_region = |unit| lexicon.region_organs(unit) & lexicon.mains() & lexicon.hosts();
            self.label = units[label.clone()]
                .iter()
                .map(|unit| unit.organs.or_else(|| of_region(unit)))
                .collect();
            self.topic = Organs::default();
        } else if sentence.gap == Gap::Paragraph {
            self.label = Organs::default();
        }
    }

    fn leave(&mut self, statement: &Statement, hosts: Organs) {
        let named = !statement.traits.any(Traits::ORGAN_INFERRED);
        if statement.organs.any(hosts) && (named || statement.affirms_finding()) {
            let called_empty = !statement.affirms_finding() && statement.denied.any(Traits::LESION);
            self.topic = statement.organs & hosts;
            self.topic_is_weak = called_empty || statement.traits.any(Traits::ORGAN_GUESSED);
            if named && !statement.organs.any(self.label) {
                self.label = Organs::default();
            }
        }
    }
}

/// Links the statements, and gives each that names no organ the first of these that there is: that of
/// the statement before it in its sentence, of the template label, of what it refers to, of the
/// sentences before, or a guess from the whole report.
pub(crate) fn follow(
    order: &[usize],
    sentences: &[Sentence],
    statements: &mut [Statement],
    units: &[Unit],
    lexicon: &Lexicon,
) {
    let guesses = Guesses::new(order, sentences, statements, units, lexicon);
    let mut references = References::new(sentences, units, lexicon);
    let mut focus = Focus::default();
    for &index in order {
        let sentence = &sentences[statements[index].sentence];
        let sibling = statements[sentence.statements.start..index].last();
        if sibling.is_none() {
            focus.enter(sentence, units, lexicon);
        }
        let sibling = sibling.filter(|sibling| sibling.traits.any(Traits::ORGAN_INFERRED));
        let (of_sibling, sibling_traits) =
            sibling.map(|sibling| (sibling.organs, sibling.traits)).unwrap_or_default();
        let region = region_named(&statements[index], sentence, units, lexicon);
        let named = statements[index].organs;
        statements[index].organs =
            named.or_else(|| of_sibling.or_else(|| focus.label).within(region));
        let inherited = references.link(statements, index, region);

        let statement = &mut statements[index];
        if named.is_empty() {
            let told =
                statement.organs.or_else(|| inherited).or_else(|| focus.topic.within(region));
            // A bare diagnosis is rarely about the vessel or the pleura that happened to come up last.
            let is_bare = !(statement.traits | statement.earlier | sibling_traits)
                .any(Traits::LESION)
                && !statement.traits.any(Traits::SIGN);
            let needs_guess = told.is_empty() || is_bare && !told.any(lexicon.hosts());
            statement.organs =
                if needs_guess { told | guesses.organs_of(statement, region) } else { told };

            let is_weak = told.is_empty()
                || sibling_traits.any(Traits::ORGAN_GUESSED)
                || focus.topic_is_weak && told == focus.topic;
            statement.traits |= Traits::ORGAN_INFERRED;
            if statement.organs.is_empty() {
                statement.traits |= Traits::UNPLACED;
            } else if is_weak {
                statement.traits |= Traits::ORGAN_GUESSED;
            }
        }
        focus.leave(statement, lexicon.hosts());
    }
}

/// The organs of the region that a statement names, such as "abdominal", or else that its sentence
/// starts by naming.
fn region_named(
    statement: &Statement,
    sentence: &Sentence,
    units: &[Unit],
    lexicon: &Lexicon,
) -> Organs {
    let head = statement.head.as_ref().map_or(statement.units.start, |head| head.start);
    let organs = |words: &[Unit]| {
        words
            .iter()
            .take(FURTHEST_REGION)
            .map(|unit| lexicon.region_organs(unit))
            .collect::<Organs>()
    };
    organs(&units[head..statement.units.end]).or_else(|| organs(&units[sentence.units.start..head]))
}
