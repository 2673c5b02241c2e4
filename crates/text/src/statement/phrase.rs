//! The noun phrases of a sentence's findings, and how each stands to the one before it.

use std::ops::Range;

use super::placement::{listed_before, sites};
use crate::token::{Lexicon, Unit};
use crate::vocabulary::{Assertion, Role, Traits};

/// The most units between a finding and the connector before it.
pub(crate) const LONGEST_NOUN_PHRASE: usize = 12;

/// The words that lead up to the finding at `noun`, back to its determiner and no further than `floor`.
pub(crate) fn noun_phrase(units: &[Unit], floor: usize, noun: usize) -> Range<usize> {
    let mut start = noun;
    while start > floor && noun - start < LONGEST_NOUN_PHRASE {
        let before = &units[start - 1];
        // In "a 7 mm (5 mm on the last study) nodule" the article in brackets is not the nodule's.
        if before.is(Role::Close) {
            break;
        }
        if before.is_connector()
            || units[start].is_determiner() && !before.is_determiner() && !before.is_site()
        {
            break;
        }
        start -= 1;
    }
    start..noun + 1
}

/// Whether the noun that ends `phrase` names no finding here: it only says where something is, as in
/// "the subcarinal region", or is generic and undescribed, as in "the liver's density".
pub(crate) fn names_no_finding(lead: &[Unit], phrase: &[Unit], after: &[Unit]) -> bool {
    use Role::*;
    let next = after.first();
    let is_placed = || {
        lead.last().is_some_and(|unit| unit.is(Preposition | Locative | Beside))
            && phrase.iter().any(|unit| unit.is(Definite) || unit.is_site())
            && !phrase.iter().any(|unit| unit.is(Indefinite) || unit.is_size())
    };
    let is_listed = || {
        matches!(lead, [.., site, comma] if site.is_site() && comma.is(Comma))
            && next.is_some_and(|next| next.is(Comma | And))
    };
    let [before @ .., noun] = phrase else { return false };
    let is_measured = matches!(after, [of, size, ..] if of.is(Of) && size.is_size())
        && before.iter().any(|unit| unit.is(Indefinite));
    let is_described = is_measured || before.iter().any(|unit| unit.is(Shape) || unit.is_size());
    let is_named_by_site =
        noun.organs.is_empty() && before.last().is_some_and(Unit::is_site) && !is_described;
    noun.is(Vague) && (is_placed() || is_listed() || is_named_by_site)
        || noun.is(Generic)
            && (!is_described || next.is_some_and(|next| next.is_finding() || next.is(Shape)))
}

/// How a finding stands to the one before it in the sentence.
pub(crate) enum Relation {
    /// One noun phrase: "metastatic nodules".
    Compound,
    /// It says what the other is: "nodules, likely metastatic".
    Explanation,
    /// Something else that the thing may be: "scar versus neoplasm".
    Alternative,
    /// Another thing, whose statement starts at this unit.
    Separate(usize),
}

/// How the finding that ends `phrase` stands to the one at `last`, in a statement that began at `start`.
pub(crate) fn relation(
    units: &[Unit],
    start: usize,
    last: usize,
    phrase: &Range<usize>,
    explaining: bool,
    lexicon: &Lexicon,
) -> Relation {
    use Role::*;
    let (earlier, finding) = (&units[last], &units[phrase.end - 1]);
    let (between, own) = (&units[last + 1..phrase.start], &units[phrase.clone()]);
    let same_polarity = earlier.is_negated() == finding.is_negated();
    if between.is_empty() {
        let apart = !same_polarity || own[0].is_determiner();
        return if apart { Relation::Separate(phrase.start) } else { Relation::Compound };
    }
    // "Three lesions, two of which are cysts" leaves one unexplained.
    let joint = between.iter().rposition(|unit| unit.is(Comma | And | Open | Dash));
    if let Some(joint) =
        joint.filter(|&at| between.get(at + 1).is_some_and(|next| next.is(Partial)))
    {
        return Relation::Separate(last + 1 + joint);
    }
    let names_it = finding.traits.any(Traits::DIAGNOSIS);
    let fits_polarity = same_polarity || finding.is_negated();
    // "Typical of a benign cyst" has its link a few words back.
    let connector = between
        .iter()
        .rfind(|unit| unit.is_connector() && (!unit.is(Preposition) || unit.is(Link | Locative)));
    // "It meets the criteria for a haemangioma" has no link that the vocabulary knows.
    let is_referred = match between {
        [.., word, of] if of.is(Of) => {
            word.is(Summary) || units.get(phrase.end).is_some_and(|next| next.is(Kind))
        }
        [.., last] => last.is(Preposition) && !last.is(Locative | Beside | Of | Source | Request),
        [] => false,
    } && names_it
        && same_polarity
        && earlier.traits.any(Traits::LESION | Traits::FOCAL)
        && !own.iter().any(|unit| unit.is_site() || unit.is_size() || unit.is(Definite));
    // "In a patient with known cancer, an infection is likely".
    let is_context = earlier.traits.any(Traits::DIAGNOSIS)
        && units[start.max(last.saturating_sub(3))..last]
            .iter()
            .any(|unit| unit.traits.any(Traits::BACKGROUND));
    if is_context && between[0].is(Comma) {
        return Relation::Separate(last + 1);
    }
    if same_polarity && is_alternative(earlier, connector, own, explaining) {
        return Relation::Alternative;
    }

    let explains = is_referred
        || match connector {
            // "An area of consolidation".
            None => {
                same_polarity
                    && between.len() == 1
                    && between[0].roles == Preposition | Of
                    && !own[0].is(Definite)
            }
            Some(link) if link.is(Link) && !link.is(Clause) => {
                let (here, there) = (
                    sites(own),
                    sites(
                        &units[start.max(last.saturating_sub(LONGEST_NOUN_PHRASE))..phrase.start],
                    ),
                );
                let elsewhere = here.any(lexicon.hosts())
                    && there.any(lexicon.hosts())
                    && !lexicon.with_parts(here).any(lexicon.with_parts(there));
                // "Collapse due to a mass" brings up a lesion, and explains none.
                let is_cause =
                    earlier.traits.any(Traits::DIAGNOSIS) && finding.traits.any(Traits::LESION);
                !elsewhere && !is_cause && !has_new_subject(between) && (fits_polarity || !names_it)
            }
            // "A space-occupying lesion (SOL)".
            Some(mark)
                if mark.is(Open)
                    && own.len() == 1
                    && units.get(phrase.end).is_some_and(|next| next.is(Close)) =>
            {
                same_polarity
            }
            Some(mark) if mark.is(Open | Colon | Dash | Question) => {
                names_it && fits_polarity && !own.iter().any(Unit::is_size)
            }
            // "Treated tumour, LR-TR nonviable".
            Some(joint) => joint.is(Comma) && finding.is(Category) && same_polarity,
        };
    if explains {
        Relation::Explanation
    } else {
        Relation::Separate(start_of(units, last, phrase.start))
    }
}

