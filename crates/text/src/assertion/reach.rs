//! Finds how far a cue reaches within its sentence.

use std::ops::Range;

use crate::token::{Gap, Lexicon, Unit};
use crate::vocabulary::Role::*;
use crate::vocabulary::{Assertion, Concept, Traits};

/// The most units that one cue governs, which also keeps an endless sentence linear.
const LONGEST_REACH: usize = 48;
/// How far to look for what an item of a list, or the words after a cue, hold.
const LOOKAHEAD: usize = 8;

/// Whether [`govern`] can make anything of a unit.
pub(crate) fn may_govern(unit: &Unit) -> bool {
    unit.sense.is_cue || unit.is(Unseen | Earlier)
}

/// Reports each stretch of a sentence that the unit at `at` governs.
pub(crate) fn govern(
    units: &mut [Unit],
    at: usize,
    lexicon: &Lexicon,
    mut found: impl FnMut(Assertion, Range<usize>),
) {
    let Some(cue) = units[at].concept.map(|id| &lexicon.entry(id).concept) else { return };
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
        return found(Assertion::Historical, at + 1..at + gap + 2);
    }
    // What one phase or sequence does not show is still there.
    let names_a_view = || {
        units[at + 1..]
            .iter()
            .take(LOOKAHEAD)
            .take_while(|unit| !unit.is(Comma | Clause) && !unit.is_finding())
            .any(|unit| unit.is(View))
    };
    if units[at].is(Unseen) && names_a_view() {
        return;
    }
    let Some(assertion) = cue.forward.or(cue.backward) else { return };
    if looks_back(units, at, cue) {
        return found(assertion, reach_back(units, at, assertion, lexicon)..at);
    }
    let reach = at + 1..reach_forward(units, at, assertion);
    if assertion == Assertion::Negated {
        around_presupposed(units, reach, |part| found(assertion, part));
    } else {
        found(assertion, reach);
    }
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
        false => !next.is_connector() && (!before.is(Verb) || before.is(Reporting)),
    });
    cue.backward.is_some() && !has_object
}

/// Where the reach of a cue that looks forward ends.
fn reach_forward(units: &[Unit], cue: usize, assertion: Assertion) -> usize {
    let limit = units.len().min(cue + 1 + LONGEST_REACH);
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
    let (mut verb_passed, mut depth) = (false, 0);
    let ends_at = |&at: &usize| {
        let (before, unit, rest) = (&units[at - 1], &units[at], &units[at + 1..]);
        depth += i32::from(unit.is(Open)) - i32::from(unit.is(Close));
        verb_passed |= unit.is(Verb);
        if unit.is(Clause | Colon)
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
                && rest
                    .first()
                    .is_some_and(|next| !next.is_connector() && !next.is(Definite | Indefinite));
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
fn introduces(words: &[Unit]) -> bool {
    words.first().is_some_and(|first| first.is(Indefinite | Assertive) || first.is_size())
}

/// Splits a negation around what it takes for granted: "no fat in the nodule" and "neither the mass
/// nor the nodule has grown" deny no nodule.
fn around_presupposed(units: &[Unit], reach: Range<usize>, mut found: impl FnMut(Range<usize>)) {
    let cue = &units[reach.start - 1];
    let pairs = cue.is(Opens) && cue.tokens.len() == 1;
    let (mut start, mut at) = (reach.start, reach.start);
    while at < reach.end {
        let (before, unit) = (&units[at - 1], &units[at]);
        // "No recurrence of the tumour" does deny the tumour.
        let is_recurrence =
            at > reach.start + 1 && before.is(Of) && units[at - 2].traits.any(Traits::RECURRENT);
        let is_object =
            at > reach.start && before.is(Preposition | Beside | Locative | With) && !is_recurrence;
        let is_paired = pairs && (at == reach.start || before.is(Or));
        let known = unit.is(Definite) && (is_object || is_paired)
            || unit.is(Indefinite) && is_object && before.is(Locative);
        let phrase = units[at..reach.end].iter().take_while(|unit| !unit.is_connector());
        if known && phrase.clone().any(Unit::is_finding) {
            found(start..at);
            at += phrase.count();
            start = at;
        }
        at += 1;
    }
    found(start..reach.end);
}

/// Where the subject of a cue that looks back starts.
fn reach_back(units: &[Unit], cue: usize, assertion: Assertion, lexicon: &Lexicon) -> usize {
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
        if unit.is(Clause | Colon | If) || is_bracketed {
            return nearest_joint.filter(|_| !listed).unwrap_or(at) + 1;
        }
        let is_cue = unit.concept.is_some_and(|id| lexicon.entry(id).concept.backward.is_some());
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
