//! Decides what a cue asserts where it stands, and in which direction.

use std::ops::Range;

use super::LOOKAHEAD;
use super::backward::reach_back;
use super::forward::reach_forward;
use super::presupposed::{around_presupposed, is_particular};
use crate::token::{Gap, Lexicon, Unit};
use crate::vocabulary::Assertion::{Historical, Negated, Uncertain};
use crate::vocabulary::Role::*;
use crate::vocabulary::{Assertion, Concept, Modality, Traits};

/// Whether [`govern`] can make anything of a unit.
pub(crate) fn may_govern(unit: &Unit) -> bool {
    unit.sense.is_cue || unit.is(Unseen | Earlier)
}

/// Reports each stretch of a sentence that the unit at `at` governs.
pub(crate) fn govern(
    units: &mut [Unit],
    at: usize,
    study: Option<Modality>,
    lexicon: &Lexicon,
    mut found: impl FnMut(Assertion, Range<usize>),
) {
    let Some(cue) = lexicon.concept_of(&units[at]) else { return };
    // "A nodule, which was not seen in May" is new.
    let is_past_clause =
        matches!(&units[..at], [.., which, was] if which.is(Relative) && was.is(Past));
    if units[at].is(Unseen) && (is_past_clause || names_earlier_study(&units[at + 1..])) {
        units[at].traits |= Traits::NEW;
        return;
    }
    // "Previously LR-4".
    if units[at].is(Earlier)
        && let Some(gap) = units[at + 1..]
            .iter()
            .take(3)
            .take_while(|unit| !unit.is_finding() || unit.is(Category))
            .position(|unit| unit.is(Category))
    {
        return found(Historical, at + 1..at + gap + 2);
    }
    let Some(assertion) = cue.forward.or(cue.backward).filter(|_| units[at].sense.is_cue) else {
        return;
    };
    if let Some(second) = denial_denied(units, at, lexicon) {
        units[second].sense.is_cue = false;
        // What has not gone is there, and what is not excluded may be.
        if !std::mem::take(&mut units[second].traits).any(Traits::RESOLVED) {
            units[second].traits = Traits::UNEXCLUDED;
            found(Uncertain, reach_back(units, at, Uncertain, lexicon)..at);
        }
        return;
    }
    let reach = match looks_back(units, at, cue) {
        true => reach_back(units, at, assertion, lexicon)..at,
        false => at + 1..reach_forward(units, at, assertion),
    };
    let (governed, after) = (&units[reach.clone()], &units[at + 1..]);
    if units[at].traits.any(Traits::RESOLVED) && leaves_some(governed, after) {
        units[at].traits = Traits::NONE;
    } else if !units[at].is(Unseen) || !is_seen_otherwise(governed, after, study) {
        around_presupposed(units, at, reach, assertion, |part| found(assertion, part));
    }
}

/// Whether only "most of" the findings have gone, or all "except one".
fn leaves_some(governed: &[Unit], after: &[Unit]) -> bool {
    governed.iter().take(2).chain(after.first()).any(|unit| unit.is(Partial))
}

/// The second negation of a pair that cancel: "has not been excluded", "no resolution of".
fn denial_denied(units: &[Unit], first: usize, lexicon: &Lexicon) -> Option<usize> {
    let denial = Some(Negated);
    if lexicon.concept_of(&units[first])?.forward != denial || units[first].traits != Traits::NONE {
        return None;
    }
    // "Cannot, however, at this stage be".
    let is_aside = |at: usize| {
        units[first].is(Verb) && units[at - 1..].iter().take(3).any(|unit| unit.is(Contrast))
    };
    let is_filler = |&at: &usize| {
        let unit = &units[at];
        let parts = unit.is(And | Or | Comma | Colon | Dash | Open | Clause | Relative | With);
        !unit.sense.is_cue
            && unit.traits == Traits::NONE
            && !unit.is_site()
            && (!parts || is_aside(at))
    };
    let second = (first + 1..units.len()).take(LOOKAHEAD).find(|at| !is_filler(at))?;
    let denies = units[second].traits.any(Traits::RESOLVED)
        || lexicon.concept_of(&units[second])?.backward == denial;
    denies.then_some(second)
}

/// Whether a `subject` is only "not seen" in one phase or sequence, or in another kind of study than
/// this one, and so is still there.
fn is_seen_otherwise(subject: &[Unit], after: &[Unit], study: Option<Modality>) -> bool {
    let mut place = after
        .iter()
        .take(LOOKAHEAD)
        .take_while(|unit| !unit.is(Comma | Clause) && !unit.is_finding());
    let mut own = place.clone().take_while(|unit| !unit.is(And | Open | Dash | Pronoun | Advises));
    let is_past = || !subject.last().is_some_and(|last| last.is(Verb) && !last.is(Past));
    let is_other = |kind| study.map_or_else(is_past, |own| own != kind);
    place.any(|unit| unit.is(View))
        || after.first().is_some_and(|next| next.is(Locative))
            && is_particular(subject)
            && own.find_map(|unit| unit.sense.modality).is_some_and(is_other)
}

/// Whether the words go on as in "not seen on the previous CT".
fn names_earlier_study(words: &[Unit]) -> bool {
    let mut clause = words.iter().take(LOOKAHEAD).take_while(|unit| !unit.is(Comma | Clause | And));
    clause.any(|unit| unit.is(Earlier) || unit.is_dating())
}

/// Whether a cue speaks here of the words before it.
fn looks_back(units: &[Unit], at: usize, cue: &Concept) -> bool {
    let Some(before) = units[..at].last() else {
        return cue.forward.is_none() && !units[at].is(Unseen);
    };
    let next = units.get(at + 1).filter(|next| !next.is(Stop | Comma | Close | Clause));
    // A template's answer: "Tumour in vein: no".
    let is_last = next.is_none() || units.get(at + 2).is_some_and(|unit| unit.is(Colon));
    if cue.forward.is_none() || is_last && before.is(Colon | Dash) {
        return true;
    }
    let has_object = next.is_some_and(|next| match units[at].is(Question) {
        true => units[at].gap != Gap::None || next.gap == Gap::None,
        // "The mass is unlikely benign".
        false => {
            next.is(Of)
                || next.is_finding()
                || !next.is_connector() && (!before.is(Verb) || before.is(Reporting))
        }
    });
    cue.backward.is_some() && !has_object
}
