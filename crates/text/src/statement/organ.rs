//! Chooses one organ where a term could mean several.

use crate::layout::Sentence;
use crate::token::{Lexicon, Unit};
use crate::vocabulary::{Organs, Role};

/// The most units from a part to the organ that it belongs to.
const LONGEST_OWNER: usize = 5;

/// Narrows each term such as "left lobe" to one organ: the one that it is said to be part of, or else
/// one that its sentence names, or the sentences before, or the report, or else the likeliest.
pub(crate) fn disambiguate(sentences: &[Sentence], units: &mut [Unit], lexicon: &Lexicon) {
    // Few units name a place, so they are picked out once.
    let (mut anywhere, mut regions) = (Organs::NONE, Organs::NONE);
    let (mut named, mut doubtful) = (vec![Organs::NONE; sentences.len()], Vec::new());
    for (index, sentence) in sentences.iter().enumerate() {
        let mut own_regions = Organs::NONE;
        for (at, unit) in units[sentence.units.clone()].iter().enumerate() {
            own_regions |= lexicon.region_organs(unit);
            match is_in_doubt(unit) {
                true => doubtful.push((index, at)),
                false => named[index] |= unit.organs,
            }
        }
        if sentence.section.is_of_patient() {
            (anywhere, regions) = (anywhere | named[index], regions | own_regions);
        }
    }
    let in_view = anywhere | regions;
    let (mut recent, mut doubtful) = (Organs::NONE, doubtful.into_iter().peekable());
    for (index, (sentence, named)) in sentences.iter().zip(named).enumerate() {
        let own = &mut units[sentence.units.clone()];
        while let Some((_, at)) = doubtful.next_if(|doubt| doubt.0 == index) {
            let Some(entry) = own[at].concept.map(|id| lexicon.entry(id)) else { continue };
            let owner = owner(own, at);
            let reach = match own[at].is(Role::Likely) {
                _ if own[at].is(Role::Usual) => 2,
                true if in_view.any(entry.likeliest_organ) => 2,
                true => 3,
                false => 5,
            };
            let contexts = &[owner, named, recent, anywhere, regions][..reach];
            let fitting = contexts
                .iter()
                .map(|&context| context & entry.unit.organs)
                .find(|organs| !organs.is_empty());
            own[at].organs = match fitting {
                _ if own[at].is(Role::Part) && !owner.is_empty() => owner,
                Some(organs) if !organs.any(entry.likeliest_organ) => organs.first(),
                // The talar dome or the heart's apex, in a report that shows none of the term's organs.
                None if own[at].is(Role::Part) && in_view.any(lexicon.hosts()) => Organs::NONE,
                _ => entry.likeliest_organ,
            };
        }
        recent = (named & lexicon.hosts()).or_else(|| recent);
    }
}

fn is_in_doubt(unit: &Unit) -> bool {
    unit.organs.has_several() || unit.is(Role::Part)
}

fn certain(unit: &Unit) -> Organs {
    if is_in_doubt(unit) { Organs::default() } else { unit.organs }
}

/// The organ that the term at `at` is said to be part of: "dome of the bladder", "bladder dome".
fn owner(units: &[Unit], at: usize) -> Organs {
    let after = units[at + 1..]
        .iter()
        .take(LONGEST_OWNER)
        .take_while(|unit| !unit.is_finding() && (!unit.is_connector() || unit.is(Role::Of)));
    let before = units[..at].last().filter(|unit| unit.is_site());
    after.chain(before).map(certain).find(|organs| !organs.is_empty()).unwrap_or_default()
}
