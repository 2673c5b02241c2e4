//! Tells whether a text is in English.

use crate::token::{Token, TokenKind, Unit};
use crate::vocabulary::Role;

/// English reports, however terse, have more of their words in the vocabulary than this. A
/// library detects no better on such short texts, and would add a tenth to the page.
const LEAST_KNOWN_SHARE: f32 = 0.5;

pub(crate) fn is_english(tokens: &[Token], units: &[Unit]) -> bool {
    let (mut all, mut known, mut foreign) = (0, 0, 0);
    for unit in units {
        let is_word = |token: &&Token| token.kind == TokenKind::Word;
        let words = match unit.tokens.len() {
            1 => usize::from(unit.kind == TokenKind::Word),
            _ => tokens[unit.tokens.clone()].iter().filter(is_word).count(),
        };
        all += words;
        known += words * usize::from(unit.concept.is_some() | unit.measure.is_some());
        foreign += words * usize::from(unit.is(Role::Foreign));
    }
    let known = known - foreign;
    known as f32 >= LEAST_KNOWN_SHARE * all as f32 && (foreign < 2 || known > 4 * foreign)
}
