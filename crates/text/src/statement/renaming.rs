//! Finds where a lesion is said to be something that is no lesion.

use crate::token::{TokenKind, Unit};
use crate::vocabulary::Role::*;
use crate::vocabulary::Traits;

/// The fewest letters in an unknown word that is taken for a name. A shorter one may be a tumour's acronym.
const SHORTEST_NAME: u32 = 6;

/// What the words after a lesion or a pronoun say that it is: an ordinary structure or a sign, as in
/// "likely a rib", or something that the vocabulary lacks. It knows tumours by their endings.
pub(super) fn renaming(words: &[Unit]) -> Traits {
    // "Is" also brings in mere descriptions, which have no article.
    let is_link = |at: &usize| {
        let has_article = words[at + 1..].iter().take(2).any(|unit| unit.is(Indefinite | Definite));
        words[*at].is(Link) && !words[*at].is(Halts) && (!words[*at].is(Verb) || has_article)
    };
    let Some(link) = (0..words.len()).find(is_link) else { return Traits::NONE };
    let rest = &words[link + 1..];
    if rest.iter().any(|unit| unit.traits.any(Traits::LESION | Traits::FOCAL | Traits::DIAGNOSIS)) {
        return Traits::NONE;
    }
    let phrase = rest.iter().skip_while(|unit| unit.is_connector() && unit.is(Link));
    let phrase = phrase.take_while(|unit| !unit.is_connector() && !unit.is(Close | Reporting));
    let is_definite = phrase.clone().any(|unit| unit.is(Definite));
    let is_name = |unit: &Unit| {
        let is_long = unit.span.end - unit.span.start >= SHORTEST_NAME;
        unit.concept.is_none() && unit.kind == TokenKind::Word && is_long && !is_definite
    };
    match phrase.filter(|unit| unit.is_affirmed()).last() {
        Some(noun) if noun.is(Structure) => Traits::RENAMED,
        Some(noun) if is_name(noun) => Traits::NAMED_OTHERWISE,
        _ => Traits::NONE,
    }
}
