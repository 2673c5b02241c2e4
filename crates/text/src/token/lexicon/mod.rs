//! A vocabulary compiled for matching.

mod build;
mod matching;

use std::sync::{Arc, LazyLock};

use enumset::EnumSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::spelling::WordKey;
use super::{Token, Unit};
use crate::vocabulary::{
    Concept, Modality, Organ, Organs, Place, Region, Role, Section, StepAction, Traits, Vocabulary,
};

/// The most phrases that one term's choices may stand for.
const EXPANSION_LIMIT: usize = 10_000;

/// An index into the trie's nodes.
type NodeId = u32;

/// Why a vocabulary cannot be used.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum VocabularyError {
    #[error("the term \"{term}\" of concept {concept} also belongs to concept {other}")]
    SharedTerm { term: String, concept: String, other: String },
    #[error("the term \"{0}\" stands for more than {EXPANSION_LIMIT} phrases; split it up")]
    TooManyPhrases(String),
    #[error("there is no organ called \"{0}\"; define it under [vocabulary.organ]")]
    UnknownOrgan(String),
    #[error("there is no concept called \"{0}\"")]
    UnknownConcept(String),
    #[error("no concept has the trait \"{0}\"")]
    UnknownTrait(String),
    #[error("the vocabulary has more than {limit} {what}")]
    TooMany { what: &'static str, limit: usize },
}

/// Identifies a concept within one [`Lexicon`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ConceptId(u32);

/// A concept with its names resolved.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Its name.
    pub name: String,
    /// The key of its name.
    pub key: WordKey,
    /// Its definition.
    pub concept: Concept,
    pub(crate) traits: Traits,
    pub(crate) organs: Organs,
    pub(crate) likeliest_organ: Organs,
    /// The organs in the regions that it names.
    region_organs: Organs,
}

/// Finds concepts in tokens, longest term first.
#[derive(Clone, Debug, Default)]
pub struct Lexicon {
    entries: Vec<Entry>,
    traits: Vec<(String, WordKey)>,
    organs: Vec<(String, Organ)>,
    /// Each organ that is a part of another, with that other.
    parts: Vec<(Organs, Organs)>,
    hosts: Organs,
    mains: Organs,
    /// Every word of a term, and its slips, to the trie node for a phrase that starts with it.
    words: FxHashMap<WordKey, NodeId>,
    /// From a node and the next word's own node to the node of the longer phrase.
    edges: FxHashMap<(NodeId, NodeId), NodeId>,
    nodes: Vec<Node>,
    spelt_right: FxHashSet<WordKey>,
    scheme_fillers: FxHashSet<WordKey>,
    /// Each general word, and whether it is general only in the plural.
    general_words: FxHashMap<WordKey, bool>,
    /// The generality of each word, in the singular and in the plural.
    generality: FxHashMap<WordKey, [i8; 2]>,
    endings: Vec<String>,
    /// The first concept of the vocabulary that was added last.
    first_added: u32,
    /// Whether that vocabulary defined organs.
    added_organs: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    concept: Option<ConceptId>,
    continues: bool,
}

