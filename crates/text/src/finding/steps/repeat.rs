//! Decides whether a step is an earlier one again, and makes one of the two.

use super::Asked;
use crate::finding::Finding;
use crate::statement::Step;
use crate::vocabulary::Traits;

/// Whether a step is an earlier one again, or an addendum's correction of it.
pub(super) fn repeats(later: &Asked, earlier: &Asked, findings: &[Finding]) -> bool {
    let (step, known) = (&later.step, &earlier.step);
    if later.by[0] == earlier.by[0] {
        // One statement may well ask for two steps that agree, so only a copy repeats.
        return is_alike(step, known) && (step.organs.is_empty() || step.organs == known.organs);
    }
    let concludes = later.said.any(Traits::IMPRESSION) && !earlier.said.any(Traits::IMPRESSION);
    concludes && restates(step, known, findings)
        || agrees(step, known, later.said.any(Traits::ADDENDUM), findings)
}

fn is_alike(step: &Step, earlier: &Step) -> bool {
    step.actions == earlier.actions && step.days == earlier.days
}

/// Whether a conclusion gives a step of the findings again, as it was, in brief or spelt out.
fn restates(step: &Step, earlier: &Step, findings: &[Finding]) -> bool {
    let is_summary = step.is_generic() && step.days.is_none() && earlier.days.is_some();
    let spells_out =
        earlier.is_generic() && earlier.days.is_none_or(|days| step.days == Some(days));
    (is_alike(step, earlier) || is_summary) && step.organs.is_empty()
        || spells_out && is_for_same_organ(step, earlier, findings)
}

/// Whether nothing tells two steps apart. One that `corrects` the other may change its time.
fn agrees(step: &Step, earlier: &Step, corrects: bool, findings: &[Finding]) -> bool {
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
pub(super) fn merged(later: Step, earlier: &Step) -> Step {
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
