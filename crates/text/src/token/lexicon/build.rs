//! Compiles a vocabulary into a lexicon.

use rustc_hash::FxHashSet;

use super::{
    ConceptId, EXPANSION_LIMIT, Entry, Lexicon, Node, NodeId, VocabularyError, Word, keyed, select,
};
use crate::token::spelling::{WordKey, is_plural, slips};
use crate::token::{Unit, tokenise};
use crate::vocabulary::{Concept, Organs, Traits, Vocabulary};

const ADJECTIVE_ENDINGS: [&str; 4] = ["al", "ic", "ar", "ary"];

impl Lexicon {
    pub(super) fn add(mut self, vocabulary: &Vocabulary) -> Result<Self, VocabularyError> {
        for (name, organ) in &vocabulary.organ {
            match self.organs.iter_mut().find(|known| known.0 == *name) {
                Some(known) => known.1 = organ.clone(),
                None => self.organs.push((name.clone(), organ.clone())),
            }
        }
        if self.organs.len() > Organs::LIMIT {
            return Err(VocabularyError::TooMany { what: "organs", limit: Organs::LIMIT });
        }
        for (_, organ) in &self.organs {
            self.organs_named(organ.part_of.as_slice())?;
        }
        let parts = |name| select(&self.organs, |organ| organ.part_of.as_ref() == Some(name));
        self.parts = self.organs.iter().map(|(name, _)| parts(name)).collect();
        self.hosts = select(&self.organs, |organ| organ.host);
        self.mains = select(&self.organs, |organ| organ.main);
        self.widespread = select(&self.organs, |organ| organ.widespread);
        self.first_added = self.entries.len() as u32;
        self.added_organs = !vocabulary.organ.is_empty();

        let mut often_mistyped = Vec::new();
        for (name, concept) in &vocabulary.concept {
            let id = self.define(name, concept)?;
            concept.terms.iter().try_for_each(|term| self.add_term(term, id))?;
            let unit = &self.entry(id).unit;
            if unit.is_finding() || concept.section.is_some() || unit.organs.any(self.hosts) {
                often_mistyped.extend(&concept.terms);
            }
        }
        let fillers = vocabulary.scheme_fillers.iter().flat_map(|words| tokenise(words));
        self.scheme_fillers.extend(fillers.map(|token| token.key));
        for words in &vocabulary.general_words {
            for token in tokenise(words) {
                let [singular, plural] = &mut self.words.entry(token.key).or_default().leanings;
                (singular.is_general, plural.is_general) = (!token.is_plural(words), true);
            }
        }
        for (word, &weight) in &vocabulary.generality {
            for token in tokenise(word) {
                let leanings = &mut self.words.entry(token.key).or_default().leanings;
                leanings[usize::from(is_plural(word))].generality = weight;
            }
        }
        self.endings.extend(vocabulary.endings.iter().cloned());
        let sites = vocabulary.concept.values().filter(|concept| !concept.organs.is_empty());
        for term in sites.flat_map(|concept| &concept.terms) {
            self.add_prefixed(term, &vocabulary.prefixes);
        }
        let mut done = FxHashSet::default();
        often_mistyped.into_iter().for_each(|term| self.add_slips(term, &mut done));
        for entry in &mut self.entries {
            entry.region_organs = select(&self.organs, |organ| {
                organ.region.is_some_and(|region| entry.concept.regions.contains(&region))
            });
        }
        Ok(self)
    }

    fn define(&mut self, name: &str, concept: &Concept) -> Result<ConceptId, VocabularyError> {
        let mut traits = Traits::NONE;
        for name in &concept.traits {
            if self.trait_named(name).is_err() {
                if self.traits.len() == Traits::LIMIT {
                    return Err(VocabularyError::TooMany { what: "traits", limit: Traits::LIMIT });
                }
                self.traits.push(keyed(name));
            }
            traits |= self.trait_named(name)?;
        }
        let organs = self.organs_named(&concept.organs)?;
        let likeliest_organ = self.organs_named(concept.organs.get(..1).unwrap_or_default())?;
        let ((name, key), id) = (keyed(name), ConceptId(self.entries.len() as u32));
        self.entries.push(Entry {
            name,
            key,
            concept: concept.clone(),
            unit: Unit::meaning(id, concept, traits, organs),
            likeliest_organ,
            region_organs: Organs::NONE,
        });
        Ok(id)
    }

    fn add_term(&mut self, term: &str, id: ConceptId) -> Result<(), VocabularyError> {
        let mut ends = vec![None];
        for slot in term.split_whitespace() {
            let optional = slot.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
            let mut longer = if optional.is_some() { ends.clone() } else { Vec::new() };
            for choice in optional.unwrap_or(slot).split('|').map(tokenise) {
                longer.extend(ends.iter().map(|&end| {
                    choice.iter().fold(end, |node, token| Some(self.grow(node, token.key)))
                }));
                if longer.len() > EXPANSION_LIMIT {
                    return Err(VocabularyError::TooManyPhrases(term.to_owned()));
                }
            }
            ends = longer;
        }
        for end in ends {
            let before = self.nodes[end.map_or(0, NodeId::get) as usize].concept.replace(id);
            if let Some(other) = before.filter(|other| *other != id && other.0 >= self.first_added)
            {
                let (concept, other) =
                    (self.entry(id).name.clone(), self.entry(other).name.clone());
                return Err(VocabularyError::SharedTerm { term: term.to_owned(), concept, other });
            }
        }
        Ok(())
    }

    /// The node for the `phrase` so far followed by `word`, added if it is new.
    fn grow(&mut self, phrase: Option<NodeId>, word: WordKey) -> NodeId {
        let known = self.words.entry(word).or_default();
        let mut new_node = || {
            self.nodes.push(Node::default());
            NodeId::new(self.nodes.len() as u32 - 1).expect("the root comes first")
        };
        let word = *known.node.get_or_insert_with(&mut new_node);
        let Some(phrase) = phrase else { return word };
        let longer = *self.edges.entry((phrase, word)).or_insert_with(new_node);
        self.nodes[phrase.get() as usize].next |= Word::bit(word);
        longer
    }

    fn add_prefixed(&mut self, term: &str, prefixes: &[String]) {
        for token in tokenise(term) {
            let form = token.normal_form(term);
            let is_adjective = ADJECTIVE_ENDINGS.iter().any(|ending| form.ends_with(ending));
            if let Some(word) = self.node(token.key).filter(|_| is_adjective) {
                for prefix in prefixes {
                    self.alias(WordKey::of([prefix, &*form].concat().as_bytes()), word);
                }
            }
        }
    }

    fn add_slips(&mut self, term: &str, done: &mut FxHashSet<WordKey>) {
        for token in tokenise(term) {
            if let Some(word) = self.node(token.key).filter(|_| done.insert(token.key)) {
                slips(&token.normal_form(term), |slip| self.alias(slip, word));
            }
        }
    }

    /// Lets a word stand for the one at `node`, unless it means something already.
    fn alias(&mut self, word: WordKey, node: NodeId) {
        self.aliases.entry(word).or_insert(node);
    }
}
