//! Where in the body something is, as far as it can be compared between reports.

use borsh::{BorshDeserialize, BorshSerialize};
use enumset::EnumSet;

use crate::Document;
use crate::token::Unit;
use crate::vocabulary::{Modality, Organs, Place, Region};

/// The letters that a part's noun and its adjective share: aorta and aortic.
const STEM_LETTERS: usize = 4;

/// Where in the body something is.
#[derive(Clone, Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Site {
    /// Its organs; empty if nothing tells.
    pub organs: Organs,
    /// Where in them.
    #[borsh(serialize_with = "crate::set_bits::write", deserialize_with = "crate::set_bits::read")]
    pub places: EnumSet<Place>,
    /// The stems of its words for parts that no organ tells apart, such as a knee from a shoulder.
    pub parts: Vec<String>,
}

impl Site {
    /// Whether nothing tells the two apart within their organs.
    pub fn agrees_in_place(&self, other: &Self) -> bool {
        Place::agree(self.places, other.places)
    }

    /// Whether this names parts, all of which the other names too.
    pub fn has_its_parts_in(&self, other: &Self) -> bool {
        !self.parts.is_empty() && self.parts.iter().all(|part| other.parts.contains(part))
    }

    /// The site that these words name.
    pub(super) fn named<'a>(document: &Document, units: impl Iterator<Item = &'a Unit>) -> Self {
        let (lexicon, mut site) = (document.lexicon, Self::default());
        for unit in units {
            let Some(concept) = lexicon.concept_of(unit) else { continue };
            site.organs |= unit.organs;
            site.places |= concept.places;
            let is_part = unit.is_site() && unit.organs.any(lexicon.widespread())
                || concept.regions == [Region::Head]
                || concept.modality == Some(Modality::Nuclear);
            if is_part {
                let word = document.tokens[unit.tokens.start].normal_form(document.text);
                site.parts.push(word.chars().take(STEM_LETTERS).collect());
            }
        }
        site.parts.sort_unstable();
        site.parts.dedup();
        site
    }
}
