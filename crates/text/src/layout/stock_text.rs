//! A site's own stock paragraphs, which are set aside wherever a report has them word for word.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use rustc_hash::FxHashMap;

use super::furniture::remove;
use crate::Span;
use crate::token::{Gap, Lexicon, Token, TokenKind, WordKey, mend, tokenise};

/// The longest list of stock paragraphs, in bytes.
pub const STOCK_LIMIT: usize = 1 << 20;
/// A shorter paragraph could well be said of a patient.
const LEAST_WORDS: usize = 6;

/// Why a list of stock paragraphs cannot be used. No message quotes it.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum StockError {
    #[error("the stock text has {0} bytes, and the limit is {STOCK_LIMIT}")]
    TooLong(usize),
    #[error(
        "paragraph {0} of the stock text has under {LEAST_WORDS} words, and so could hide a finding; join it to the text beside it"
    )]
    TooShort(usize),
}

/// Paragraphs to set aside, whatever their case, punctuation and line ends. The default has none.
#[derive(Clone, Debug, Default)]
pub struct StockText {
    /// The words of each paragraph under its first few, the longest paragraph first.
    paragraphs: FxHashMap<[WordKey; LEAST_WORDS], Vec<Vec<WordKey>>>,
}

impl StockText {
    /// Reads paragraphs that empty lines separate.
    pub fn new(list: &str) -> Result<Self, StockError> {
        if list.len() > STOCK_LIMIT {
            return Err(StockError::TooLong(list.len()));
        }
        let lines: Vec<&str> = list.lines().map(str::trim).collect();
        let mut stock = Self::default();
        for (index, lines) in
            lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty()).enumerate()
        {
            let text = lines.join("\n");
            let mut tokens = tokenise(&text);
            mend(&text, &mut tokens, Lexicon::shipped());
            let words: Vec<WordKey> =
                tokens.iter().filter(|token| is_word(token)).map(|token| token.key).collect();
            let start = *words.first_chunk().ok_or(StockError::TooShort(index + 1))?;
            let alike = stock.paragraphs.entry(start).or_default();
            alike.insert(alike.partition_point(|other| other.len() > words.len()), words);
        }
        Ok(stock)
    }

    /// Tells it from other stock text, within one build.
    pub fn mark(&self) -> u64 {
        let all = self.paragraphs.values().flatten().collect::<BTreeSet<_>>();
        BuildHasherDefault::<DefaultHasher>::default().hash_one(all)
    }

    /// How many paragraphs it has.
    pub fn count(&self) -> usize {
        self.paragraphs.values().map(Vec::len).sum()
    }

    /// Removes its paragraphs from `tokens`, and returns where they were.
    pub(super) fn take(&self, tokens: &mut Vec<Token>) -> Vec<Span> {
        if self.paragraphs.is_empty() {
            return Vec::new();
        }
        let (places, keys): (Vec<usize>, Vec<WordKey>) = tokens
            .iter()
            .enumerate()
            .filter(|token| is_word(token.1))
            .map(|(at, token)| (at, token.key))
            .unzip();
        let (mut spans, mut at) = (Vec::new(), 0);
        while let Some(start) = keys[at..].first_chunk() {
            let mut alike = self.paragraphs.get(start).into_iter().flatten();
            let Some(words) = alike.find(|words| keys[at..].starts_with(words)) else {
                at += 1;
                continue;
            };
            let (first, last) = (places[at], places[at + words.len() - 1]);
            let marks = tokens[last + 1..]
                .iter()
                .take_while(|token| !is_word(token) && token.gap == Gap::None);
            let end = last + 1 + marks.count();
            spans.push(tokens[first].span.to(tokens[end - 1].span));
            if let Some(next) = tokens.get_mut(end) {
                next.gap = next.gap.max(Gap::Line);
            }
            at += words.len();
        }
        remove(tokens, &spans);
        spans
    }
}

fn is_word(token: &Token) -> bool {
    token.kind != TokenKind::Mark
}
