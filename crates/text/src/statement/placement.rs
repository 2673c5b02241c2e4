//! Gives each statement the organs that its own sentence puts it in.

use super::Statement;
use crate::layout::Sentence;
use crate::token::{Lexicon, Unit};
use crate::vocabulary::{Organs, Role, Traits};

/// How far from a finding its organ may be named.
const FURTHEST_SITE: usize = 40;

/// Marks the organs that a sentence only sets a finding beside: "abutting the dome of the liver".
pub(crate) fn mark_nearby(units: &mut [Unit]) {
    use Role::*;
    let mut beside = false;
    for at in 0..units.len() {
        let list_goes_on =
            || units.get(at + 1).is_some_and(|next| next.is(Definite | And) || next.is_site());
        let unit = &units[at];
        if unit.is(Beside) || unit.is(Source) && at > 0 && units[at - 1].is_size() {
            beside = true;
        } else if unit.is_finding()
            || unit.is(Verb | Link | With | Clause | Relative | Locative | Indefinite)
            || unit.is(Comma | And) && !list_goes_on()
            // "Next to the gallbladder the liver".
            || unit.is(Definite) && at > 0 && units[at - 1].is_site()
        {
            beside = false;
        } else if beside && unit.is_site() && !unit.is(Inner) {
            // In "compressing the vein and liver metastases" the second organ has a finding of its own.
            units[at].nearby = !units.get(at + 1).is_some_and(Unit::is_finding);
        }
    }
}

/// Takes the organs from the landmarks by which a film's shadow is placed: "projected over the rib".
pub(crate) fn drop_landmarks(units: &mut [Unit]) {
    use Role::*;
    let mut overlies = false;
    for unit in units {
        let ends = unit.is_finding() || unit.is(Verb | Link | With | Clause | Relative | Comma);
        overlies = unit.is(Overlies) || overlies && !ends;
        if overlies && unit.is(Structure) {
            unit.organs = Organs::NONE;
        }
    }
}

pub(crate) fn place(
    sentence: &Sentence,
    statements: &mut [Statement],
    units: &[Unit],
    lexicon: &Lexicon,
) {
    for statement in statements.iter_mut() {
        statement.organs = stated(statement, units, lexicon);
        if sentence.has(Role::Beside | Role::Source) {
            let nearby = units[statement.units.clone()].iter().filter(|unit| unit.nearby);
            statement.beside = nearby.map(|unit| unit.organs).collect();
        }
    }
    for at in (1..statements.len()).rev() {
        if statements[at - 1].organs.is_empty()
            && shares_its_place(&statements[at - 1], &statements[at], units, lexicon)
        {
            statements[at - 1].organs = statements[at].organs;
        }
    }
    // "In the right lung, a nodule sits on the diaphragm" has told where the nodule is.
    if let Some(head) = &statements[0].head
        && units[sentence.units.start].is(Role::Locative)
        && !statements[0].organs.any(lexicon.hosts())
        && statements[0].noun(units).is_some_and(|noun| noun.organs.is_empty())
        && sites(&units[head.clone()]).is_empty()
    {
        statements[0].organs |= sites(&units[sentence.units.start..head.start]) & lexicon.hosts();
    }
    for at in 0..statements.len() {
        if statements[at].organs.is_empty() {
            statements[at].organs =
                from_earlier_words(sentence, &statements[..=at], units, lexicon);
        }
    }
}

pub(crate) fn sites(units: &[Unit]) -> Organs {
    units.iter().filter(|unit| unit.is_site() && !unit.nearby).map(|unit| unit.organs).collect()
}

/// How many of the last of `units` are a list of organs, each with at most one other word:
/// the "liver, adrenal glands and" before "spleen metastases".
pub(crate) fn listed_before(units: &[Unit]) -> usize {
    let mut start = units.len();
    while start > 0 && units.len() - start < FURTHEST_SITE {
        let joints = units[..start]
            .iter()
            .rev()
            .take(2)
            .take_while(|unit| unit.is(Role::And | Role::Or | Role::Comma))
            .count();
        let item = units[..start - joints].iter().rev().take(3);
        let item = item.take_while(|unit| {
            !unit.is_connector() && !unit.is_finding() && !unit.is(Role::Reporting)
        });
        match item.enumerate().filter(|(_, unit)| unit.is_site()).last() {
            Some((length, _)) if joints > 0 => start -= joints + length + 1,
            _ => break,
        }
    }
    units.len() - start
}

/// The organs named in a statement's noun phrase or after it: "hepatic lesion", "lesion in the liver".
fn stated(statement: &Statement, units: &[Unit], lexicon: &Lexicon) -> Organs {
    let own = &units[statement.units.clone()];
    let Some(head) = &statement.head else {
        return sites(own);
    };
    let noun = &units[head.end - 1];
    // Lymph nodes, an effusion or a peritoneal implant stay what they are, whatever organ they lie by.
    let is_own_place = |unit: &Unit| {
        unit.traits.any(Traits::SIGN | Traits::LESION)
            && !unit.organs.is_empty()
            && !unit.organs.any(lexicon.hosts())
    };
    if is_own_place(noun) {
        return noun.organs;
    }
    let phrase = &units[head.clone()];
    // "Hilar node metastases" are in the nodes.
    let mut before = phrase
        .iter()
        .find(|unit| is_own_place(unit))
        .map_or_else(|| sites(phrase), |unit| unit.organs);
    if !before.is_empty() && !units[head.start].is_determiner() {
        let lead = &units[statement.units.start..head.start];
        let (outside, list) = lead.split_at(lead.len() - listed_before(lead));
        // "In the liver, renal lesions" lists nothing.
        if !outside
            .last()
            .is_some_and(|unit| unit.is(Role::Definite | Role::Locative | Role::Beside))
        {
            before |= sites(list);
        }
    }
    let implied = || own.iter().filter(|unit| unit.is_finding()).map(|unit| unit.organs).collect();
    let named =
        before | after_finding(&units[head.end..statement.units.end], before | noun.organs, noun);
    // A liver cancer is the liver's wherever it grows, but its metastases are not.
    let has_spread =
        named.any(lexicon.hosts()) && noun.organs.is_empty() && noun.traits.any(Traits::DIAGNOSIS);
    if has_spread || !before.is_empty() && named.any(lexicon.hosts()) {
        named
    } else {
        named | implied()
    }
}

