//! Finds how far a cue reaches over the words after it.

use super::{LONGEST_REACH, LOOKAHEAD};
use crate::token::Unit;
use crate::vocabulary::Role::*;
use crate::vocabulary::{Assertion, Traits};

/// Where the reach of a cue that looks forward ends.
pub(super) fn reach_forward(units: &[Unit], cue: usize, assertion: Assertion) -> usize {
    let limit = units.len().min(cue + 1 + LONGEST_REACH);
    // "A not well defined mass".
    if units[cue].is(Verb) && units[..cue].last().is_some_and(|unit| unit.is(Indefinite)) {
        let is_noun =
            |&at: &usize| units[at].is_finding() || units[at].is_size() || units[at].is_site();
        return (cue + 2..limit).find(is_noun).unwrap_or(limit);
    }
    // Verbs straight after the cue are its own: "does not show", "none of them shows".
    let is_own = |unit: &&Unit| unit.is(Verb | Colon) && !unit.is(Clause);
    let subject =
        if units[cue + 1..].get(1).is_some_and(|unit| unit.is(Pronoun)) && units[cue + 1].is(Of) {
            2
        } else {
            0
        };
    let object =
        cue + 1 + subject + units[cue + 1 + subject..limit].iter().take_while(is_own).count();
    // In "X is not Y" and "X without Y", any further verb is another clause's.
    let has_verb =
        units[cue].is(Phrasal | Verb) || units[..cue].last().is_some_and(|unit| unit.is(Verb));
    // "If it does not shrink, biopsy is advised".
    let mut clause =
        units[..cue].iter().rev().take(LOOKAHEAD).take_while(|unit| !unit.is(Comma | Clause));
    let in_condition = clause.any(|unit| unit.is(If));
    let main_clause = main_clause_after(&units[..limit], cue, object);
    let (mut verb_passed, mut depth) = (false, 0);
    let ends_at = |&at: &usize| {
        let (before, unit, rest) = (&units[at - 1], &units[at], &units[at + 1..]);
        depth += i32::from(unit.is(Open)) - i32::from(unit.is(Close));
        verb_passed |= unit.is(Verb);
        if unit.is(Clause | Colon)
            || main_clause == Some(at)
            || depth < 0
            || in_condition && unit.is(Comma)
            || unit.is(Open) && assertion == Assertion::Negated && asks(rest)
            || unit.is(Halts) && assertion != Assertion::Uncertain
        {
            true
        } else if unit.is(Relative) {
            before.is(Comma) || assertion != Assertion::Negated
        } else if unit.is(Verb) {
            has_verb && !before.is(Relative | Preposition | Verb)
        } else if unit.is(Comma | And | Dash) {
            // In "no enlarged, abnormal nodes" the comma joins adjectives.
            let is_adjective = at == cue + 2
                && !before.is_finding()
                && unit.is(Comma)
                && units[cue].is(Opens)
                && rest.first().is_some_and(|next| !next.is_connector() && !next.is_determiner());
            // "Absence of nodules, of masses".
            let repeats_of =
                units[cue].tokens.len() > 1 && rest.first().is_some_and(|next| next.is(Of));
            verb_passed
                || !is_adjective && !repeats_of && leaves_list(unit, rest, assertion, has_verb)
        } else {
            let ends_at_with = assertion != Assertion::Uncertain
                && (assertion != Assertion::Negated || introduces(rest));
            unit.is(With) && ends_at_with
        }
    };
    (object..limit).find(ends_at).unwrap_or(limit)
}

/// Where the main clause starts, if the cue is in words that lead up to it with no comma between:
/// "without older films the nodule is indeterminate", "if there is no cause recommend MRI".
fn main_clause_after(units: &[Unit], cue: usize, object: usize) -> Option<usize> {
    let first = &units[0];
    let leads = first.is(Conjunction | If) || first.is(Phrasal) && first.is(With | Preposition);
    if !leads || cue > LOOKAHEAD {
        return None;
    }
    let end = units.iter().position(|unit| unit.is(Comma)).unwrap_or(units.len());
    (object + 1..end).find(|&at| {
        let (before, unit, rest) = (&units[at - 1], &units[at], &units[at + 1..end]);
        let is_subject = unit.is_determiner() && rest.iter().any(|unit| unit.is(Verb | Advised))
            || unit.sense.action.is_some() && rest.first().is_some_and(|next| next.is(Advised));
        let is_command = unit.is(Advises) && !unit.is(Link);
        (is_subject || is_command) && !before.is_connector() && !before.is_determiner()
    })
}

/// Whether the words after an opening bracket ask something: "(clot? tumour?)", "(CT advised)".
fn asks(words: &[Unit]) -> bool {
    words
        .iter()
        .take(LOOKAHEAD)
        .take_while(|unit| !unit.is(Close))
        .any(|unit| unit.is(Question | Advises | Advised))
}

/// Whether the words after a comma or "and" are a remark of their own, and not a list's next item.
fn leaves_list(joint: &Unit, rest: &[Unit], assertion: Assertion, has_verb: bool) -> bool {
    let Some(next) = rest.first().filter(|next| !next.is(Or)) else { return rest.is_empty() };
    let mut item =
        rest.iter().take(LOOKAHEAD).take_while(|unit| !unit.is(Comma | Or | Clause | Relative));
    // In "no mass, nodule was detected" the verb is the whole list's, and no organ makes a new subject.
    let is_bare_noun = item
        .clone()
        .take_while(|unit| !unit.is(Verb))
        .all(|unit| unit.is_finding() && !unit.plural);
    let has_own_verb = (has_verb || joint.is(Comma) && !next.is(And) && !is_bare_noun)
        && item.clone().any(|unit| unit.is(Verb));
    let is_no_noun =
        next.is(With | Preposition | Locative | Beside | Link | Reporting | Advises | Advised);
    if has_own_verb
        || is_no_noun
        || next.is(Pronoun | Definite)
        || joint.is(Dash)
        || has_verb && next.is(And)
    {
        return true;
    }
    let only_said_of_present = match assertion {
        // A differential diagnosis may list anything.
        Assertion::Uncertain => return false,
        Assertion::Historical => Traits::NEW | Traits::LARGER | Traits::LESION,
        _ => Traits::NONE,
    };
    introduces(rest)
        || item.any(|unit| {
            unit.traits.any(only_said_of_present | Traits::SIZED | Traits::STABLE | Traits::SMALLER)
        })
}

/// Whether the words start the way that only a present finding is described.
pub(super) fn introduces(words: &[Unit]) -> bool {
    words.first().is_some_and(|first| first.is(Indefinite | Assertive) || first.is_size())
}
