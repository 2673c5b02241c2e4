//! The lines of a structured report: an entry for each lesion, with a field for each of its features.

use crate::token::{Gap, Lexicon, TokenKind, Unit, measure};
use crate::vocabulary::{Role, Traits};

/// The most units in the name of a field.
pub(super) const LONGEST_FIELD_NAME: usize = 3;

/// Whether the words are only the heading of an entry: "NODULE 2", "Observation #1:".
pub(crate) fn is_entry(words: &[Unit]) -> bool {
    let mut named = words.iter().filter(|unit| unit.kind != TokenKind::Mark);
    named.next().is_some_and(|noun| noun.traits.any(Traits::LESION))
        && named
            .next()
            .is_some_and(|number| number.kind == TokenKind::Number && number.measure.is_none())
        && named.next().is_none()
}

/// The number that names the lesion with which the words start: "nodule 2 has grown", "lesion #1".
pub(crate) fn entry_number(text: &str, words: &[Unit], lexicon: &Lexicon) -> Option<u8> {
    let at = words.iter().take(3).position(|unit| unit.kind == TokenKind::Number)?;
    let is_marked = |unit: &Unit| unit.is_connector() || unit.is(Role::Close);
    let stands_alone = words.get(at + 1).is_none_or(|next| {
        next.gap != Gap::None || is_marked(next) && !next.is(Role::Range | Role::Slash)
    });
    let names_it =
        is_entry(&words[..=at]) && !words[0].plural && !words[1..at].iter().any(is_marked);
    let number = measure::number(text, &words[at], lexicon).filter(|_| names_it && stands_alone)?;
    (number.fract() == 0.0).then_some(number as u8)
}

/// Whether the words start with the name of a field: "Prior size: 8 mm".
pub(crate) fn is_field(words: &[Unit]) -> bool {
    let name = words.iter().take(LONGEST_FIELD_NAME + 1);
    let mut name =
        name.take_while(|unit| !unit.is(Role::Stop | Role::Verb | Role::Comma | Role::Open));
    name.any(|unit| unit.is(Role::Colon))
}
