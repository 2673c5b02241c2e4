//! Tells from its wording how a statement points back to earlier ones.

use crate::layout::Sentence;
use crate::statement::Statement;
use crate::token::{Lexicon, Unit};
use crate::vocabulary::{Role, Section, Traits};

/// How many of a sentence's first units are searched for the name of a study.
const FURTHEST_STUDY: usize = 48;

/// How a statement points back.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Anaphor {
    /// "Another", "no new": it is expressly not about anything earlier.
    Novel,
    /// It does not, though in a conclusion it may still repeat a finding.
    None,
    /// "It", or no subject at all: the last thing described.
    Last,
    /// "The nodule": the last one that fits.
    Definite,
    /// "MRI showed a mass": what earlier studies showed in the same place.
    Again,
    /// "The infection": only what was called that.
    Named,
    /// "Appearances", or a bare diagnosis: everything that fits.
    All,
}

impl Anaphor {
    pub fn of(
        statements: &[Statement],
        index: usize,
        sentences: &[Sentence],
        units: &[Unit],
        lexicon: &Lexicon,
    ) -> Self {
        let (statement, sentence) = (&statements[index], &sentences[statements[index].sentence]);
        let Some(head) = &statement.head else {
            return Self::of_remark(statement, &units[statement.units.clone()]);
        };
        let lead = &units[statement.units.start..head.start];
        let (phrase, rest) = (&units[head.clone()], &units[head.end..statement.units.end]);
        let only_names = phrase.iter().all(|unit| !unit.traits.any(Traits::LESION | Traits::SIGN));
        let connector = lead.iter().rfind(|unit| unit.is_connector() && !unit.is(Role::Of));
        let is_linked = connector.is_some_and(|connector| connector.is(Role::Link));
        let is_novel = has(phrase, Role::Novel) || has(lead, Role::Novel) && !has(lead, Role::Link);
        // "It is a cyst" says what a lesion is; "it contains cysts" does not.
        let is_predicated = is_linked || !only_names && !has(phrase, Role::Indefinite);
        // "Likely a cyst" has no subject; "one is a cyst" and "likely scarring at the base" have.
        let has_subject = has(lead, Role::Indefinite) || lead.iter().chain(rest).any(Unit::is_site);
        let is_hedged =
            statement.traits.any(Traits::UNCERTAIN) && !phrase.iter().any(Unit::is_site);
        let starts_clause =
            index == sentence.statements.start || units[statement.units.start].is(Role::Clause);

        if is_novel || statement.denied.any(Traits::NEW) {
            Self::Novel
        } else if has(lead, Role::Summary) || has(phrase, Role::Summary) {
            Self::All
        } else if has(lead, Role::Pronoun) && is_predicated {
            Self::Last
        } else if has(phrase, Role::Definite) && !has(lead, Role::Link) {
            if only_names { Self::Named } else { Self::Definite }
        } else if starts_clause && only_names && !has_subject && (is_linked || is_hedged) {
            if sentence.section == Section::Findings { Self::Last } else { Self::All }
        } else if names_a_study(&units[sentence.units.clone()], lexicon) {
            Self::Again
        } else {
            Self::None
        }
    }

    /// For a statement that names no finding.
    fn of_remark(statement: &Statement, words: &[Unit]) -> Self {
        let has_own_subject = !statement.organs.is_empty() && !has(words, Role::Pronoun);
        if has_own_subject && has(words, Role::Novel) {
            Self::Novel
        } else if has(words, Role::Summary) {
            Self::All
        } else if !has_own_subject || (statement.traits | statement.denied).any(Traits::FOLLOW_UP) {
            Self::Last
        } else {
            Self::None
        }
    }

    /// How rules see it.
    pub fn traits(self) -> Traits {
        match self {
            Self::Novel => Traits::NOVEL,
            Self::None | Self::Named => Traits::NONE,
            Self::Again => Traits::RESTUDIED,
            Self::All => Traits::SUMS_UP,
            Self::Last | Self::Definite => Traits::POINTS_BACK,
        }
    }
}

/// Whether a sentence starts by naming a study, as each does in an account of several.
pub(crate) fn names_a_study(sentence: &[Unit], lexicon: &Lexicon) -> bool {
    let lead = sentence.iter().take(FURTHEST_STUDY).take_while(|unit| !unit.is_finding());
    lead.filter_map(|unit| unit.concept).any(|id| lexicon.entry(id).concept.modality.is_some())
}

fn has(words: &[Unit], role: Role) -> bool {
    words.iter().any(|unit| unit.is(role))
}
