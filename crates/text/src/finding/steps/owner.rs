//! Decides which finding a step is for.

use super::REMEMBERED;
use crate::finding::{Finding, Mention};
use crate::statement::Step;
use crate::token::Lexicon;
use crate::vocabulary::{Organs, Region, Traits};

/// A step of the statement that has these `mentions`, with its finding and, if it names no region,
/// that finding's.
pub(super) fn assign(
    step: &Step,
    mentions: &[Mention],
    findings: &[Finding],
    lexicon: &Lexicon,
) -> Step {
    let (first, owner) = (&mentions[0], main_finding(mentions, findings));
    // Advice under a list is not for its last item, if only another organ has a lesion.
    let is_concluded =
        |other: &Finding| is_unsettled(other) && other.traits.any(Traits::IMPRESSION);
    let is_afterword = first.traits.any(Traits::CONJECTURED)
        && latest(findings, is_concluded).is_some()
        && latest(findings, |other| is_unsettled(other) && other.organs.any(first.organs))
            .is_none();
    // Advice that names another organ is not for the finding that happens to stand beside it.
    let fits = |id: &usize| {
        step.organs.is_empty()
            || lexicon.with_parts(findings[*id].organs).any(lexicon.with_parts(step.organs))
    };
    let beside = owner.filter(|id| !is_afterword && fits(id));
    let is_labelled = owner.is_none() && !first.traits.any(Traits::ORGAN_INFERRED);
    let label = if is_labelled { first.organs } else { Organs::NONE };
    let finding = named_finding(step, step.organs.or_else(|| label), beside, findings, lexicon);

    let mut step = Step { finding, ..step.clone() };
    if step.regions.is_empty() {
        let organs =
            step.organs.or_else(|| finding.map(|id| findings[id].organs).unwrap_or_default());
        let of_organs = lexicon.organs(organs).filter_map(|(_, organ)| organ.region);
        Region::add_to(&mut step.regions, of_organs);
    }
    step
}

/// Whether the statement that has these `mentions` speaks of a step's finding. What is about no
/// finding speaks of all.
pub(super) fn speaks_of(mentions: &[Mention], step: &Step, findings: &[Finding]) -> bool {
    // In "the nodule is calcified and benign", the last word may stand as a finding of its own.
    let is_remark_on = |own: usize, id: usize| {
        !is_lesion(&findings[own])
            && findings[id].traits.any(Traits::ADDENDUM)
            && findings[id].organs == findings[own].organs
    };
    findings_of(mentions).next().is_none()
        || step
            .finding
            .is_none_or(|id| findings_of(mentions).any(|own| own == id || is_remark_on(own, id)))
}

fn findings_of(mentions: &[Mention]) -> impl Iterator<Item = usize> {
    mentions.iter().filter_map(|mention| mention.finding)
}

/// The first lesion that is mentioned, or else the first finding.
fn main_finding(mentions: &[Mention], findings: &[Finding]) -> Option<usize> {
    findings_of(mentions).find(|&id| is_lesion(&findings[id])).or(findings_of(mentions).next())
}

/// The finding that a step is for: the one `beside` it, unless the step or its label has `named`
/// another finding's organ, or else a region in which the conclusion has one organ's lesions.
fn named_finding(
    step: &Step,
    named: Organs,
    beside: Option<usize>,
    findings: &[Finding],
    lexicon: &Lexicon,
) -> Option<usize> {
    let is_in_region = |finding: &Finding| {
        let mut regions = lexicon.organs(finding.organs).map(|(_, organ)| organ.region);
        regions.any(|region| region.is_some_and(|region| step.regions.contains(&region)))
    };
    let named = named & lexicon.hosts();
    let is_meant = |finding: &Finding| match named.is_empty() {
        true => is_in_region(finding) && finding.traits.any(Traits::IMPRESSION),
        false => finding.organs.any(named),
    };
    let may_be_there = |finding: &Finding| {
        is_in_region(finding)
            || lexicon.organs(finding.organs).all(|(_, organ)| organ.region.is_none())
    };
    match beside {
        Some(id) if step.regions.is_empty() || may_be_there(&findings[id]) => beside,
        _ => {
            let is_candidate = |finding: &Finding| is_meant(finding) && is_unsettled(finding);
            let is_alone = |&id: &usize| {
                let is_rival =
                    |other: &Finding| is_candidate(other) && !other.organs.any(findings[id].organs);
                latest(findings, is_rival).is_none()
            };
            let is_measured =
                |finding: &Finding| finding.organs.any(named) && finding.size.is_some();
            let alone = latest(findings, is_candidate).filter(is_alone);
            alone.or(beside).or_else(|| latest(findings, is_measured))
        }
    }
}

fn latest(findings: &[Finding], is_wanted: impl Fn(&Finding) -> bool) -> Option<usize> {
    (0..findings.len()).rev().take(REMEMBERED).find(|&id| is_wanted(&findings[id]))
}

/// Whether it is a lesion that nothing has called benign.
fn is_unsettled(finding: &Finding) -> bool {
    is_lesion(finding) && !finding.traits.any(Traits::BENIGN)
}

fn is_lesion(finding: &Finding) -> bool {
    finding.traits.any(Traits::LESION | Traits::FOCAL)
}
