//! Follows a report from sentence to sentence, for the organ of each statement that names none.

use crate::reference::References;
use crate::{ConceptId, Gap, Lexicon, Organs, Role, Section, Sentence, Statement, Traits, Unit};

/// How many of a sentence's units are searched for the organs or the region that it names.
const LONGEST_SCENE: usize = 64;

/// The indices of the statements in the reporting sections, by rising authority and then by place.
pub(crate) fn reading_order(sentences: &[Sentence]) -> Vec<usize> {
    let with_authority = |authority| {
        sentences.iter().filter(move |sentence| sentence.section.authority() == Some(authority))
    };
    (0..=2).flat_map(with_authority).flat_map(|sentence| sentence.statements.clone()).collect()
}

pub(crate) fn follow(
    order: &[usize],
    sentences: &[Sentence],
    statements: &mut [Statement],
    units: &[Unit],
    lexicon: &Lexicon,
) {
    let main_organ = main_organ(units, lexicon);
    let placed_lesions = placed_lesions(order, statements, units);
    let around_mass = around_mass(order, sentences, statements, units);
    let mut references = References::new(sentences, units, lexicon);
    // The template label in force, and the last organ spoken of that can hold a lesion.
    let (mut label, mut topic) = (Organs::default(), Organs::default());
    let mut topic_guessed = false;
    let mut section = Section::Findings;
    for &index in order {
        let sentence = &sentences[statements[index].sentence];
        let starts_sentence = index == sentence.statements.start;
        if starts_sentence {
            if sentence.section != section || sentence.label.is_some() {
                topic = Organs::default();
            }
            if sentence.section != section || sentence.gap == Gap::Paragraph {
                label = Organs::default();
            }
            (section, label) = (sentence.section, sentence.label.unwrap_or(label));
        }
        let named = statements[index].organs;
        let (region, of_region) = region_named(&statements[index], sentence, units, lexicon);
        let within = |organs: Organs| if region.is_empty() { organs } else { organs & region };
        let sibling = Some(&statements[index - usize::from(!starts_sentence)])
            .filter(|sibling| sibling.traits.any(Traits::ORGAN_INFERRED));
        let (of_sibling, sibling_traits) =
            sibling.map(|sibling| (sibling.organs, sibling.traits)).unwrap_or_default();
        statements[index].organs = named.or_else(|| within(of_sibling.or_else(|| label)));
        let inherited = references.link(statements, index, region);

        let statement = &mut statements[index];
        if named.is_empty() {
            let noun = statement.head.as_ref().and_then(|head| units[head.end - 1].concept);
            let same_noun =
                placed_lesions.iter().find(|(other, _)| *other == noun).map(|(_, organs)| *organs);
            let of_mass = noun
                .filter(|&noun| lexicon.entry(noun).concept.roles.contains(Role::Bulky))
                .map(|_| around_mass);
            let told = statement.organs.or_else(|| inherited).or_else(|| within(topic));
            let guess = || {
                same_noun
                    .or(of_mass)
                    .unwrap_or_default()
                    .or_else(|| within(main_organ))
                    .or_else(|| of_region)
                    - statement.beside
            };
            // What a diagnosis names is rarely in the vessel or the pleura that came up last.
            let doubtful = !told.any(lexicon.hosts())
                && !(statement.traits | statement.earlier | sibling_traits).any(Traits::LESION)
                && !statement.traits.any(Traits::SIGN);
            statement.organs = if told.is_empty() || doubtful { told | guess() } else { told };
            statement.traits |= Traits::ORGAN_INFERRED;
            if statement.organs.is_empty() {
                statement.traits |= Traits::UNPLACED;
            } else if told.is_empty()
                || sibling_traits.any(Traits::ORGAN_GUESSED)
                || topic_guessed && told == topic
            {
                statement.traits |= Traits::ORGAN_GUESSED;
            }
        } else if named.any(lexicon.hosts()) && !named.any(label) {
            label = Organs::default();
        }
        if statement.organs.any(lexicon.hosts())
            && (!named.is_empty() || statement.affirms_finding())
        {
            (topic, topic_guessed) = (
                statement.organs & lexicon.hosts(),
                statement.traits.any(Traits::ORGAN_GUESSED)
                    || !statement.affirms_finding() && statement.denied.any(Traits::LESION),
            );
        }
    }
}

/// Each noun for a lesion that the report places somewhere, with the first place that it gives. A
/// report often speaks of "a mass" before it says where that is.
fn placed_lesions(
    order: &[usize],
    statements: &[Statement],
    units: &[Unit],
) -> Vec<(Option<ConceptId>, Organs)> {
    let mut placed: Vec<(Option<ConceptId>, Organs)> = Vec::new();
    for statement in order
        .iter()
        .map(|&index| &statements[index])
        .filter(|statement| statement.traits.any(Traits::LESION))
    {
        let noun = statement.head.as_ref().and_then(|head| units[head.end - 1].concept);
        if !statement.organs.is_empty() && placed.iter().all(|(other, _)| *other != noun) {
            placed.push((noun, statement.organs));
        }
    }
    placed
}

/// Where the report's mass is, if it says; or else the organs named in the sentences about it. A mass
/// that is described by the pleura and the ribs alone is no lung mass.
fn around_mass(
    order: &[usize],
    sentences: &[Sentence],
    statements: &[Statement],
    units: &[Unit],
) -> Organs {
    let is_mass = |statement: &&Statement| {
        statement.affirms_finding()
            && statement.head.as_ref().is_some_and(|head| units[head.end - 1].is(Role::Bulky))
    };
    let masses = || order.iter().map(|&index| &statements[index]).filter(is_mass);
    let named = |mass: &Statement| {
        units[sentences[mass.sentence].units.clone()]
            .iter()
            .take(LONGEST_SCENE)
            .filter(|unit| unit.is_site())
            .map(|unit| unit.organs)
            .collect::<Organs>()
    };
    masses()
        .map(|mass| mass.organs)
        .find(|organs| !organs.is_empty())
        .unwrap_or_else(|| masses().map(|mass| named(mass) - mass.beside).collect())
}

/// The organs of the region that a statement names, such as "abdominal", or else that its sentence
/// starts by naming; and those of them that stand for the region.
fn region_named(
    statement: &Statement,
    sentence: &Sentence,
    units: &[Unit],
    lexicon: &Lexicon,
) -> (Organs, Organs) {
    let head = statement.head.as_ref().map_or(statement.units.start, |head| head.start);
    let organs = |words: &[Unit]| {
        words
            .iter()
            .take(LONGEST_SCENE)
            .filter_map(|unit| unit.concept)
            .map(|id| lexicon.entry(id).region_organs)
            .collect::<Organs>()
    };
    let region = organs(&units[head..statement.units.end])
        .or_else(|| organs(&units[sentence.units.start..head]));
    (region, region & lexicon.mains())
}

/// The organ that a finding lies in when nothing nearer tells: the one that the report names most.
fn main_organ(units: &[Unit], lexicon: &Lexicon) -> Organs {
    let mut counts = [0_u32; Organs::LIMIT];
    for unit in units {
        let of_region = || {
            unit.concept
                .map(|id| lexicon.entry(id).region_organs & lexicon.mains())
                .unwrap_or_default()
        };
        (unit.organs.or_else(of_region) & lexicon.hosts())
            .indices()
            .for_each(|index| counts[index] += 1);
    }
    let most =
        (0..Organs::LIMIT).filter(|&index| counts[index] > 0).max_by_key(|&index| counts[index]);
    most.map(Organs::single).unwrap_or_default()
}
