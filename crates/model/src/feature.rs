//! A binary feature, as the featuriser finds it and as a model file names it.

use std::fmt;

use radsift_text::{Document, TokenKind, WordKey};
use serde::{Deserialize, Serialize};

/// Where a feature comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum FeatureKind {
    /// A word, or a stand-in for a number, a date or a question mark.
    Word,
    /// Two content words in a row.
    Phrase,
    /// A concept of the vocabulary.
    Concept,
    /// A keyword that is neither negated nor followed by a question mark.
    Keyword,
    /// A trait of a finding in the condition's organs.
    Trait,
    /// A trait that a later statement gives to that finding.
    Later,
    /// A trait mentioned anywhere in the report.
    Context,
    /// A rule that matched; negated if it was overruled.
    Rule,
    /// What the rules make of the sentence as a whole.
    Reading,
    /// A trait that an earlier statement gave to a finding.
    Earlier,
}

/// Identifies a feature in memory; files store [`Term`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FeatureKey(u64);

impl FeatureKey {
    fn new(kind: FeatureKind, negated: bool, words: impl Iterator<Item = WordKey>) -> Self {
        let seed = 2 * kind as u64 + u64::from(negated) + 1;
        Self(words.fold(seed, |key, word| {
            (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ word.0).rotate_left(23)
        }))
    }
}

/// One word of a feature.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Part<'a> {
    /// A token of the document, by index.
    Token(usize, WordKey),
    /// A name from the vocabulary, the condition or the featuriser.
    Name(&'a str, WordKey),
}

impl<'a> Part<'a> {
    pub const fn name(name: &'a str) -> Self {
        Self::Name(name, WordKey::of(name.as_bytes()))
    }

    /// A token, or its stand-in if it is a number or a date, which could identify a patient.
    pub fn token(document: &Document, index: usize) -> Self {
        match document.tokens[index].kind {
            TokenKind::Number => const { Self::name("NUMBER") },
            TokenKind::Date => const { Self::name("DATE") },
            TokenKind::Word | TokenKind::Mark => Self::Token(index, document.tokens[index].key),
        }
    }
}

/// A feature that a sentence has.
#[derive(Clone, Copy, Debug)]
pub struct Feature<'a> {
    /// Where it comes from.
    pub kind: FeatureKind,
    /// Whether the report denies it.
    pub negated: bool,
    pub(crate) parts: (Part<'a>, Option<Part<'a>>),
}

impl<'a> Feature<'a> {
    pub(crate) fn new(kind: FeatureKind, negated: bool, part: Part<'a>) -> Self {
        Self { kind, negated, parts: (part, None) }
    }

    /// Its key, which is that of its [`Term`].
    pub fn key(&self) -> FeatureKey {
        FeatureKey::new(
            self.kind,
            self.negated,
            self.parts().map(|(Part::Token(_, key) | Part::Name(_, key))| key),
        )
    }

    /// The document's tokens that it quotes, by index; none unless it is a word or a phrase.
    pub fn tokens(&self) -> impl Iterator<Item = usize> {
        self.parts()
            .filter_map(|part| if let Part::Token(index, _) = part { Some(index) } else { None })
    }

    /// Its storable form.
    pub fn term(&self, document: &Document) -> Term {
        let spell = |part| match part {
            Part::Token(index, _) => document.tokens[index].normal_form(document.text),
            Part::Name(name, _) => name.to_owned(),
        };
        Term { kind: self.kind, negated: self.negated, words: self.parts().map(spell).collect() }
    }

    fn parts(&self) -> impl Iterator<Item = Part<'a>> + use<'a> {
        std::iter::once(self.parts.0).chain(self.parts.1)
    }
}

/// A feature as a model file names it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Term {
    /// Where it comes from.
    pub kind: FeatureKind,
    /// Whether it is the denied form.
    pub negated: bool,
    /// Its one or two words.
    pub words: Vec<String>,
}

impl Term {
    /// The words that it took from a report. They are in lower case, unlike the stand-ins.
    pub fn quoted(&self) -> impl Iterator<Item = &str> {
        let is_text = matches!(self.kind, FeatureKind::Word | FeatureKind::Phrase);
        let is_stand_in =
            |word: &str| word.starts_with(|c: char| c == '?' || c.is_ascii_uppercase());
        self.words.iter().map(String::as_str).filter(move |word| is_text && !is_stand_in(word))
    }

    /// The key of the features that it names.
    pub fn key(&self) -> FeatureKey {
        FeatureKey::new(
            self.kind,
            self.negated,
            self.words.iter().map(|word| WordKey::of(word.as_bytes())),
        )
    }
}

impl fmt::Display for Term {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let words = self.words.join(" ").replace('_', " ");
        match self.kind {
            FeatureKind::Word | FeatureKind::Phrase => write!(out, "“{words}”"),
            FeatureKind::Concept => write!(out, "concept: {words}"),
            FeatureKind::Keyword => write!(out, "keyword: {words}"),
            FeatureKind::Trait => write!(out, "finding: {words}"),
            FeatureKind::Earlier => write!(out, "said earlier: {words}"),
            FeatureKind::Later => write!(out, "said later: {words}"),
            FeatureKind::Context => write!(out, "in the report: {words}"),
            FeatureKind::Rule => write!(out, "rule: {words}"),
            FeatureKind::Reading => write!(out, "rules: {words}"),
        }?;
        match (self.negated, self.kind) {
            (false, _) => Ok(()),
            (true, FeatureKind::Rule) => out.write_str(" (overruled)"),
            (true, _) => out.write_str(" (negated)"),
        }
    }
}
