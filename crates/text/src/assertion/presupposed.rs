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
    let (mut start, mut at) = (reach.start, reach.start);
    while at < reach.end {
        let (before, rest) = (&units[reach.start..at], &units[at..]);
        let length = phrase_length(&units[at..reach.end]);
        let (phrase, after) = rest.split_at(length);
        let is_spared = || match assertion {
            Assertion::Negated => {
                is_only_mentioned(before, phrase, at < cue)
                    || cue < at && is_described(&units[cue], before, phrase, after)
            }
            Assertion::Hypothetical => phrase[0].is(Definite) && is_measured(phrase),
            // "Given the new 9 mm nodule".
            Assertion::Historical if units[cue].is(Reason) => {
                is_measured(phrase) || phrase.iter().any(|unit| unit.traits.any(Traits::NEW))
            }
            _ => false,
        };
        if phrase.iter().any(Unit::is_finding) && is_spared() {
            found(start..at);
            at += length;
            start = at;
        }
        at += 1;
    }
    found(start..reach.end);
}

/// The units up to a connector, or up to the next phrase's article: "in the interval the nodule".
fn phrase_length(words: &[Unit]) -> usize {
    let is_article = |unit: &Unit| unit.is(Definite | Indefinite);
    let determiners = words.iter().take_while(|unit| is_article(unit) || unit.is(Earlier)).count();
    let rest = words[determiners..].iter();
    determiners + rest.take_while(|unit| !unit.is_connector() && !is_article(unit)).count()
}

/// Whether the words are about one finding that the writer has in mind, and not about any.
pub(super) fn is_particular(words: &[Unit]) -> bool {
    words.first().is_some_and(|first| first.is(Definite)) || is_measured(words)
}

fn is_measured(phrase: &[Unit]) -> bool {
    phrase.iter().any(|unit| unit.is_size() && !unit.is_threshold())
}

/// Whether a phrase names a known finding, and what is denied stands `before` it. A `subject` stands
/// before its cue.
fn is_only_mentioned(before: &[Unit], phrase: &[Unit], is_subject: bool) -> bool {
    let [lead @ .., last] = before else { return false };
    let is_known = phrase[0].is(Definite) || phrase[0].is(Indefinite) && is_measured(phrase);
    if last.is(Of) {
        // "None of the nodules" and "no recurrence of the tumour" do deny them.
        let is_itself =
            |head: &Unit| head.is(Quantifier | Summary) || head.traits.any(Traits::RECURRENT);
        is_known && !lead.last().is_none_or(is_itself)
    } else if last.is(Locative) {
        phrase[0].is(Definite | Indefinite)
    } else if last.is(With) {
        // What a subject comes "with" goes too; what it is only "associated with" stays.
        is_known && (!is_subject || last.tokens.len() > 1)
    } else if last.is(Preposition | Beside | Cause | Relative) {
        // The article may be part of the term: "surrounding the".
        is_known || last.is(Beside) && last.tokens.len() > 1
    } else {
        // "Does not explain the mass", but neither "does not show" it nor "a week later the mass".
        let is_verb = match is_subject {
            true => last.concept.is_none() && lead.iter().any(Unit::is_finding),
            false => {
                !last.is_connector() && !last.is(Reporting | Documented | Definite | Quantifier)
            }
        };
        is_known && is_verb
    }
}

/// Whether a `cue` denies only what is said `after` its phrase: "no nodule has grown", "I doubt
/// that the mass is benign", "neither the mass nor the nodule enhances".
fn is_described(cue: &Unit, before: &[Unit], phrase: &[Unit], after: &[Unit]) -> bool {
    let is_known = phrase[0].is(Definite);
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
