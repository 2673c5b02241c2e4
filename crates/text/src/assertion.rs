//! Finds how far each cue reaches, and marks the units within that reach.

use std::ops::Range;

use enumset::EnumSetType;
use serde::{Deserialize, Serialize};

use crate::{Gap, Lexicon, Role, Section, Sentence, Span, TokenKind, Traits, Unit};

/// The most units that one cue governs, which also keeps an endless sentence linear.
const LONGEST_REACH: usize = 48;
/// How far to look for what an item of a list, or the words after a cue, hold.
const LOOKAHEAD: usize = 8;

/// How a report qualifies something; none means affirmed. Stored by position: add new ones at the end.
#[derive(Debug, EnumSetType, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[enumset(serialize_repr = "list")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Assertion {
    /// It is absent.
    Negated,
    /// It may be present.
    Uncertain,
    /// It belongs to the past.
    Historical,
    /// It is asked about, or might happen.
    Hypothetical,
    /// It is a relative's.
    Family,
}

impl Assertion {
    /// Its name in output.
    pub fn name(self) -> &'static str {
        match self {
            Self::Negated => "negated",
            Self::Uncertain => "uncertain",
            Self::Historical => "historical",
            Self::Hypothetical => "hypothetical",
            Self::Family => "family",
        }
    }
}

/// The reach of one cue.
#[derive(Clone, Debug)]
pub struct Scope {
    /// The words of the cue, or of the header that acts as one.
    pub cue: Span,
    /// What it asserts.
    pub assertion: Assertion,
    /// The units that it governs, as indices into the document's.
    pub units: Range<usize>,
    pub(crate) sentence_start: usize,
}

/// Marks the units of every sentence, and returns the scopes in the order of their sentences.
pub(crate) fn apply(sentences: &[Sentence], units: &mut [Unit], lexicon: &Lexicon) -> Vec<Scope> {
    let mut scopes = Vec::new();
    let mut header = None;
    for sentence in sentences {
        header = sentence.header.map(|header| header.span).or(header);
        let first_scope = scopes.len();
        let offset = sentence.units.start;
        let own = &mut units[sentence.units.clone()];
        for at in 0..own.len() {
            let cue = own[at].span;
            govern(own, at, lexicon, |assertion, reach| {
                // In a request, a hedge is the referrer's question.
                let asked =
                    assertion == Assertion::Uncertain && sentence.section == Section::History;
                let assertion = if asked { Assertion::Hypothetical } else { assertion };
                scopes.push(Scope {
                    cue,
                    assertion,
                    units: offset + reach.start..offset + reach.end,
                    sentence_start: offset,
                });
            });
        }
        let asks =
            scopes[first_scope..].iter().any(|scope| scope.assertion == Assertion::Hypothetical);
        let of_section = match sentence.section {
            Section::Family => Some(Assertion::Family),
            Section::History if !asks => Some(Assertion::Historical),
            _ => None,
        };
        if let Some((assertion, cue)) = of_section.zip(header) {
            scopes.push(Scope {
                cue,
                assertion,
                units: sentence.units.clone(),
                sentence_start: offset,
            });
        }
        for scope in &scopes[first_scope..] {
            units[scope.units.clone()]
                .iter_mut()
                .for_each(|unit| _ = unit.assertions.insert(scope.assertion));
        }
    }
    scopes
}

