//! Finds the subject of a cue that speaks of the words before it.

use super::LONGEST_REACH;
use super::forward::introduces;
use crate::token::{Lexicon, Unit};
use crate::vocabulary::Role::*;
use crate::vocabulary::{Assertion, Traits};

/// Where the subject of a cue that looks back starts.
pub(super) fn reach_back(
    units: &[Unit],
    cue: usize,
    assertion: Assertion,
    lexicon: &Lexicon,
) -> usize {
    let limit = cue.saturating_sub(LONGEST_REACH);
    let before = &units[limit..cue];
    let is_predicate =
        |unit: &&Unit| unit.is(Verb | Colon | Dash | Relative | Comma | And) && !unit.is(Clause);
    let (subject, predicate) =
        before.split_at(before.len() - before.iter().rev().take_while(is_predicate).count());
    if predicate.iter().any(|unit| unit.is(Relative)) {
        // "Tuberculosis or lymphoma, which is unlikely" speaks of the last noun only.
        let connector =
            subject.iter().rposition(|unit| unit.is_connector() && !unit.is(Preposition));
        return limit + connector.map_or(0, |at| at + 1);
    }
    // "The nodule, in the lingula, has gone" has its subject before the aside.
    let has_aside = matches!(predicate, [comma, verb, ..] if comma.is(Comma) && verb.is(Verb));
    let aside = subject.iter().rposition(|unit| unit.is(Comma)).filter(|_| has_aside);
    let has_verb = predicate.iter().any(|unit| unit.is(Verb));
    limit + subject_start(&subject[..aside.unwrap_or(subject.len())], assertion, has_verb, lexicon)
}

/// Where the last subject among `words` starts, taking in a whole list: "nodules, masses or fluid".
fn subject_start(words: &[Unit], assertion: Assertion, has_verb: bool, lexicon: &Lexicon) -> usize {
    let (mut nearest_joint, mut listed) = (None, false);
    for (at, unit) in words.iter().enumerate().rev() {
        let (before, after) = (&words[..at], &words[at + 1..]);
        let is_bracketed =
            unit.is(Open) && !after.is_empty() && !after.iter().any(|unit| unit.is(Close));
        if unit.is(Clause | Colon | If) || is_bracketed || conjoins(before, unit, after, has_verb) {
            return nearest_joint.filter(|_| !listed).unwrap_or(at) + 1;
        }
        if has_verb && starts_main_clause(before, &words[at..]) {
            return at;
        }
        let is_cue = lexicon.concept_of(unit).is_some_and(|cue| cue.backward.is_some());
        let is_present =
            assertion == Assertion::Negated && !listed && (unit.is(Indefinite) || unit.is_size());
        if let Some(joint) = nearest_joint.filter(|_| unit.is(Verb) || is_cue || is_present) {
            // The words up to the joint belong to this other clause.
            return joint + 1;
        }
        let starts_own_clause = unit.is(Relative) && !after.iter().any(|unit| unit.is(Verb));
        let opener = || before.iter().rfind(|unit| unit.is(Definite | Indefinite | Verb | Comma));
        // "Mass with clear margins was not seen" has one verb, and so one subject.
        let is_one_subject = || {
            has_verb
                && !before.iter().any(|unit| unit.is(Verb | Reporting) || unit.is_size())
                && !after.iter().any(Unit::is_finding)
        };
        let is_detail = unit.is(With)
            && (opener().is_some_and(|opener| opener.is(Definite)) || is_one_subject());
        if starts_own_clause
            || unit.is(Comma | With | Dash) && !unit.is(Link) && !listed && !is_detail
        {
            return at + 1;
        }
        if unit.is(And | Or | Comma) {
            nearest_joint.get_or_insert(at);
            listed |=
                unit.is(Or) || unit.is(And) && !(0..at).any(|start| introduces(&words[start..]));
        }
    }
    0
}

/// Whether a `word` starts a clause about what comes `after` it: "as fat is absent".
fn conjoins(before: &[Unit], word: &Unit, after: &[Unit], has_verb: bool) -> bool {
    let is_subject = |unit: &Unit| has_verb || unit.traits != Traits::NONE;
    // These may only go on with a subject: "the nodule seen after treatment has gone".
    let may_be_preposition = word.is(Reason | Preposition | Earlier);
    word.is(Conjunction)
        && after.iter().any(is_subject)
        && (!may_be_preposition || is_whole_clause(before))
}

/// Whether the last clause of `words` has its verb, apart from that of a relative clause.
fn is_whole_clause(words: &[Unit]) -> bool {
    let start = words.iter().rposition(|unit| unit.is(Clause)).unwrap_or(0);
    let mut main = words[start..].iter().take_while(|unit| !unit.is(Relative));
    main.any(|unit| unit.is(Verb | Advises | Advised) || unit.announces())
}

/// Whether `words` start a subject with no comma to say so: "though the nodule is stable the
/// effusion has gone".
fn starts_main_clause(before: &[Unit], words: &[Unit]) -> bool {
    let mut phrase = words.iter().take_while(|unit| !unit.is_connector());
    let ends_phrase = |last: &Unit| last.is(Verb) || !last.is_connector() && !last.is(Definite);
    let follows_exception = || before.first().is_some_and(|first| first.is(Clause));
    words[0].is_determiner()
        && before.last().is_some_and(ends_phrase)
        && phrase.any(|unit| unit.traits != Traits::NONE)
        && (is_whole_clause(before) || follows_exception() && before.iter().any(Unit::is_finding))
}
