//! The findings that one report may have in common with another.

use borsh::{BorshDeserialize, BorshSerialize};
use rustc_hash::FxHashSet;

use super::Site;
use crate::vocabulary::{Role, Traits};
use crate::{Document, Finding, Mention};

/// What shows that a finding was known before.
const KNOWN: Traits = Traits::STABLE.and(Traits::LARGER).and(Traits::SMALLER).and(Traits::RESOLVED);
/// What makes a finding a focal thing.
const FOCAL: Traits = Traits::LESION.and(Traits::FOCAL).and(Traits::MALIGNANT).and(Traits::TUMOUR);

/// A finding, as far as it can be compared between reports.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Lesion {
    /// Its place among the document's findings; none for one that has gone.
    pub finding: Option<usize>,
    /// Where it is.
    pub site: Site,
    /// Whether it is a focal thing, as a nodule is and a pneumonia is not.
    pub is_focal: bool,
    /// Whether the report calls it new, and says nothing of how it has changed.
    pub is_new: bool,
    /// Whether the report speaks of it as seen before.
    pub is_known: bool,
    /// Whether the report says that it needs no follow-up.
    pub is_discharged: bool,
}

/// Those that have gone, and then the others in their order.
pub(super) fn all(document: &Document) -> Vec<Lesion> {
    let advised: FxHashSet<_> = document.steps.iter().filter_map(|step| step.finding).collect();
    let lesion = |(id, finding): (usize, &Finding)| {
        let mentions = || finding.mentions.iter().map(|&at| &document.mentions[at]);
        let statements = || mentions().map(|mention| &document.statements[mention.statement]);
        let said: Traits = statements().map(|said| said.traits | said.aside).collect();
        let is_focal = (said | statements().map(|said| said.denied).collect()).any(FOCAL);
        let is_advised = advised.contains(&id);
        let mut units = statements().flat_map(|said| &document.units[said.units.clone()]);
        (is_focal || is_advised || said.any(KNOWN | Traits::DIAGNOSIS)).then(|| Lesion {
            finding: Some(id),
            site: site_of(document, id),
            is_focal,
            is_new: said.any(Traits::NEW) && !said.any(KNOWN),
            is_known: said.any(KNOWN) || units.any(|unit| unit.is(Role::Earlier)),
            is_discharged: !is_advised && mentions().any(|mention| discharges(document, mention)),
        })
    };
    let present = document.findings.iter().enumerate().filter_map(lesion);
    document.mentions.iter().filter_map(|mention| gone(document, mention)).chain(present).collect()
}

/// "The nodule has resolved", or "the previously seen nodule is not identified".
fn gone(document: &Document, mention: &Mention) -> Option<Lesion> {
    let statement = &document.statements[mention.statement];
    let (said, units) =
        (statement.traits | statement.denied, &document.units[statement.units.clone()]);
    let has_gone = said.any(Traits::RESOLVED)
        || statement.denied.any(FOCAL)
            && units.iter().any(|unit| unit.is(Role::Earlier))
            && !said.any(Traits::NEW);
    let parts = || Site::named(document, units.iter()).parts;
    (mention.finding.is_none() && said.any(Traits::FINDING) && has_gone).then(|| Lesion {
        finding: None,
        site: Site { organs: mention.organs, places: statement.places, parts: parts() },
        is_focal: said.any(FOCAL),
        is_new: false,
        is_known: true,
        is_discharged: discharges(document, mention),
    })
}

pub(super) fn site_of(document: &Document, finding: usize) -> Site {
    let finding = &document.findings[finding];
    let first = document.statement_of(finding.mentions[0]);
    let parts = Site::named(document, document.units[first.units.clone()].iter()).parts;
    Site { organs: finding.organs, places: finding.places, parts }
}

fn discharges(document: &Document, mention: &Mention) -> bool {
    document.statements[mention.statement].denied.any(Traits::FOLLOW_UP)
}

/// Whether the report says that no follow-up is needed, of no finding in particular.
pub(super) fn discharges_all(document: &Document) -> bool {
    document.steps.is_empty()
        && document.mentions.iter().any(|own| own.finding.is_none() && discharges(document, own))
}
