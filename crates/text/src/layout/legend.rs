//! Knows the legend of a scale by the number of its grades.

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
    pub fn of(text: &str, words: &[Unit], is_headed: bool, lexicon: &Lexicon) -> Self {
        let mut legend = Self { names_scale: is_headed, ..Self::default() };
        let mut follows_lesion = false;
        for (at, unit) in words.iter().enumerate() {
            let follows = |roles| at > 0 && words[at - 1].is(roles);
            let starts_clause = at == 0 || follows(Colon | Clause) || unit.gap == Gap::Wide;
            let is_code = starts_clause && starts_with_code(text, &words[at..]);
            legend.codes += usize::from(is_code);
            // In "Lung-RADS categories: 0: Incomplete" the name and the first grade read as one term.
            let heads_grades =
                unit.is(Category) && words.get(at + 1).is_some_and(|next| next.is(Colon));
            legend.names_scale |= unit.is(Scheme) || heads_grades;
            legend.starts_row |= at == 0 && (is_code || unit.is(Category));
            // "Observation 2: LR-3" grades a lesion, and is no row of a legend.
            follows_lesion = unit.traits.any(Traits::LESION) || follows_lesion && !unit.is(Clause);
            let is_in_prose = follows(Or | Comma | And | Opens | Earlier | Preposition);
            if unit.is(Category) && !follows_lesion && !is_in_prose {
                legend.take_category(unit.concept.map(|id| lexicon.entry(id).key));
            }
        }
        legend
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
