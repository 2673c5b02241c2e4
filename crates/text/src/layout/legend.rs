//! Knows the legend of a scale by the number of its grades.

use super::Sentence;
use crate::token::{Gap, Lexicon, TokenKind, Unit, WordKey};
use crate::vocabulary::Role::*;
use crate::vocabulary::Traits;

/// So many different categories, or numbered grades, are a legend.
const LEAST_GRADES: usize = 3;
/// The most bytes in the code of a grade, such as "RAD-A".
const LONGEST_CODE: usize = 6;

/// The parts of a legend that some sentences have.
#[derive(Clone, Default)]
pub(super) struct Legend {
    categories: Vec<WordKey>,
    /// How many clauses start with a code, as the grades of a scale do.
    codes: usize,
    pub names_scale: bool,
    /// Whether the first word is a code or a category.
    pub starts_row: bool,
}

impl Legend {
    /// That of one sentence, which `is_headed` as stock text or not.
    pub fn of(
        text: &str,
        sentence: &Sentence,
        words: &[Unit],
        is_headed: bool,
        lexicon: &Lexicon,
    ) -> Self {
        let is_code = |at: usize| starts_with_code(text, &words[at..]);
        let starts_clause =
            |&at: &usize| words[at - 1].is(Colon | Clause) || words[at].gap == Gap::Wide;
        let later_codes = (1..words.len()).filter(starts_clause).filter(|&at| is_code(at)).count();
        let starts_with_code = is_code(0);
        let mut legend = Self {
            categories: Vec::new(),
            codes: usize::from(starts_with_code) + later_codes,
            names_scale: is_headed || sentence.has(Scheme),
            starts_row: starts_with_code || words[0].is(Category),
        };
        if sentence.has(Category) {
            legend.take_categories(words, lexicon);
        }
        legend
    }

    fn take_categories(&mut self, words: &[Unit], lexicon: &Lexicon) {
        let mut follows_lesion = false;
        for (at, unit) in words.iter().enumerate() {
            // In "Lung-RADS categories: 0: Incomplete" the name and the first grade read as one term.
            self.names_scale |=
                unit.is(Category) && words.get(at + 1).is_some_and(|next| next.is(Colon));
            // "Observation 2: LR-3" grades a lesion, and is no row of a legend.
            follows_lesion = unit.traits.any(Traits::LESION) || follows_lesion && !unit.is(Clause);
            let is_in_prose =
                at > 0 && words[at - 1].is(Or | Comma | And | Opens | Earlier | Preposition);
            if unit.is(Category) && !follows_lesion && !is_in_prose {
                self.take_category(unit.concept.map(|id| lexicon.entry(id).key));
            }
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.codes += other.codes;
        self.names_scale |= other.names_scale;
        other.categories.iter().for_each(|&category| self.take_category(Some(category)));
    }

    fn take_category(&mut self, category: Option<WordKey>) {
        let is_needed =
            |key: &WordKey| self.categories.len() < LEAST_GRADES && !self.categories.contains(key);
        self.categories.extend(category.filter(is_needed));
    }

    /// Whether there is enough for a legend.
    pub fn is_whole(&self) -> bool {
        self.categories.len() >= LEAST_GRADES || self.names_scale && self.codes >= LEAST_GRADES
    }

    pub fn any(&self) -> bool {
        !self.categories.is_empty() || self.codes > 0 || self.names_scale
    }
}

/// Whether the words start as a row of a legend does: "3", "IIF:", "U4", "RED -".
fn starts_with_code(text: &str, words: &[Unit]) -> bool {
    let rest = words[1..].iter().take(LONGEST_CODE);
    let code =
        &words[..=rest.take_while(|unit| unit.gap == Gap::None && !unit.is(Colon | Stop)).count()];
    let written = code[0].span.to(code[code.len() - 1].span).of(text);
    let is_roman =
        written.starts_with(['I', 'V']) && written.chars().all(|letter| "IVF".contains(letter));
    let is_graded =
        is_roman || code.iter().any(|unit| unit.kind == TokenKind::Number || unit.is(Grade));
    let has_meaning = |unit: &Unit| unit.measure.is_some() || unit.is_site() || unit.is(View);
    is_graded && written.len() <= LONGEST_CODE && !code.iter().any(has_meaning)
}
