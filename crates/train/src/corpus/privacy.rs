//! Which of the reports' words a model may hold.

use radsift_text::{Document, Gap, Token, TokenKind, WordKey};

/// A word or phrase outside the lexicon must come from this many patients.
pub const LEAST_PATIENTS: usize = 5;

const TITLES: [&str; 9] = ["dr", "doctor", "prof", "professor", "mr", "mrs", "ms", "miss", "nurse"];

/// The first few distinct patients that a feature was seen in.
#[derive(Clone, Copy, Default)]
pub(super) struct Patients {
    first: [u32; LEAST_PATIENTS - 1],
    count: u8,
}

impl Patients {
    pub fn add(&mut self, patient: u32) {
        let count = usize::from(self.count);
        if !self.are_enough() && !self.first[..count].contains(&patient) {
            if let Some(free) = self.first.get_mut(count) {
                *free = patient;
            }
            self.count += 1;
        }
    }

    pub fn are_enough(&self) -> bool {
        usize::from(self.count) == LEAST_PATIENTS
    }
}

/// How a word was written, counted over its uses.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    uses: u32,
    /// In lower case, in mixed-case text.
    lower: u32,
    /// With a capital that no sentence's start explains, in mixed-case text.
    capital: u32,
    /// After a title such as "Dr".
    titled: u32,
}

impl Usage {
    pub fn add(&mut self, other: Self) {
        self.uses += other.uses;
        self.lower += other.lower;
        self.capital += other.capital;
        self.titled += other.titled;
    }

    /// Whether the word may be a name. Where most reports are in one case, only a title can tell.
    pub fn is_name_like(&self, mostly_mixed_case: bool) -> bool {
        mostly_mixed_case && self.lower == 0
            || self.capital > self.lower
            || 4 * self.titled >= self.uses
    }
}

/// Each use of a word outside the lexicon, anywhere in a report, and whether the report is in mixed case.
pub(super) fn usages(document: &Document) -> (Vec<(WordKey, Usage)>, bool) {
    let is_word = |token: &Token| token.kind == TokenKind::Word;
    let is_lower = |token: &Token| {
        !token.span.of(document.text).contains(|c: char| c.is_alphabetic() && !c.is_lowercase())
    };
    let words = document.tokens.iter().filter(|token| is_word(token));
    let (all, lower) =
        words.fold((0, 0), |(all, lower), token| (all + 1, lower + usize::from(is_lower(token))));
    let mixed = lower < all && 4 * lower >= all;

    let titles = TITLES.map(|title| WordKey::of(title.as_bytes()));
    let mut found = Vec::new();
    // A title reaches over marks and initials, to a given name and a family name.
    let (mut reach, mut after_word) = (0, false);
    for token in &document.tokens {
        let inside = std::mem::replace(&mut after_word, is_word(token)) && token.gap < Gap::Line;
        if !is_word(token) {
            continue;
        }
        let (known, lower) = (document.lexicon.knows(token.key), is_lower(token));
        let titled = reach == 2 || reach == 1 && !(mixed && lower);
        if !known {
            let [lower, capital, titled] =
                [mixed && lower, mixed && !lower && inside, titled].map(u32::from);
            found.push((token.key, Usage { uses: 1, lower, capital, titled }));
        }
        let is_initial = token.span.end - token.span.start == 1;
        reach =
            if titles.contains(&token.key) { 2 } else { (reach - i32::from(!is_initial)).max(0) };
    }
    (found, mixed)
}
