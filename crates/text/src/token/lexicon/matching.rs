//! Finds the longest term at a place in the tokens.

use super::{ConceptId, Lexicon, Node, NodeId};
use crate::token::{Gap, Token, WordKey};
use crate::vocabulary::Role;

/// The most tokens between the name of a scheme and its category.
const LONGEST_FILLER: usize = 10;
/// The fewest letters in a word that is known by its ending.
const SHORTEST_COMPOUND: u32 = 10;

impl Lexicon {
    /// Each token's node, if it is a word of any term or has one of the endings.
    pub(crate) fn look_up(&self, text: &str, tokens: &[Token]) -> Vec<Option<NodeId>> {
        let by_ending = |token: &Token| {
            let is_long = token.span.end - token.span.start >= SHORTEST_COMPOUND;
            let word = is_long.then(|| token.normal_form(text))?;
            let ending = self.endings.iter().find(|ending| word.ends_with(*ending))?;
            self.words.get(&WordKey::of(ending.as_bytes()))
        };
        tokens
            .iter()
            .map(|token| self.words.get(&token.key).or_else(|| by_ending(token)).copied())
            .collect()
    }

    /// The concept of the longest term that `tokens` start with, and that term's length. `words` are
    /// their nodes, from [`Self::look_up`].
    pub(crate) fn longest_match(
        &self,
        tokens: &[Token],
        words: &[Option<NodeId>],
    ) -> Option<(ConceptId, usize)> {
        self.follow(words[0]?, 1, tokens, words)
    }

    /// The longest term that goes on from `node`, which the first `length` tokens have led to.
    fn follow(
        &self,
        mut node: NodeId,
        mut length: usize,
        tokens: &[Token],
        words: &[Option<NodeId>],
    ) -> Option<(ConceptId, usize)> {
        let mut longest = None;
        loop {
            let Node { concept, continues } = self.nodes[node as usize];
            let fits = |&id: &ConceptId| {
                !self.entry(id).concept.roles.contains(Role::Unbroken)
                    || tokens[1..length].iter().all(|token| token.gap == Gap::None)
            };
            longest = concept.filter(fits).map(|concept| (concept, length)).or(longest);
            if !continues {
                return longest;
            }
            if concept.is_some_and(|id| self.entry(id).concept.roles.contains(Role::Scheme)) {
                length += self.filler_length(node, &tokens[length..], &words[length..]);
            }
            let next = tokens.get(length).filter(|token| token.gap != Gap::Paragraph);
            match next.and_then(|_| self.edges.get(&(node, words[length]?))) {
                Some(&longer) => (node, length) = (longer, length + 1),
                None => return longest,
            }
        }
    }

    /// How many tokens stand between a scheme's name and its category: "Lung-RADS v2022, category: 4A".
    fn filler_length(&self, scheme: NodeId, tokens: &[Token], words: &[Option<NodeId>]) -> usize {
        let is_filler = |(token, word): &(&Token, &Option<NodeId>)| {
            let goes_on = word.is_some_and(|word| self.edges.contains_key(&(scheme, word)));
            !goes_on && self.scheme_fillers.contains(&token.key)
        };
        tokens.iter().zip(words).take(LONGEST_FILLER).take_while(is_filler).count()
    }
}
