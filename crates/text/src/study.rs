//! Works out which examination a report describes, and whether it is in English.

use crate::Study;
use crate::layout::Sentence;
use crate::token::{Lexicon, Token, TokenKind, Unit};
use crate::vocabulary::{Organs, Region, Role, Section, Traits};

/// English reports, however terse, have more of their words in the vocabulary than this.
const LEAST_KNOWN_SHARE: f32 = 0.3;
/// Reports in other languages have fewer than this.
const SURE_KNOWN_SHARE: f32 = 0.5;
/// How many of its first words tell a text's language.
const WORDS_DETECTED: usize = 400;

pub(crate) fn identify(sentences: &[Sentence], units: &[Unit], lexicon: &Lexicon) -> Study {
    let concepts = |sentence: &Sentence| {
        units[sentence.units.clone()]
            .iter()
            .filter(|unit| !unit.is(Role::Edge))
            .filter_map(|unit| unit.concept)
            .map(|id| lexicon.entry(id))
    };
    let is_title = |(at, sentence): &(usize, &Sentence)| {
        let own = &units[sentence.units.clone()];
        let names_study = concepts(sentence).any(|entry| entry.concept.modality.is_some());
        let about_another = own
            .iter()
            .any(|unit| unit.is(Role::Earlier | Role::Advises | Role::Advised | Role::Question));
        let leads = *at == 0 && sentence.header.is_none()
            || sentence.opening
            || sentence.section == Section::Findings && sentence.header.is_some();
        sentence.section == Section::Technique || leads && names_study && !about_another
    };
    let mut study = Study::default();
    let add = |regions: &mut Vec<Region>, region: Region| {
        regions.extend(Some(region).filter(|region| !regions.contains(region)))
    };
    for (_, title) in sentences.iter().enumerate().filter(is_title) {
        let named = units[title.units.clone()].iter().take_while(|unit| {
            !unit.is(Role::Reporting | Role::Request)
                && !unit.is_finding()
                && unit.traits == Traits::NONE
        });
        for unit in named.filter(|unit| !unit.is(Role::Edge)) {
            let Some(entry) = unit.concept.map(|id| lexicon.entry(id)) else { continue };
            study.modality = study.modality.or(entry.concept.modality);
            study.organs |= unit.organs;
            entry.concept.regions.iter().for_each(|&region| add(&mut study.surveyed, region));
            let of_organs = lexicon.organs(unit.organs).filter_map(|(_, organ)| organ.region);
            entry
                .concept
                .regions
                .iter()
                .copied()
                .chain(of_organs)
                .for_each(|region| add(&mut study.regions, region));
        }
    }
    if study.regions.is_empty() {
        let body = sentences.iter().filter(|sentence| sentence.section.reports());
        let whole = body.filter(|sentence| {
            !units[sentence.units.clone()].iter().any(|unit| unit.is(Role::Edge))
        });
        let organs: Organs = whole
            .flat_map(|sentence| &units[sentence.units.clone()])
            .map(|unit| unit.organs)
            .collect();
        lexicon
            .organs(organs & lexicon.hosts())
            .filter_map(|(_, organ)| organ.region)
            .for_each(|region| add(&mut study.regions, region));
    }
    study
}

pub(crate) fn is_english(text: &str, tokens: &[Token], units: &[Unit]) -> bool {
    let words = |unit: &Unit| {
        tokens[unit.tokens.clone()].iter().filter(|token| token.kind == TokenKind::Word).count()
    };
    let count = |test: &dyn Fn(&Unit) -> bool| {
        units.iter().filter(|unit| test(unit)).map(words).sum::<usize>()
    };
    let foreign = count(&|unit| unit.is(Role::Foreign));
    let known = count(&|unit| unit.concept.is_some() || unit.measure.is_some()) - foreign;
    let all = count(&|_| true);
    let share = if all == 0 { 1.0 } else { known as f32 / all as f32 };
    // The names of organs are much the same in many languages, and a terse report fools any detector.
    let reads_as_english = || {
        let words =
            tokens.iter().filter(|token| token.kind == TokenKind::Word).take(WORDS_DETECTED);
        let words: Vec<String> = words.map(|token| token.span.of(text).to_lowercase()).collect();
        whichlang::detect_language(&words.join(" ")) == whichlang::Lang::Eng
    };
    share >= LEAST_KNOWN_SHARE
        && (foreign < 2 || known > 4 * foreign)
        && (share >= SURE_KNOWN_SHARE || reads_as_english())
}