impl Lexicon {
    /// The lexicon of the shipped vocabulary.
    pub fn shipped() -> &'static Arc<Self> {
        static SHIPPED: LazyLock<Arc<Lexicon>> = LazyLock::new(|| {
            let empty = Lexicon {
                traits: Traits::BUILT_IN.iter().map(|name| keyed(name)).collect(),
                nodes: vec![Node::default()],
                ..Lexicon::default()
            };
            Arc::new(empty.add(&Vocabulary::shipped()).expect("the shipped vocabulary is tested"))
        });
        &SHIPPED
    }

    /// The shipped lexicon with a condition's `own` vocabulary, whose meaning of a term holds where
    /// both have one. The shipped concepts, traits and organs keep their numbers.
    pub fn with(own: &Vocabulary) -> Result<Arc<Self>, VocabularyError> {
        if *own == Vocabulary::default() {
            return Ok(Self::shipped().clone());
        }
        Ok(Arc::new(Self::clone(Self::shipped()).add(own)?))
    }

    /// Whether it may read a document otherwise than the shipped lexicon did.
    pub fn departs_from_shipped(&self, text: &str, tokens: &[Token]) -> bool {
        let has_own_term = || {
            let words = self.look_up(text, tokens);
            let matches =
                (0..tokens.len()).map(|at| self.longest_match(&tokens[at..], &words[at..]));
            matches.flatten().any(|(id, _)| id.0 >= self.first_added)
        };
        self.first_added > 0 && (self.added_organs || has_own_term())
    }

    /// A concept's definition.
    pub fn entry(&self, id: ConceptId) -> &Entry {
        &self.entries[id.0 as usize]
    }

    /// Whether the word, spelt just so, occurs in any term.
    pub fn knows(&self, word: WordKey) -> bool {
        self.spelt_right.contains(&word)
    }

    /// The concept with this name.
    pub fn concept_named(&self, name: &str) -> Result<&Entry, VocabularyError> {
        self.entries
            .iter()
            .rfind(|entry| entry.name == name)
            .ok_or_else(|| VocabularyError::UnknownConcept(name.to_owned()))
    }

    /// The trait with this name.
    pub fn trait_named(&self, name: &str) -> Result<Traits, VocabularyError> {
        self.trait_index(name).map(Traits::single)
    }

    /// The index of the trait with this name.
    pub fn trait_index(&self, name: &str) -> Result<usize, VocabularyError> {
        let index = self.traits.iter().position(|known| known.0 == name);
        index.ok_or_else(|| VocabularyError::UnknownTrait(name.to_owned()))
    }

    /// The name of every trait.
    pub fn trait_names(&self) -> impl Iterator<Item = &str> {
        self.traits.iter().map(|known| known.0.as_str())
    }

    /// The name of a trait, and the key of that name.
    pub fn trait_name(&self, index: usize) -> (&str, WordKey) {
        (&self.traits[index].0, self.traits[index].1)
    }

    /// The organs with these names.
    pub fn organs_named(&self, names: &[String]) -> Result<Organs, VocabularyError> {
        let find = |name: &String| self.organs.iter().position(|known| known.0 == *name);
        names
            .iter()
            .map(|name| {
                find(name)
                    .map(Organs::single)
                    .ok_or_else(|| VocabularyError::UnknownOrgan(name.clone()))
            })
            .collect()
    }

    /// The name and definition of each organ in the set.
    pub fn organs(&self, set: Organs) -> impl Iterator<Item = &(String, Organ)> {
        set.indices().map(|index| &self.organs[index])
    }

    /// These organs, and those that are parts of them.
    pub fn with_parts(&self, whole: Organs) -> Organs {
        let parts = self.parts.iter().filter(|(_, of)| of.any(whole));
        whole | parts.map(|&(part, _)| part).collect()
    }

    /// These organs, and the others of their regions.
    pub(crate) fn around(&self, organs: Organs) -> Organs {
        let shares_region = |other: &Organ| {
            self.organs(organs)
                .any(|(_, organ)| organ.region.is_some() && organ.region == other.region)
        };
        match organs.any(self.hosts) {
            true => organs | select(&self.organs, shares_region),
            false => Organs::NONE,
        }
    }

    /// Whether stock text uses a token's word far more than reports do.
    pub(crate) fn is_general(&self, token: &Token, text: &str) -> bool {
        self.general_words.get(&token.key).is_some_and(|&plural| !plural || token.is_plural(text))
    }

    /// How much a token's word speaks for stock text.
    pub(crate) fn generality(&self, token: &Token, text: &str) -> i32 {
        let own = |both: &[i8; 2]| both[usize::from(token.is_plural(text))];
        self.generality.get(&token.key).map_or(0, own).into()
    }

    /// The section that a unit opens if it is a header.
    pub(crate) fn section(&self, unit: &Unit) -> Option<Section> {
        self.entry(unit.concept?).concept.section
    }

    /// The kind of imaging that a unit names.
    pub(crate) fn modality(&self, unit: &Unit) -> Option<Modality> {
        self.entry(unit.concept?).concept.modality
    }

    /// What a unit would have done, if it were advised.
    pub(crate) fn action(&self, unit: &Unit) -> Option<StepAction> {
        let concept = &self.entry(unit.concept?).concept;
        let by_role = match unit {
            _ if unit.is(Role::Procedure) => Some(StepAction::Biopsy),
            _ => unit.is(Role::Imaging).then_some(StepAction::FollowUp),
        };
        concept.action.or(concept.modality.map(Modality::action)).or(by_role)
    }

    /// The parts of the body that a unit names, such as "chest".
    pub fn regions(&self, unit: &Unit) -> &[Region] {
        unit.concept.map_or(&[], |id| &self.entry(id).concept.regions)
    }

    /// The side, lobe or segment that a unit names.
    pub(crate) fn places(&self, unit: &Unit) -> EnumSet<Place> {
        unit.concept.map(|id| self.entry(id).concept.places).unwrap_or_default()
    }

    /// The organs in the regions that a unit names, such as "chest".
    pub(crate) fn region_organs(&self, unit: &Unit) -> Organs {
        unit.concept.map(|id| self.entry(id).region_organs).unwrap_or_default()
    }

    pub(crate) fn mains(&self) -> Organs {
        self.mains
    }

    /// The organs that can hold a lesion, as opposed to linings, vessels and the like.
    pub fn hosts(&self) -> Organs {
        self.hosts
    }
}

fn keyed(name: &str) -> (String, WordKey) {
    (name.to_owned(), WordKey::of(name.as_bytes()))
}

fn select(organs: &[(String, Organ)], test: impl Fn(&Organ) -> bool) -> Organs {
    (0..organs.len()).filter(|&at| test(&organs[at].1)).map(Organs::single).collect()
}
