//! Spares the findings that a denial or a supposition takes for granted.

use std::ops::Range;

use crate::token::Unit;
use crate::vocabulary::Role::*;
use crate::vocabulary::{Assertion, Traits};

/// Splits the `reach` of a `cue` around what it takes for granted: "no fat in the nodule" and "the
/// oedema around the mass has gone" deny no nodule and no mass.
pub(super) fn around_presupposed(
    units: &[Unit],
    cue: usize,
    reach: Range<usize>,
    assertion: Assertion,
    mut found: impl FnMut(Range<usize>),
) {
    let is_spared: fn(&Phrase) -> bool = match assertion {
        Assertion::Negated => |phrase| phrase.is_only_mentioned() || phrase.is_described(),
        Assertion::Hypothetical => {
            |phrase| phrase.words[0].is(Definite) && is_measured(phrase.words)
        }
        // "Given the new 9 mm nodule".
        Assertion::Historical if units[cue].is(Reason) => |phrase| {
            is_measured(phrase.words)
                || phrase.words.iter().any(|unit| unit.traits.any(Traits::NEW))
        },
        _ => return found(reach),
    };
    let (mut start, mut at) = (reach.start, reach.start);
    while at < reach.end {
        let (words, after) = units[at..].split_at(phrase_length(&units[at..reach.end]));
        let before = &units[reach.start..at];
        let phrase = Phrase { cue: &units[cue], is_before_cue: at < cue, before, words, after };
        if words.iter().any(Unit::is_finding) && is_spared(&phrase) {
            found(start..at);
            at += words.len();
            start = at;
        }
        at += 1;
    }
    found(start..reach.end);
}

/// The units up to a connector, or up to the next phrase's article: "in the interval the nodule".
fn phrase_length(words: &[Unit]) -> usize {
    let determiners =
        words.iter().take_while(|unit| unit.is_determiner() || unit.is(Earlier)).count();
    let rest = words[determiners..].iter();
    determiners + rest.take_while(|unit| !unit.is_connector() && !unit.is_determiner()).count()
}

/// Whether the words are about one finding that the writer has in mind, and not about any.
pub(super) fn is_particular(words: &[Unit]) -> bool {
    words.first().is_some_and(|first| first.is(Definite)) || is_measured(words)
}

fn is_measured(phrase: &[Unit]) -> bool {
    phrase.iter().any(|unit| unit.is_size() && !unit.is_threshold())
}

/// A noun phrase that a cue reaches.
struct Phrase<'a> {
    cue: &'a Unit,
    is_before_cue: bool,
    /// The words of the reach that come before it.
    before: &'a [Unit],
    words: &'a [Unit],
    /// The rest of the sentence.
    after: &'a [Unit],
}

impl Phrase<'_> {
    /// Whether it names a known finding, and what is denied stands before it.
    fn is_only_mentioned(&self) -> bool {
        let &Self { before, words, is_before_cue, .. } = self;
        let [lead @ .., last] = before else { return false };
        let is_known = words[0].is(Definite) || words[0].is(Indefinite) && is_measured(words);
        if last.is(Of) {
            // "None of the nodules" and "no recurrence of the tumour" do deny them.
            let is_itself =
                |head: &Unit| head.is(Quantifier | Summary) || head.traits.any(Traits::RECURRENT);
            is_known && !lead.last().is_none_or(is_itself)
        } else if last.is(Locative) {
            words[0].is_determiner()
        } else if last.is(With) {
            // What a subject comes "with" goes too; what it is only "associated with" stays.
            is_known && (!is_before_cue || last.tokens.len() > 1)
        } else if last.is(Preposition | Beside | Cause | Relative) {
            // The article may be part of the term: "surrounding the".
            is_known || last.is(Beside) && last.tokens.len() > 1
        } else {
            // "Does not explain the mass", but neither "does not show" it nor "a week later the mass".
            let is_verb = match is_before_cue {
                true => last.concept.is_none() && lead.iter().any(Unit::is_finding),
                false => {
                    !last.is_connector() && !last.is(Reporting | Documented | Definite | Quantifier)
                }
            };
            is_known && is_verb
        }
    }

    /// Whether the cue denies only what is said after it: "no nodule has grown", "I doubt
    /// that the mass is benign", "neither the mass nor the nodule enhances".
    fn is_described(&self) -> bool {
        let &Self { cue, before, words, after, is_before_cue } = self;
        if is_before_cue {
            return false;
        }
        let is_known = words[0].is(Definite);
        if is_known && cue.is(Opens) && cue.tokens.len() == 1 {
            return before.last().is_none_or(|last| last.is(Or));
        }
        let verbs = after.iter().take_while(|unit| unit.is(Verb | Indefinite)).count();
        let changes = Traits::LARGER | Traits::SMALLER | Traits::RESOLVED;
        let is_remark = |unit: &Unit| {
            unit.traits.any(changes) || is_known && !unit.is(Reporting) && !unit.is_connector()
        };
        let is_subject = before.iter().all(|unit| unit.is(Of)) && verbs > 0 && !cue.is(Phrasal);
        is_subject && after.get(verbs).is_some_and(is_remark)
    }
}
