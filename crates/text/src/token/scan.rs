//! Splits text into words, numbers, dates and marks.

use serde::Serialize;

use super::blank::{Blank, ends_line, is_invisible};
use super::spelling::{WordKey, normalise};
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
        let mut normal = String::new();
        match self.kind {
            TokenKind::Word => normalise(&letters(self.span.of(text)), &mut normal),
            _ => normalise(self.span.of(text), &mut normal),
        }
        normal
    }
}

/// The tokens of `text`. A compound's hyphen is no token, so "ground-glass" reads as "ground glass",
/// and nor is the markup of Markdown or of a quoted e-mail.
pub fn tokenise(text: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::with_capacity(text.len() / 5 + 1);
    let mut normal = String::new();
    let mut blank = Blank::new(text);
    let mut at = 0;
    while let Some(character) = text[at..].chars().next() {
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
        normalise(&text[at..end], &mut normal);
        let span = Span { start: at as u32, end: end as u32 };
        tokens.push(Token { span, key: WordKey::of(normal.as_bytes()), kind, gap: blank.finish() });
        at = end;
    }
    tokens
}

fn word_end(text: &str, mut end: usize) -> usize {
    loop {
        end += text.as_bytes()[end..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        let mut rest = text[end..].chars();
        match rest.next() {
            Some(letter) if letter.is_alphabetic() => end += letter.len_utf8(),
            Some(mark)
                if (matches!(mark, '\'' | '’') || is_invisible(mark))
                    && rest.next().is_some_and(char::is_alphabetic) =>
            {
                end += mark.len_utf8()
            }
            _ => return end,
        }
    }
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

/// A word without what broke it: "metas-\ntases".
pub(super) fn letters(word: &str) -> String {
    word.chars().filter(|&c| c.is_alphabetic() || matches!(c, '\'' | '’')).collect()
}
