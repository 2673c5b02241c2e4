//! Joins the words that hyphenation or a lost ligature broke.

use super::blank::ends_line;
use super::scan::normal_word;
use super::spelling::LIGATURES;
use super::{Gap, Lexicon, Token, TokenKind, WordKey};
use crate::Span;

/// Makes one token of "metas-/tases" and of "identi fi ed", and leaves "ground-/glass" two.
pub(crate) fn mend(text: &str, tokens: &mut Vec<Token>, lexicon: &Lexicon) {
    const LOST: [WordKey; 2] =
        [WordKey::of(LIGATURES[1].as_bytes()), WordKey::of(LIGATURES[2].as_bytes())];
    let (mut kept, mut at) = (0, 0);
    while at < tokens.len() {
        let rest = &tokens[at..];
        let joined = match rest {
            [first, ..] if first.kind != TokenKind::Word => None,
            [_, next, ..] if next.kind != TokenKind::Word && next.gap == Gap::None => None,
            [_, next, ..] if next.gap == Gap::None => across_hyphen(text, rest, lexicon),
            [first, next, ..] if LOST.contains(&first.key) || LOST.contains(&next.key) => {
                let lengths = [3, 2].into_iter().filter(|&length| length <= rest.len());
                let mut words = lengths.map(|length| (join(text, &rest[..length]), length));
                words.find(|(word, _)| lexicon.knows(word.key))
            }
            _ => None,
        };
        if let Some((token, length)) = joined {
            at += length - 1;
            tokens[at] = token;
        }
        tokens[kept] = tokens[at];
        (kept, at) = (kept + 1, at + 1);
    }
    tokens.truncate(kept);
}

fn across_hyphen(text: &str, tokens: &[Token], lexicon: &Lexicon) -> Option<(Token, usize)> {
    let [first, second] = [tokens[0], tokens[1]];
    let word = join(text, &tokens[..2]);
    let wrapped =
        Span { start: first.span.end, end: second.span.start }.of(text).contains(ends_line);
    let halves_known = [first, second].iter().filter(|half| lexicon.knows(half.key)).count();
    let is_one_word = match lexicon.knows(word.key) {
        true => wrapped || halves_known < 2,
        false => wrapped && halves_known == 0,
    };
    is_one_word.then_some((word, 2))
}

fn join(text: &str, parts: &[Token]) -> Token {
    let span = parts[0].span.to(parts[parts.len() - 1].span);
    Token { span, key: WordKey::of(normal_word(span.of(text)).as_bytes()), ..parts[0] }
}
