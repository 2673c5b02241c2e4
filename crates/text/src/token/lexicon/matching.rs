//! Finds the longest term at a place in the tokens.

use super::{ConceptId, Lexicon, Node, NodeId, Spelling, Word};
use crate::token::{Gap, Token, WordKey};
use crate::vocabulary::Role;

/// The most tokens between the name of a scheme and its category.
const LONGEST_FILLER: usize = 10;
/// The fewest letters in a word that is known by its ending.
const SHORTEST_COMPOUND: u32 = 10;

impl Lexicon {
    /// What is known of each token.
    pub(crate) fn look_up(&self, text: &str, tokens: &[Token]) -> Vec<Word> {
        let word = |token: &Token| {
            let Spelling { node, leanings: [singular, plural] } =
                self.words.get(&token.key).copied().unwrap_or_default();
            let node = node.or_else(|| self.unlisted(text, token));
            let is_plural = singular != plural && token.is_plural(text);
            Word { node, leaning: if is_plural { plural } else { singular } }
        };
        tokens.iter().map(word).collect()
    }

    /// The node of a word of a term, or of the word that it stands for.
    pub(super) fn node(&self, word: WordKey) -> Option<NodeId> {
        let own = self.words.get(&word).and_then(|spelling| spelling.node);
        own.or_else(|| self.aliases.get(&word).copied())
    }

    /// The node of a token that is in no term: it may be an alias, or have one of the endings.
    fn unlisted(&self, text: &str, token: &Token) -> Option<NodeId> {
        self.aliases.get(&token.key).copied().or_else(|| {
            let is_long = token.span.end - token.span.start >= SHORTEST_COMPOUND;
            let word = (is_long && !self.endings.is_empty()).then(|| token.normal_form(text))?;
            let last = word.as_bytes().last_chunk::<2>();
            let fits = |ending: &&String| {
                ending.as_bytes().last_chunk().is_none_or(|own| Some(own) == last)
                    && word.ends_with(*ending)
            };
            self.node(WordKey::of(self.endings.iter().find(fits)?.as_bytes()))
        })
    }

    /// The concept of the longest term that `tokens` start with, and that term's length. `words` are
    /// theirs, from [`Self::look_up`].
    #[inline]
    pub(crate) fn longest_match(
        &self,
        tokens: &[Token],
        words: &[Word],
    ) -> Option<(ConceptId, usize)> {
        let (mut node, mut length, mut longest) = (words[0].node?, 1, None);
        loop {
            let Node { concept, next } = self.nodes[node.get() as usize];
            let is = |role: Role| concept.is_some_and(|id| self.entry(id).unit.is(role));
            let is_broken = || tokens[1..length].iter().any(|token| token.gap != Gap::None);
            if !(is(Role::Unbroken) && is_broken()) {
                longest = concept.map(|concept| (concept, length)).or(longest);
            }
            if is(Role::Scheme) {
                length += self.filler_length(node, &tokens[length..], &words[length..]);
            }
            let word = words.get(length).and_then(|word| word.node).filter(|&word| {
                next & Word::bit(word) != 0 && tokens[length].gap != Gap::Paragraph
            });
            match word.and_then(|word| self.edges.get(&(node, word))) {
                Some(&longer) => (node, length) = (longer, length + 1),
                None => return longest,
            }
        }
    }

    /// How many tokens stand between a scheme's name and its category: "Lung-RADS v2022, category: 4A".
    fn filler_length(&self, scheme: NodeId, tokens: &[Token], words: &[Word]) -> usize {
        let is_filler = |(token, word): &(&Token, &Word)| {
            let goes_on = word.node.is_some_and(|word| self.edges.contains_key(&(scheme, word)));
            !goes_on && self.scheme_fillers.contains(&token.key)
        };
        tokens.iter().zip(words).take(LONGEST_FILLER).take_while(is_filler).count()
    }
}
