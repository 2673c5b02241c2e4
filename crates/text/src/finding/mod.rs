//! Joins the statements about one thing into a finding.
//!
//! The two directions are not alike. A wrong link can withdraw a cancer, and a missing one only
//! repeats a flag, so a statement that does not evidently fit an earlier finding starts a new one.

mod anaphor;
mod context;
mod guess;
mod link;
mod steps;
mod track;

use std::ops::Range;

use enumset::EnumSet;

pub(crate) use track::track;

use crate::statement::{Size, Statement, Step};
use crate::token::ConceptId;
use crate::vocabulary::{Organs, Place, Traits};

/// One thing that was found, however many sentences describe it.
#[derive(Clone, Debug, Default)]
pub struct Finding {
    /// What is said of it, as indices into the document's mentions, with the last word last.
    pub mentions: Vec<usize>,
    /// Where it is; empty if nothing tells.
    pub organs: Organs,
    /// Where in the organ.
    pub places: EnumSet<Place>,
    /// What its mentions affirm.
    pub traits: Traits,
    /// How large it is now.
    pub size: Option<Size>,
    /// The addendum's mention that takes it back.
    pub withdrawn_by: Option<usize>,
    /// The word that first named it.
    pub(crate) noun: Option<ConceptId>,
    /// The number by which the report names it.
    pub(crate) number: Option<u8>,
    /// Whether it is a companion of the finding before it: "with atelectasis".
    pub(crate) is_detail: bool,
    /// The stretch of the report, on one organ, in which it was first named.
    pub(crate) passage: usize,
}

impl Finding {
    /// Adds the mention at `at`, with its place, its size and any retraction.
    fn take_in(&mut self, at: usize, mention: &mut Mention, statement: &Statement) {
        let is_first = self.mentions.is_empty();
        self.mentions.push(at);
        self.traits |= mention.traits;
        self.organs = self.organs.or_else(|| mention.organs);
        mention.organs = (mention.organs & self.organs).or_else(|| mention.organs);
        // A summary of several findings gives none of them its place, or its size if they have their own.
        let describes =
            is_first || mention.traits.any(Traits::POINTS_BACK) && statement.head.is_none();
        if describes || self.places.is_empty() && mention.traits.any(Traits::PINPOINTED) {
            self.places |= statement.places;
        }
        let in_addendum = mention.traits.any(Traits::ADDENDUM);
        if let Some(size) = statement.size.filter(|_| mention.traits.any(Traits::SIZED)) {
            self.size = match self.size {
                Some(known) if !in_addendum && (describes || known.is_upper_bound()) => {
                    Some(known.max(size))
                }
                Some(known) if !in_addendum => Some(known),
                _ => Some(size),
            };
        }
        if in_addendum && !is_first {
            let denies_it = statement.denied.any(Traits::LESION)
                || statement.traits.any(Traits::NORMAL) && statement.head.is_none();
            let retracts = denies_it && !statement.affirms_finding()
                || (statement.traits | statement.denied).any(Traits::RETRACTED);
            self.withdrawn_by = if retracts {
                Some(at)
            } else {
                self.withdrawn_by.filter(|_| !statement.traits.any(Traits::LESION))
            };
        }
    }
}

/// A statement as it bears on one finding. A statement about several findings has a mention for each,
/// and one about none, such as "the liver is normal", has one without.
#[derive(Clone, Debug, Default)]
pub struct Mention {
    /// The statement, as an index into the document's.
    pub statement: usize,
    /// The finding, as an index into the document's.
    pub finding: Option<usize>,
    /// The organs that it is about; empty if nothing tells.
    pub organs: Organs,
    /// What the statement affirms, and how it was tied to its finding and organs.
    pub traits: Traits,
    /// What the finding's earlier mentions affirm.
    pub earlier: Traits,
    /// What its later ones affirm.
    pub later: Traits,
    /// What its later ones deny.
    pub later_denied: Traits,
}

/// What the reporting sections say, thing by thing.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    pub findings: Vec<Finding>,
    /// By rising authority, and then in text order.
    pub mentions: Vec<Mention>,
    /// What the report asks for.
    pub steps: Vec<Step>,
    /// The mentions of each sentence.
    pub by_sentence: Vec<Range<usize>>,
}