/// Whether the finding that ends `phrase` is something else that an explained thing may be.
fn is_alternative(earlier: &Unit, joint: Option<&Unit>, phrase: &[Unit], explaining: bool) -> bool {
    use Role::*;
    let (Some(joint), [.., finding]) = (joint, phrase) else { return false };
    let names_it = finding.traits.any(Traits::DIAGNOSIS);
    let is_hedged = finding.assertions.contains(Assertion::Uncertain) && sites(phrase).is_empty();
    let is_offered = match joint {
        _ if joint.is(Or | Question) || joint.is(Past) && !joint.is(Verb) => {
            let is_own_thing = phrase.iter().any(|unit| unit.is_site() || unit.is_size());
            names_it || finding.traits.any(Traits::LESION) && !is_own_thing
        }
        // The rest of a differential diagnosis.
        _ if joint.is(Comma | And) => names_it && is_hedged && explaining,
        // "A mucocele, possibly a neoplasm".
        _ => joint.is(Link) && !joint.is(Clause | Verb) && names_it && is_hedged,
    };
    is_offered && !finding.is_negated() && (explaining || earlier.traits.any(Traits::DIAGNOSIS))
}

/// Whether another organ has become the subject: "a cyst in the liver, and the spleen is".
fn has_new_subject(between: &[Unit]) -> bool {
    if let Some(clause) = between.iter().rposition(|unit| unit.is(Role::Clause)) {
        return between[clause..].iter().any(Unit::is_site);
    }
    between.iter().rposition(|unit| unit.is(Role::And | Role::Comma)).is_some_and(|joint| {
        let mut subject = between[joint + 1..].iter().take_while(|unit| !unit.is_connector());
        subject.any(Unit::is_site) && !between[..joint].last().is_some_and(Unit::is_site)
    })
}

/// Where the statement of a finding starts: at its own clause, with the organs listed before it.
fn start_of(units: &[Unit], last_finding: usize, phrase: usize) -> usize {
    use Role::*;
    let between = &units[last_finding + 1..phrase];
    let listed = if !units[phrase].is_site() && !units.get(phrase + 1).is_some_and(Unit::is_site) {
        0
    } else {
        listed_before(between)
    };
    // "Hepatic and splenic lesions", but not "a mass in the colon and liver lesions".
    let before_list = &between[..between.len() - listed];
    let is_joint = |unit: &Unit| unit.is(And | Or | Comma | With | Clause | Verb);
    let mut opening = before_list.iter().rev().take_while(|unit| !is_joint(unit)).take(3);
    let is_location = opening.any(|unit| unit.is(Definite | Locative | Beside | Range))
        || before_list.iter().any(|unit| unit.is(Of)) && !before_list.iter().any(is_joint);
    let lead = &between[..between.len() - if is_location { 0 } else { listed }];
    let joint = lead.iter().rposition(|unit| unit.is(And | Or | Comma | With | Clause));
    // In "a lesion with dense content in the ovary that may be a cyst" the place is the lesion's.
    let is_placed =
        |&joint: &usize| lead[joint].is(With) && lead[joint..].iter().any(|unit| unit.is(Locative));
    let joint = joint.filter(|joint| !is_placed(joint));
    last_finding + 1 + joint.unwrap_or(lead.len().saturating_sub(1))
}
