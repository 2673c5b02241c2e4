//! Splits text into words, numbers, dates and marks.

use std::borrow::Cow;

use serde::Serialize;

use super::blank::{Blank, ends_line, is_invisible};
use super::spelling::{WordKey, normalise, respell};
use crate::Span;

/// The smallest piece of a text.
#[derive(Clone, Copy, Debug)]
pub struct Token {
    /// Where it is.
    pub span: Span,
    /// Its normalised spelling.
    pub key: WordKey,
    /// What it is.
    pub kind: TokenKind,
    /// What separates it from the token before.
    pub gap: Gap,
}

/// What a [`Token`] is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum TokenKind {
    /// Letters.
    Word,
    /// Digits, perhaps with a decimal part.
    Number,
    /// Three numbers joined by dots, slashes or dashes.
    Date,
    /// Any other single character.
    Mark,
}

/// The white space before a token, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// Nothing, or the hyphen of a compound.
    None,
    /// Spaces.
    Space,
    /// Several spaces, a tab or a bar, as between cells or where a line end was lost.
    Wide,
    /// One line end.
    Line,
    /// An empty line, or the start of the text.
    Paragraph,
}

impl Token {
    /// Whether its word is spelt as a plural.
    pub fn is_plural(&self, text: &str) -> bool {
        super::spelling::is_plural(self.span.of(text))
    }

    /// The normalised spelling that `key` stands for, given the text that the token came from.
    pub fn normal_form(&self, text: &str) -> String {
        match self.kind {
            TokenKind::Word => normal_word(self.span.of(text)),
            _ => normalise(self.span.of(text)),
        }
    }
}

/// The tokens of `text`. A compound's hyphen is no token, so "ground-glass" reads as "ground glass",
/// and nor is the markup of Markdown or of a quoted e-mail.
pub fn tokenise(text: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::with_capacity(text.len() / 5 + 1);
    let lower = text.to_ascii_lowercase();
    let mut blank = Blank::new(text);
    let mut at = 0;
    while at < text.len() {
        // Most tokens are plain words, and most gaps one space.
        let (length, key) = plain_word(&lower, at);
        if length > 0 && word_end(text, at + length) == at + length {
            let span = Span { start: at as u32, end: (at + length) as u32 };
            tokens.push(Token { span, key, kind: TokenKind::Word, gap: blank.finish() });
            at += length;
            at += blank.take_space(text.as_bytes().get(at));
            continue;
        }
        let Some(character) = text[at..].chars().next() else { break };
        let mut end = at + character.len_utf8();
        let kind = if character.is_alphabetic() {
            end = word_end(text, end);
            TokenKind::Word
        } else if let Some(length) = blank.take(character, &text[at..], tokens.last()) {
            at += length;
            continue;
        } else if let Some((kind, length)) = numeral(&text.as_bytes()[at..], blank.gap()) {
            end = at + length;
            kind
        } else if blank.gap() == Gap::None && joins_compound(character, tokens.last(), &text[end..])
        {
            // A line that was wrapped at the hyphen still holds one compound.
            at = end + wrapped_gap(&text[end..]);
            continue;
        } else {
            TokenKind::Mark
        };
        let key = match kind {
            TokenKind::Mark if character.is_ascii() => WordKey::of(&[character as u8]),
            _ => WordKey::of(normalise(&text[at..end]).as_bytes()),
        };
        let span = Span { start: at as u32, end: end as u32 };
        tokens.push(Token { span, key, kind, gap: blank.finish() });
        at = end + blank.take_space(text.as_bytes().get(end));
    }
    tokens
}

/// The length and key of the run of ASCII letters at `start` of a text in lower case.
fn plain_word(lower: &str, start: usize) -> (usize, WordKey) {
    let letters = lower.as_bytes()[start..].iter().take_while(|byte| byte.is_ascii_lowercase());
    let (length, key) =
        letters.fold((0, WordKey::EMPTY), |(length, key), &letter| (length + 1, key.then(letter)));
    match respell(&lower[start..start + length]) {
        Cow::Borrowed(same) if same.len() == length => (length, key),
        other => (length, WordKey::of(other.as_bytes())),
    }
}

fn word_end(text: &str, mut end: usize) -> usize {
    while text.as_bytes().get(end).is_some_and(|&byte| byte == b'\'' || byte >= b'A') {
        let mut rest = text[end..].chars();
        match rest.next() {
            Some(letter) if letter.is_alphabetic() => end += letter.len_utf8(),
            Some(mark)
                if (matches!(mark, '\'' | '’') || is_invisible(mark))
                    && rest.next().is_some_and(char::is_alphabetic) =>
            {
                end += mark.len_utf8()
            }
            _ => break,
        }
    }
    end
}

/// The kind and length of the number or date that `bytes` start with.
fn numeral(bytes: &[u8], gap: Gap) -> Option<(TokenKind, usize)> {
    let digits =
        |from: usize| bytes.iter().skip(from).take_while(|byte| byte.is_ascii_digit()).count();
    let first = digits(0);
    if first == 0 && !(bytes[0] == b'.' && gap != Gap::None && digits(1) > 0) {
        return None;
    }
    let (separator, second) = (bytes.get(first).copied(), digits(first + 1));
    let end = first + 1 + second;
    let dated = (1..=2).contains(&second) && matches!(separator, Some(b'.' | b'/' | b'-'));
    if dated && bytes.get(end).copied() == separator && digits(end + 1) >= 2 {
        return Some((TokenKind::Date, end + 1 + digits(end + 1)));
    }
    let decimal = match separator {
        Some(b'.') => second > 0,
        Some(b',') => (1..=2).contains(&second),
        _ => false,
    };
    Some((TokenKind::Number, if decimal { end } else { first }))
}

fn joins_compound(character: char, before: Option<&Token>, rest: &str) -> bool {
    matches!(character, '-' | '‐' | '‑' | '\u{ad}')
        && match (before.map(|token| token.kind), rest[wrapped_gap(rest)..].chars().next()) {
            (Some(TokenKind::Word), Some(next)) => next.is_alphanumeric(),
            (Some(TokenKind::Number), Some(next)) => next.is_alphabetic(),
            _ => false,
        }
}

/// The length of the line end and indent that `rest` starts with, if it does.
fn wrapped_gap(rest: &str) -> usize {
    let wrapped = rest.trim_start_matches(' ').starts_with(ends_line);
    let next = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '>');
    if wrapped { rest.len() - next.len() } else { 0 }
}

/// The normal form of a word, without what broke it: "metas-\ntases".
pub(super) fn normal_word(word: &str) -> String {
    if word.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return normalise(word);
    }
    normalise(&word.replace(|c: char| !c.is_alphabetic() && !matches!(c, '\'' | '’'), ""))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_key_is_that_of_the_normal_form(
            text in "([a-zA-Z]{1,4}|ae|[oO]e|ies|ES|s|mour|ised|'s|’|é|ﬁ|\u{200b}|[0-9.,-]| |\n){0,40}",
        ) {
            for token in tokenise(&text) {
                prop_assert_eq!(token.key, WordKey::of(token.normal_form(&text).as_bytes()));
            }
        }
    }
}
