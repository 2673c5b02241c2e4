//! Settles the report's steps: whose each is, which repeat another, and which an addendum takes back.

use super::{Finding, Mention};
use crate::statement::{Statement, Step};
use crate::token::Lexicon;
use crate::vocabulary::{Organs, Region, Traits};

/// How many earlier steps one is compared with, which keeps a huge text linear.
const REMEMBERED: usize = 64;

/// A step, with the mentions that ask for it.
struct Asked {
    step: Step,
    by: Vec<usize>,
    stands: bool,
}

/// The steps that stand, each once. The mentions that give them get the `step` trait.
pub(super) fn settle(
    findings: &[Finding],
    mentions: &mut [Mention],
    statements: &[Statement],
    lexicon: &Lexicon,
) -> Vec<Step> {
    let mut all: Vec<Asked> = Vec::new();
    let mut first = 0;
    for own in mentions.chunk_by(|a, b| a.statement == b.statement) {
        let (statement, by) = (&statements[own[0].statement], first..first + own.len());
        first = by.end;
        let is_lesion = |id: &usize| findings[*id].traits.any(Traits::LESION | Traits::FOCAL);
        let about = || own.iter().filter_map(|mention| mention.finding);
        let owner = about().find(is_lesion).or(about().next());
        // Advice under a list is not for its last item, if only another organ has a lesion.
        let is_concluded =
            |other: &Finding| is_unsettled(other) && other.traits.any(Traits::IMPRESSION);
        let is_afterword = own[0].traits.any(Traits::CONJECTURED)
            && latest(findings, is_concluded).is_some()
            && latest(findings, |other| is_unsettled(other) && other.organs.any(own[0].organs))
                .is_none();
        let is_labelled = owner.is_none() && !own[0].traits.any(Traits::ORGAN_INFERRED);
        let label = if is_labelled { own[0].organs } else { Organs::NONE };
        let in_addendum = statement.traits.any(Traits::ADDENDUM);
        let recent = all.len().saturating_sub(REMEMBERED);

        if in_addendum
            && (statement.denied.any(Traits::FOLLOW_UP)
                || (statement.traits | statement.denied).any(Traits::RETRACTED))
        {
            let is_meant = |step: &Step| {
                // In "the nodule is calcified and benign", the last word may stand as a finding of its own.
                let is_remark_on = |own: usize, id: usize| {
                    !is_lesion(&own)
                        && findings[id].traits.any(Traits::ADDENDUM)
                        && findings[id].organs == findings[own].organs
                };
                owner.is_none()
                    || step
                        .finding
                        .is_none_or(|id| about().any(|own| own == id || is_remark_on(own, id)))
            };
            all[recent..]
                .iter_mut()
                .filter(|asked| is_meant(&asked.step))
                .for_each(|asked| asked.stands = false);
        }
        for step in &statement.steps {
            // Advice that names another organ is not for the finding that happens to stand beside it.
            let fits = |id: &usize| {
                step.organs.is_empty()
                    || lexicon.with_parts(findings[*id].organs).any(lexicon.with_parts(step.organs))
            };
            let beside = owner.filter(|id| !is_afterword && fits(id));
            let finding =
                named_finding(step, step.organs.or_else(|| label), beside, findings, lexicon);
            let mut step = Step { finding, ..step.clone() };
            if step.is_regular
                && step.month.is_none()
                && !step.finding.is_some_and(|id| is_watched(findings[id].traits))
            {
                continue;
            }
            let organs = step
                .organs
                .or_else(|| step.finding.map(|id| findings[id].organs).unwrap_or_default());
            if step.regions.is_empty() {
                let of_organs = lexicon.organs(organs).filter_map(|(_, organ)| organ.region);
                Region::add_to(&mut step.regions, of_organs);
            }

            let is_again = |asked: &&mut Asked| {
                let is_alike = asked.step.actions == step.actions && asked.step.days == step.days;
                let is_summary =
                    step.is_generic() && step.days.is_none() && asked.step.days.is_some();
                let spells_out = asked.step.is_generic()
                    && asked.step.days.is_none_or(|days| step.days == Some(days));
                let earlier = &statements[mentions[asked.by[0]].statement];
                let restates = statement.traits.any(Traits::IMPRESSION)
                    && !earlier.traits.any(Traits::IMPRESSION);
                match by.contains(&asked.by[0]) {
                    true => {
                        is_alike && (step.organs.is_empty() || step.organs == asked.step.organs)
                    }
                    false => {
                        (is_alike || is_summary) && restates && step.organs.is_empty()
                            || spells_out
                                && restates
                                && is_for_same_organ(&step, &asked.step, findings)
                            || repeats(&step, &asked.step, in_addendum, findings)
                    }
                }
            };
            match all[recent..].iter_mut().filter(|asked| asked.stands).find(is_again) {
                Some(asked) => {
                    asked.by.extend(by.clone());
                    asked.step = merged(step, &asked.step);
                }
                None => all.push(Asked { step, by: by.clone().collect(), stands: true }),
            }
        }
    }
    all.retain(|asked| {
        asked.stands && asked.step.finding.is_none_or(|id| findings[id].withdrawn_by.is_none())
    });
    all.iter().flat_map(|asked| &asked.by).for_each(|&at| mentions[at].traits |= Traits::STEP);
    all.into_iter().map(|asked| asked.step).collect()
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
    finding.traits.any(Traits::LESION | Traits::FOCAL) && !finding.traits.any(Traits::BENIGN)
}

/// Whether regular imaging is for this finding, and not screening that goes on anyway.
fn is_watched(traits: Traits) -> bool {
    traits.any(Traits::LESION | Traits::FOCAL | Traits::SIZED) && !traits.any(Traits::BENIGN)
}

/// Whether a step is an earlier one again, or an addendum's correction of it.
fn repeats(step: &Step, earlier: &Step, corrects: bool, findings: &[Finding]) -> bool {
    let same_region = step.regions.is_empty()
        || earlier.regions.is_empty()
        || step.regions.iter().any(|region| earlier.regions.contains(region));
    let same_time = corrects || step.days.zip(earlier.days).is_none_or(|(a, b)| a == b);
    let is_spelt_out = (step.is_generic() || earlier.is_generic())
        && (step.finding == earlier.finding && step.finding.is_some());
    is_for_same_organ(step, earlier, findings)
        && same_region
        && same_time
        && (!step.actions.is_disjoint(earlier.actions) || is_spelt_out)
}

fn is_for_same_organ(step: &Step, other: &Step, findings: &[Finding]) -> bool {
    step.finding
        .zip(other.finding)
        .is_none_or(|(a, b)| a == b || findings[a].organs.any(findings[b].organs))
}

/// The later wording of a step, with what only the earlier one told.
fn merged(later: Step, earlier: &Step) -> Step {
    let (named, timed) = (
        if later.is_generic() { earlier } else { &later },
        if later.days.is_some() { &later } else { earlier },
    );
    Step {
        actions: named.actions,
        from_days: timed.from_days,
        days: timed.days,
        month: later.month.or(earlier.month),
        urgent: later.urgent || earlier.urgent,
        finding: later.finding.or(earlier.finding),
        regions: if later.regions.is_empty() {
            earlier.regions.clone()
        } else {
            later.regions.clone()
        },
        ..later
    }
}
