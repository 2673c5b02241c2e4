//! What a later study must be, beyond its kind and its date, to do a step.

use borsh::{BorshDeserialize, BorshSerialize};

use super::qualifier::{self, Qualifier};
use super::{Contrast, Site, contrast, lesion};
use crate::vocabulary::Role;
use crate::{Document, Span};

/// The rest of what a step's words ask for.
#[derive(Clone, Debug, Default, BorshSerialize, BorshDeserialize)]
pub struct Aim {
    /// The sentence that asks for it.
    pub sentence: Span,
    /// What it names, or else where its finding is.
    pub site: Site,
    /// The contrast that it asks for.
    pub contrast: Option<Contrast>,
    /// Whether it asks to see a change over time, which a study on the next day cannot show.
    pub is_repeat: bool,
}

impl Aim {
    pub(super) fn of(document: &Document, index: usize) -> Self {
        let step = &document.steps[index];
        let at =
            document.sentences.partition_point(|sentence| sentence.span.end <= step.span.start);
        let sentence = &document.sentences[at];
        // The words up to the steps before and after it in the sentence.
        let units = document.units_of(sentence);
        let others =
            || document.steps[index.saturating_sub(1)..].iter().take(3).map(|other| other.span);
        let from = others().map(|span| span.end).filter(|&end| end <= step.span.start).max();
        let to = others().map(|span| span.start).filter(|&start| start >= step.span.end).min();
        let place = |offset: u32| units.partition_point(|unit| unit.span.start < offset);
        let joint = |start: usize, end: usize| {
            (start..end).rfind(|&at| units[at].is(Role::And | Role::Comma | Role::Then))
        };
        let inside = |offset: &u32| (sentence.span.start..sentence.span.end).contains(offset);
        let (first, last) = (place(step.span.start), place(step.span.end));
        let start =
            from.filter(inside).map_or(0, |from| joint(place(from), first).unwrap_or(first));
        let end =
            to.filter(inside).map_or(units.len(), |to| joint(last, place(to)).unwrap_or(last));
        let own = &units[start..end];

        let said = qualifier::among(document, own);
        let named = Site::named(document, own.iter());
        let found = step.finding.map(|id| lesion::site_of(document, id)).unwrap_or_default();
        let site = Site {
            organs: step.organs.or_else(|| found.organs),
            places: if found.places.is_empty() { named.places } else { found.places },
            parts: if named.parts.is_empty() { found.parts } else { named.parts },
        };
        let contrast = contrast(said).filter(|&contrast| contrast > Contrast::Without);
        Self {
            sentence: sentence.span,
            site,
            contrast,
            is_repeat: said.contains(Qualifier::Repeat),
        }
    }
}