/// Reports each stretch of a sentence that the unit at `at` governs.
fn govern(
    units: &mut [Unit],
    at: usize,
    lexicon: &Lexicon,
    mut found: impl FnMut(Assertion, Range<usize>),
) {
    let Some(cue) = units[at].concept.map(|id| &lexicon.entry(id).concept) else { return };
    let (mut forward, mut backward) = (cue.forward, cue.backward);
    if forward.is_none() && backward.is_none() {
        return;
    }
    let next = units.get(at + 1);
    let nothing_follows =
        next.is_none_or(|next| next.is(Role::Stop | Role::Comma | Role::Close | Role::Clause));
    if units[at].is(Role::Unseen)
        && units[at + 1..]
            .iter()
            .take(LOOKAHEAD)
            .take_while(|unit| !unit.is(Role::Comma | Role::Clause | Role::And))
            .any(is_earlier_study)
    {
        units[at].traits |= Traits::NEW;
        return;
    }
    if nothing_follows && at > 0 && units[at - 1].is(Role::Colon | Role::Dash) {
        // A template's answer: "Tumour in vein: no".
        (forward, backward) = (None, backward.or(forward));
    } else if forward.is_some() && backward.is_some() {
        let object_follows = !nothing_follows
            && next.is_some_and(|next| !next.is_connector() || units[at].is(Role::Question));
        let trails = units[at].is(Role::Question)
            && units[at].gap == Gap::None
            && next.is_none_or(|next| next.gap != Gap::None);
        let predicate = at > 0
            && units[at - 1].is(Role::Verb)
            && !units[at - 1].is(Role::Reporting)
            && !units[at].is(Role::Question);
        if at == 0 || object_follows && !trails && !predicate {
            backward = None
        } else {
            forward = None
        }
    }
    if let Some(assertion) = backward {
        found(assertion, reach_back(units, at, assertion, lexicon)..at);
    }
    if let Some(assertion) = forward {
        let end = reach_forward(units, at, assertion);
        if assertion == Assertion::Negated {
            around_presupposed(units, at + 1..end, |reach| found(assertion, reach));
        } else {
            found(assertion, at + 1..end);
        }
    }
}

fn is_earlier_study(unit: &Unit) -> bool {
    let year = unit.kind == TokenKind::Number
        && unit.measure.is_none()
        && unit.span.end - unit.span.start == 4;
    unit.is(Role::Earlier) || unit.kind == TokenKind::Date || year
}

fn reach_forward(units: &[Unit], cue: usize, assertion: Assertion) -> usize {
    use Role::*;
    let limit = units.len().min(cue + 1 + LONGEST_REACH);
    let phrasal = units[cue].is(Phrasal);
    // Verbs straight after the cue are its own: "does not show".
    let object = cue
        + 1
        + units[cue + 1..limit]
            .iter()
            .take_while(|unit| unit.is(Verb | Colon) && !unit.is(Clause))
            .count();
    let predicate = units[cue].is(Verb) || (cue > 0 && units[cue - 1].is(Verb));
    let (mut verb_passed, mut depth) = (false, 0);
    for at in object..limit {
        let unit = &units[at];
        depth += i32::from(unit.is(Open)) - i32::from(unit.is(Close));
        let rest = &units[at + 1..];
        let ends = if unit.is(Clause | Colon)
            || depth < 0
            || unit.is(Halts) && assertion != Assertion::Uncertain
        {
            true
        } else if unit.is(Relative) {
            units[at - 1].is(Comma) || assertion != Assertion::Negated
        } else if unit.is(Verb) && !unit.is(Link)
            || unit.roles.is_superset(Verb | Link) && (phrasal || predicate)
        {
            verb_passed = true;
            (phrasal || predicate) && !units[at - 1].is(Relative | Preposition | Verb)
        } else if unit.is(Comma | And | Dash) {
            verb_passed || starts_new_clause(unit, rest, assertion, phrasal || predicate)
        } else if unit.is(With) {
            assertion != Assertion::Uncertain
                && (assertion != Assertion::Negated || introduces(rest))
        } else {
            verb_passed |= unit.is(Verb);
            false
        };
        if ends {
            return at;
        }
    }
    limit
}

/// Whether the words after a comma or "and" are a remark of their own, and not the next item of a list.
fn starts_new_clause(
    joint: &Unit,
    rest: &[Unit],
    assertion: Assertion,
    has_verb_already: bool,
) -> bool {
    use Role::*;
    let Some(next) = rest.first() else { return true };
    if next.is(Or) {
        return false;
    }
    let mut item =
        rest.iter().take(LOOKAHEAD).take_while(|unit| !unit.is(Comma | Or | Clause | Relative));
    let has_own_verb = (has_verb_already || joint.is(Comma) && !next.is(And))
        && item.clone().any(|unit| unit.is(Verb));
    let lists_alternatives = assertion == Assertion::Uncertain;
    let past = assertion == Assertion::Historical;
    let present = Traits::STABLE
        | Traits::SMALLER
        | if past { Traits::NEW | Traits::LARGER | Traits::LESION } else { Traits::NONE };
    has_own_verb
        || has_verb_already && next.is(And)
        || joint.is(Dash)
        || next.is(With
            | Preposition
            | Locative
            | Beside
            | Link
            | Pronoun
            | Definite
            | Reporting
            | Advises)
        || (!lists_alternatives
            && (introduces(rest) || item.any(|unit| unit.is_size() || unit.traits.any(present))))
}

