//! Sizes past which a condition is refused. A short file can stand for very many phrases and rules.

use radsift_text::{Vocabulary, tokenise};

use crate::ConditionError;

/// The longest condition file, in bytes.
pub const CONDITION_LIMIT: usize = 1 << 20;

/// The most rules in a file.
pub(crate) const RULES: usize = 1000;

/// The most words in all the phrases that a vocabulary's terms stand for.
const WORDS: usize = 1_000_000;

/// The most bytes in one word of a term. Each of its mistypings is worked out.
const WORD_BYTES: usize = 100;

/// Measures a vocabulary without spelling it out. A model file can hold one too.
pub(crate) fn check_vocabulary(vocabulary: &Vocabulary) -> Result<(), ConditionError> {
    let refuse = |what, limit| Err(ConditionError::TooMany { what, limit });
    let terms = || vocabulary.concept.values().flat_map(|concept| &concept.terms);
    if terms().map(String::len).sum::<usize>() > CONDITION_LIMIT {
        return refuse("bytes of terms", CONDITION_LIMIT);
    }
    let mut words = 0_usize;
    for term in terms() {
        let mut phrases = 1_usize;
        for slot in term.split_whitespace() {
            let optional = slot.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
            let choices = || optional.unwrap_or(slot).split('|');
            for tokens in choices().map(tokenise) {
                if tokens
                    .iter()
                    .any(|token| (token.span.end - token.span.start) as usize > WORD_BYTES)
                {
                    return refuse("letters in one word of a term", WORD_BYTES);
                }
                words = words.saturating_add(phrases.saturating_mul(tokens.len().max(1)));
            }
            phrases = phrases.saturating_mul(choices().count() + usize::from(optional.is_some()));
            if words > WORDS {
                return refuse("words in the phrases that its terms stand for", WORDS);
            }
        }
    }
    Ok(())
}
