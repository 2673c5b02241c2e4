//! Finds the words that say how a study was made, and what it could not show.

use std::sync::LazyLock;

use enumset::{EnumSet, EnumSetType};

use crate::Document;
use crate::token::{Lexicon, Unit};
use crate::vocabulary::Vocabulary;

/// The concepts of `vocabulary/qualifiers`, which says what each means.
#[derive(Debug, EnumSetType)]
pub(super) enum Qualifier {
    Unenhanced,
    Enhanced,
    Multiphase,
    Narrow,
    Unexamined,
    Unseen,
    Hampered,
    Sampled,
    Unsampled,
    Missed,
    Treatment,
    Repeat,
}

static TERMS: LazyLock<Lexicon> = LazyLock::new(|| Lexicon::of(&Vocabulary::qualifiers()));

/// The qualifiers among some of a document's units.
pub(super) fn among(document: &Document, units: &[Unit]) -> EnumSet<Qualifier> {
    let (Some(first), Some(last)) = (units.first(), units.last()) else { return EnumSet::new() };
    let tokens = &document.tokens[first.tokens.start..last.tokens.end];
    let words = TERMS.look_up(document.text, tokens);
    let (mut found, mut at) = (EnumSet::new(), 0);
    while at < tokens.len() {
        let term = TERMS.longest_match(&tokens[at..], &words[at..]);
        found.extend(term.map(|(id, _)| named(&TERMS.entry(id).name)));
        at += term.map_or(1, |(_, length)| length);
    }
    found
}

fn named(concept: &str) -> Qualifier {
    match concept {
        "unenhanced" => Qualifier::Unenhanced,
        "enhanced" => Qualifier::Enhanced,
        "multiphase" => Qualifier::Multiphase,
        "narrow" => Qualifier::Narrow,
        "unexamined" => Qualifier::Unexamined,
        "unseen" => Qualifier::Unseen,
        "hampered" => Qualifier::Hampered,
        "sampled" => Qualifier::Sampled,
        "unsampled" => Qualifier::Unsampled,
        "missed" => Qualifier::Missed,
        "treatment" => Qualifier::Treatment,
        "repeat" => Qualifier::Repeat,
        _ => unreachable!("the shipped qualifiers are tested"),
    }
}