/// Whether the words start the way that only a present finding is described.
fn introduces(words: &[Unit]) -> bool {
    words
        .first()
        .is_some_and(|first| first.is(Role::Indefinite | Role::Assertive) || first.is_size())
}

/// Splits a negation around what it takes for granted: "no fat in the nodule" denies no nodule.
fn around_presupposed(units: &[Unit], reach: Range<usize>, mut found: impl FnMut(Range<usize>)) {
    let (mut start, mut at) = (reach.start, reach.start + 1);
    while at < reach.end {
        let known = units[at].is(Role::Definite)
            || units[at].is(Role::Indefinite) && units[at - 1].is(Role::Locative);
        let phrase = units[at..reach.end].iter().take_while(|unit| !unit.is_connector());
        if known
            && units[at - 1].is(Role::Preposition | Role::Beside | Role::Locative)
            && phrase.clone().any(Unit::is_finding)
        {
            found(start..at);
            at += phrase.count();
            start = at;
        }
        at += 1;
    }
    found(start..reach.end);
}

fn reach_back(units: &[Unit], cue: usize, assertion: Assertion, lexicon: &Lexicon) -> usize {
    use Role::*;
    let limit = cue.saturating_sub(LONGEST_REACH);
    let predicate = units[limit..cue].iter().rev().take_while(|unit| {
        unit.is(Verb | Colon | Dash | Relative | Comma | And) && !unit.is(Clause)
    });
    let mut subject_end = cue - predicate.count();
    // "Tuberculosis or lymphoma, which is unlikely" speaks of the last noun only.
    let last_noun_only = units[subject_end..cue].iter().any(|unit| unit.is(Relative));
    if units[subject_end].is(Comma) && !last_noun_only {
        // "The nodule, in the lingula, has gone" has its subject before the aside.
        let aside = units[limit..subject_end].iter().rposition(|unit| unit.is(Comma));
        subject_end = aside
            .filter(|_| units[subject_end + 1].is(Verb))
            .map_or(subject_end, |aside| limit + aside);
    }
    let (mut nearest_joint, mut listed) = (None, false);
    for at in (limit..subject_end).rev() {
        let unit = &units[at];
        let is_cue = unit.concept.is_some_and(|id| lexicon.entry(id).concept.backward.is_some());
        if last_noun_only && unit.is_connector() && !unit.is(Preposition)
            || unit.is(Clause | Colon) && nearest_joint.is_none()
        {
            return at + 1;
        }
        if unit.is(Verb | Clause | Colon)
            || is_cue
            || (unit.is(Indefinite) || unit.is_size()) && assertion == Assertion::Negated && !listed
        {
            // The words up to the joint belong to this other clause.
            match nearest_joint {
                Some(joint) if !unit.is(Clause | Colon) || !listed => return joint + 1,
                _ if unit.is(Clause | Colon) => return at + 1,
                _ => {}
            }
        }
        if unit.is(Relative) && units[at + 1..subject_end].iter().all(|unit| !unit.is(Verb)) {
            return at + 1;
        }
        if unit.is(Comma | With | Dash) && !listed && !unit.is(Link) {
            let governed_by_definite = units[limit..at]
                .iter()
                .rev()
                .find(|unit| unit.is(Definite | Indefinite | Verb | Comma))
                .is_some_and(|unit| unit.is(Definite));
            if !(unit.is(With) && governed_by_definite) {
                return at + 1;
            }
        }
        if unit.is(And | Or | Comma) {
            nearest_joint.get_or_insert(at);
            listed |= unit.is(Or)
                || unit.is(And)
                    && !units[limit..at]
                        .iter()
                        .any(|unit| unit.is(Indefinite | Assertive) || unit.is_size());
        }
    }
    limit
}
