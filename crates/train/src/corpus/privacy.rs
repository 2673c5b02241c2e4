//! Which of the reports' words a model may hold.
//!
//! No rule can tell a name from a word, so a word must be on a list.

use std::sync::{Arc, LazyLock};

use radsift_model::{FeatureKind, Term};
use radsift_text::{Lexicon, WordKey, tokenise};
use rustc_hash::FxHashSet;

/// A word or phrase outside the lexicon must come from this many patients.
pub const LEAST_PATIENTS: usize = 5;

/// Ordinary and medical English.
static SHIPPED: LazyLock<FxHashSet<WordKey>> =
    LazyLock::new(|| keys(include_str!("../../words.txt")).collect());

/// Some names are ordinary words too, and a title before one would give it away.
const TITLES: [&str; 9] = ["dr", "doctor", "prof", "professor", "mr", "mrs", "ms", "miss", "nurse"];

/// The words that one condition's models may hold.
pub(crate) struct Words {
    lexicon: Arc<Lexicon>,
    /// Those of the condition's name.
    name: Vec<WordKey>,
    /// Those that the user added to the shipped list.
    approved: FxHashSet<WordKey>,
}

impl Words {
    pub fn new(lexicon: Arc<Lexicon>, name: &str) -> Self {
        Self { lexicon, name: keys(name).collect(), approved: FxHashSet::default() }
    }

    /// Adds a list's words. From `#` to the end of a line is a comment.
    pub fn approve(&mut self, list: &str) {
        self.approved.extend(keys(list));
    }

    /// Whether the program or the model's condition holds a word anyway, so that it needs no floor.
    pub fn is_public(&self, word: WordKey) -> bool {
        self.lexicon.knows(word) || self.name.contains(&word)
    }

    /// Whether a model may hold a term that has passed the floor.
    pub fn admit(&self, term: &Term) -> bool {
        let is_titled = term.kind == FeatureKind::Phrase
            && term.words.first().is_some_and(|first| TITLES.contains(&first.as_str()));
        !is_titled
            && term
                .quoted()
                .map(key)
                .all(|word| self.is_shipped(word) || self.approved.contains(&word))
    }

    /// How many of the words of some terms are neither shipped nor the condition's.
    pub fn count_approved(&self, terms: &[Term]) -> u32 {
        let words = terms.iter().flat_map(Term::quoted).map(key);
        words.filter(|&word| !self.is_shipped(word)).collect::<FxHashSet<_>>().len() as u32
    }

    fn is_shipped(&self, word: WordKey) -> bool {
        self.is_public(word) || SHIPPED.contains(&word)
    }
}

fn key(word: &str) -> WordKey {
    WordKey::of(word.as_bytes())
}

/// A list's words, both as reports spell them and as they stand: a list may hold a model's own
/// spellings, which do not all survive being normalised twice.
fn keys(list: &str) -> impl Iterator<Item = WordKey> {
    let lines = list.lines().filter_map(|line| line.split('#').next());
    lines.flat_map(|line| {
        tokenise(line).into_iter().flat_map(|token| [token.key, key(token.span.of(line))])
    })
}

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
