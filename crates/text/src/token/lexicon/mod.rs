//! A vocabulary compiled for matching.

mod build;
mod matching;

use std::num::NonZeroU32;
use std::sync::{Arc, LazyLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::spelling::WordKey;
use super::{Token, Unit};
use crate::vocabulary::{Concept, Organ, Organs, Region, Traits, Vocabulary};

/// The most phrases that one term's choices may stand for.
const EXPANSION_LIMIT: usize = 10_000;

/// An index into the trie's nodes, of which the first is its root.
type NodeId = NonZeroU32;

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
    /// What each of its units starts as.
    pub(crate) unit: Unit,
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
    /// For each organ, those that are parts of it.
    parts: Vec<Organs>,
    hosts: Organs,
    mains: Organs,
    widespread: Organs,
    words: FxHashMap<WordKey, Spelling>,
    /// The slips and prefixed forms of those. They are many and rare, so they stay out of the way.
    aliases: FxHashMap<WordKey, NodeId>,
    /// From a node and the next word's own node to the node of the longer phrase.
    edges: FxHashMap<(NodeId, NodeId), NodeId>,
    nodes: Vec<Node>,
    scheme_fillers: FxHashSet<WordKey>,
    endings: Vec<String>,
    /// The first concept of the vocabulary that was added last.
    first_added: u32,
    /// Whether that vocabulary defined organs.
    added_organs: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    concept: Option<ConceptId>,
    /// The [`Word::bit`] of each word that can come next, which spares most searches for an edge.
    next: u64,
}

/// All that the lexicon knows of one word, so that a token is looked up once.
#[derive(Clone, Copy, Debug, Default)]
struct Spelling {
    /// The node for a phrase that starts with it, if it is a word of a term.
    node: Option<NodeId>,
    /// In the singular and in the plural.
    leanings: [Leaning; 2],
}

/// What a [`Spelling`] comes to for one token.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Word {
    node: Option<NodeId>,
    pub leaning: Leaning,
}

/// How a word bears on its sentence being stock text.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Leaning {
    /// Whether it is listed as one that stock text uses far more than reports do.
    pub is_general: bool,
    /// Its learnt weight.
    pub generality: i8,
}

impl Word {
    fn bit(node: NodeId) -> u64 {
        1 << (node.get() % 64)
    }
}

impl Lexicon {
    /// The lexicon of the shipped vocabulary.
    pub fn shipped() -> &'static Arc<Self> {
        static SHIPPED: LazyLock<Arc<Lexicon>> =
            LazyLock::new(|| Arc::new(Lexicon::of(&Vocabulary::shipped())));
        &SHIPPED
    }

    /// The lexicon of one of the program's own vocabularies.
    pub(crate) fn of(vocabulary: &Vocabulary) -> Self {
        let empty = Self {
            traits: Traits::BUILT_IN.iter().map(|name| keyed(name)).collect(),
            nodes: vec![Node::default()],
            ..Self::default()
        };
        empty.add(vocabulary).expect("the shipped vocabulary is tested")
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

    /// What the vocabulary says of a unit, if it knows it.
    pub(crate) fn concept_of(&self, unit: &Unit) -> Option<&Concept> {
        unit.concept.map(|id| &self.entry(id).concept)
    }

    /// Whether the word, spelt just so, occurs in any term.
    pub fn knows(&self, word: WordKey) -> bool {
        self.words.get(&word).is_some_and(|spelling| spelling.node.is_some())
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

    /// The name of each organ in the set.
    pub fn organ_names(&self, set: Organs) -> Vec<String> {
        self.organs(set).map(|(name, _)| name.clone()).collect()
    }

    /// The tissues that are all over the body, so that to name one tells no place.
    pub fn widespread(&self) -> Organs {
        self.widespread
    }

    /// These organs, and those that are parts of them.
    pub fn with_parts(&self, whole: Organs) -> Organs {
        whole | whole.indices().map(|organ| self.parts[organ]).collect()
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

    /// The parts of the body that a unit names, such as "chest".
    pub fn regions(&self, unit: &Unit) -> &[Region] {
        unit.concept
            .filter(|_| unit.sense.names_region)
            .map_or(&[], |id| &self.entry(id).concept.regions)
    }

    /// The organs in the regions that a unit names, such as "chest".
    pub(crate) fn region_organs(&self, unit: &Unit) -> Organs {
        let concept = unit.concept.filter(|_| unit.sense.names_region);
        concept.map(|id| self.entry(id).region_organs).unwrap_or_default()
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