/// The organs that the words after a finding put it in. `known` are those that it has already.
fn after_finding(units: &[Unit], known: Organs, finding: &Unit) -> Organs {
    use Role::*;
    let mut organs = Organs::default();
    let mut inside = true;
    for (at, unit) in units.iter().enumerate().take(FURTHEST_SITE) {
        let placed = !(known | organs).is_empty();
        let previous = at.checked_sub(1).map_or(finding, |previous| &units[previous]);
        let after_joint = previous.is(And | Comma);
        if unit.is(Clause) || placed && unit.is(Comma | And) && starts_clause(&units[at..]) {
            break;
        } else if unit.is(And)
            && organs.is_empty()
            && !units[..at].iter().rev().take(3).any(|unit| unit.is(Locative))
        {
            inside = false;
        } else if unit.is_site() {
            organs |= if inside && !unit.nearby { unit.organs } else { Organs::default() };
        } else if unit.is(Locative) && !unit.is(Preposition) {
            inside = unit.is_negated() == finding.is_negated();
        } else if unit.is(Locative) {
            inside = !placed
                || after_joint
                || previous.is(Link) && !previous.is(Verb)
                || inside && (at <= 3 || previous.is_site());
        } else if unit.is(Verb | With) && !unit.is(Link)
            || unit.is_finding()
            || placed && unit.is(Link | Relative)
        {
            inside = false;
        } else if unit.is(Preposition) && !unit.is(Of) {
            // "Metastases to the liver", but not "from the hilum to the pelvis".
            inside = (inside || previous.is_finding() && !placed && unit.is(Range))
                && (previous.is_finding() && unit.is(Range)
                    || !unit.is(Range)
                        && !units
                            .get(at + 1)
                            .is_some_and(|next| next.is(Definite) || next.is_site()));
        } else if placed
            && after_joint
            && unit.concept.is_none()
            && !units.get(at + 1).is_some_and(Unit::is_site)
        {
            inside = false;
        }
    }
    organs
}

/// Whether a comma or "and" brings in a remark with a subject of its own: "and the spleen is large".
fn starts_clause(words: &[Unit]) -> bool {
    let [joint, first, ..] = words else { return false };
    let has_subject = joint.is(Role::Comma) || first.is(Role::Definite);
    let mut rest = words[1..]
        .iter()
        .take(5)
        .take_while(|unit| !unit.is(Role::Preposition | Role::Comma | Role::Relative));
    !first.is_connector()
        && rest.any(|unit| has_subject && unit.is(Role::Verb) || unit.traits.any(Traits::NORMAL))
}

/// Whether the place given for the later finding serves both: "nodules and masses in both lungs",
/// "a nodule with a halo in the lingula".
fn shares_its_place(
    earlier: &Statement,
    later: &Statement,
    units: &[Unit],
    lexicon: &Lexicon,
) -> bool {
    let (Some(first), Some(second)) = (&earlier.head, &later.head) else { return false };
    let (joint, noun) = (&units[later.units.start], &units[second.end - 1]);
    if joint.is(Role::Locative) {
        // "A nodule in the right lower lobe consolidation".
        return true;
    }
    let next_to_it =
        first.end == later.units.start || joint.is(Role::With) && later.units.start - first.end < 8;
    let placed_after = sites(&units[second.clone()]).is_empty()
        && (noun.organs.is_empty()
            || sites(&units[second.end..later.units.end]).any(lexicon.hosts()));
    next_to_it && placed_after && joint.is(Role::And | Role::Or | Role::Comma | Role::With)
}

/// The organ of the last of `statements` when only earlier words of its sentence name one: the
/// clause's subject ("the liver holds a mass"), or the thing that it is a detail of.
fn from_earlier_words(
    sentence: &Sentence,
    statements: &[Statement],
    units: &[Unit],
    lexicon: &Lexicon,
) -> Organs {
    let [earlier @ .., statement] = statements else { return Organs::default() };
    let Some(head) = &statement.head else { return Organs::default() };
    let nearest = |words: &[Unit]| {
        let words = &words[words.len().saturating_sub(FURTHEST_SITE)..];
        let host =
            words.iter().rposition(|unit| sites(std::slice::from_ref(unit)).any(lexicon.hosts()));
        let Some(last) =
            host.or_else(|| words.iter().rposition(|unit| unit.is_site() && !unit.nearby))
        else {
            return Organs::default();
        };
        sites(&words[last - listed_before(&words[..last])..=last])
    };
    let first_head = statements[0].head.as_ref().map_or(sentence.units.start, |head| head.start);
    let subject = || nearest(&units[sentence.units.start..first_head]);
    let previous = earlier.last().map(|previous| previous.organs).unwrap_or_default();
    let is_detail =
        !units[statement.units.start].is(Role::And | Role::Or | Role::Comma | Role::Clause);
    nearest(&units[statement.units.start..head.start]).or_else(|| match is_detail {
        true => previous.or_else(subject),
        false => subject().or_else(|| previous & lexicon.hosts()),
    })
}
