//! What the readers need to know of a text: whether it is prose, reports anything, or is known already.

use radsift_text::{Document, Lexicon, Mention, Study, Traits, tokenise};

/// The bytes from which a passage that is found in another cannot be there by chance.
pub(crate) const DISTINCTIVE: usize = 60;

/// A text without its white space, so that copies compare alike however each is wrapped.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Unwrapped(String);

impl Unwrapped {
    pub fn new(text: &str) -> Self {
        Self(text.split_whitespace().collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it has all of `part`. "No liver mass." does not include "liver mass.".
    pub fn includes(&self, part: &Self) -> bool {
        let capital = part.0.starts_with(|c: char| !c.is_lowercase() && !c.is_ascii_digit());
        let begins_sentence = |at: usize| match self.0[..at].chars().next_back() {
            Some(before) if before.is_alphabetic() => before.is_lowercase() && capital,
            _ => true,
        };
        self.0
            .match_indices(&part.0)
            .any(|(at, _)| part.len() >= DISTINCTIVE || begins_sentence(at))
    }
}

/// Whether a value has the shape of a sentence, rather than of a name, a place or a code.
pub(crate) fn is_prose(value: &str) -> bool {
    let words = || value.split_whitespace().filter(|word| word.starts_with(char::is_alphabetic));
    let ends_sentence =
        words().next_back().is_some_and(|last| last.len() > 3 && last.ends_with('.'));
    ends_sentence && words().nth(1).is_some()
        || words().filter(|word| word.starts_with(char::is_lowercase)).nth(3).is_some()
        || words().nth(7).is_some()
}

/// Whether a text says that something was seen, was not seen, or is normal.
pub(crate) fn observes(text: &str) -> bool {
    let Ok(document) = Document::read(text, Lexicon::shipped()) else { return true };
    document.mentions.iter().any(|mention: &Mention| {
        mention.traits.any(Traits::FINDING | Traits::NORMAL)
            || document.statements[mention.statement].denied.any(Traits::FINDING)
    })
}

/// Whether a value is a sentence of a report.
pub(crate) fn reports(value: &str) -> bool {
    is_prose(value) && observes(value)
}

/// The study that a description such as "CT_CHEST_W" names.
pub(crate) fn study(exam: &str) -> Study {
    Document::read("", Lexicon::shipped())
        .map(|document| document.with_exam(Some(exam)).study)
        .unwrap_or_default()
}

/// The shortest piece that a program may have cut a text into.
const LEAST_WIDTH: usize = 20;

/// The places between `pieces`, numbered by the piece that follows, where a program that cut a text
/// at a fixed length has cut a word or a number in two.
pub(crate) fn cuts(pieces: &[&str]) -> Vec<usize> {
    let widths: Vec<usize> = pieces.iter().map(|piece| piece.chars().count()).collect();
    let widest = widths.iter().copied().max().unwrap_or(0);
    let leading = &widths[..widths.len().saturating_sub(1)];
    // Cells are trimmed, and some programs count bytes.
    let is_full = |width: &usize| width + 2 + widest / 50 >= widest;
    if widest < LEAST_WIDTH || !leading.iter().all(is_full) {
        return Vec::new();
    }
    let is_round = widest.is_multiple_of(50) || (widest + widest % 2).is_power_of_two();
    let is_sure = leading.len() >= 3 || leading == [widest; 2] || is_round && widest >= 200;
    (1..pieces.len()).filter(|&at| splits_word(pieces[at - 1], pieces[at], is_sure)).collect()
}

/// With `is_sure`, the pieces are known to have been cut by length alone.
fn splits_word(before: &str, after: &str, is_sure: bool) -> bool {
    let head = &before[before.trim_end_matches(char::is_alphabetic).len()..];
    let tail = &after[..after.len() - after.trim_start_matches(char::is_alphabetic).len()];
    if head.is_empty() || tail.is_empty() {
        let digit = |c: char| c.is_ascii_digit();
        let is_number = before.trim_end_matches('.').ends_with(digit) && after.starts_with(digit)
            || before.ends_with(digit)
                && after.strip_prefix('.').is_some_and(|rest| rest.starts_with(digit));
        return is_sure && is_number;
    }
    let knows = |word: &str| tokenise(word).iter().all(|token| Lexicon::shipped().knows(token.key));
    let is_word = |half: &str| half.len() > 2 && knows(half);
    let begins_word = tail.starts_with(char::is_uppercase) && head.ends_with(char::is_lowercase);
    !begins_word && knows(&[head, tail].concat()) && (is_sure || !(is_word(head) && is_word(tail)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_places_are_not_prose() {
        for value in [
            "Dr John A. Smith Jr.",
            "Main Campus Emergency Department Bay 4",
            "CT chest with contrast",
            "R91.1",
        ] {
            assert!(!is_prose(value), "{value}");
        }
        for value in ["Liver mass.", "LIVER MASS.", "small nodule in the lingula"] {
            assert!(is_prose(value), "{value}");
        }
    }

    #[test]
    fn only_a_cut_word_is_joined() {
        assert_eq!(cuts(&["The right upper lobe has a carci", "noma."]), [1]);
        assert_eq!(
            cuts(&[
                "The lingula has a nodule of 1",
                "4 mm. The heart is normal and",
                "so is the aorta."
            ]),
            [1]
        );
        assert!(cuts(&["There is a nodule in the right", "upper lobe."]).is_empty());
        assert!(cuts(&["There is a nodule in segment 4", "14 mm across."]).is_empty());
    }

    #[test]
    fn a_denial_does_not_include_what_it_denies() {
        let includes = |text, part| Unwrapped::new(text).includes(&Unwrapped::new(part));
        assert!(
            includes("Cyst. Liver\nmass.", "Liver mass.") && includes("Impression\nMass.", "Mass.")
        );
        assert!(!includes("No liver mass.", "liver mass.") && !includes("NO MASS.", "MASS."));
    }
}
