//! Reads the radiologist's own advice: what to do next, and in how long.

use enumset::EnumSet;

use crate::measure::Measure;
use crate::{Advice, Assertion, Lexicon, Role, Span, Traits, Unit};

/// What a clause says about a next step.
pub(crate) enum Step {
    Advised(Span, Advice),
    /// "No follow-up is needed."
    Waived,
}

/// The advice in a sentence, with the index of the first unit that gives it.
pub(crate) fn read(units: &[Unit], lexicon: &Lexicon) -> Option<(usize, Step)> {
    let modality = |unit: &Unit| lexicon.entry(unit.concept?).concept.modality;
    let is_action =
        |unit: &Unit| unit.is(Role::Imaging | Role::Procedure) || modality(unit).is_some();
    let first_action = units.iter().position(is_action)?;
    let interval = units.windows(2).enumerate().find_map(|(at, pair)| match pair[1].measure {
        Some(Measure::Time { from_days, to_days })
            if !units.get(at + 2).is_some_and(|next| next.is(Role::Earlier)) =>
        {
            Some((at + 1, from_days, to_days))
        }
        _ => None,
    });
    let advises = |(at, unit): (usize, &Unit)| {
        unit.is(Role::Advised)
            || unit.is(Role::Advises) && units[at + 1..].iter().take(6).any(is_action)
    };
    let verb = units.iter().enumerate().position(advises);
    // "Repeat CT in 3 months." has no verb; "A CT after 3 months showed" is no advice.
    let terse = || {
        interval.filter(|&(at, ..)| {
            (at > first_action && units[at - 1].is(Role::Preposition)
                || units[first_action].is(Role::Imaging))
                && !units[first_action..]
                    .iter()
                    .any(|unit| unit.is(Role::Verb | Role::Reporting | Role::Earlier))
        })
    };
    let anchor = verb.or_else(|| terse().map(|(at, ..)| at))?;

    // The advice stays within its clause, and "recommend" looks only forwards.
    let opens = |unit: &Unit| unit.is(Role::Clause);
    let clause_start = units[..anchor].iter().rposition(opens).map_or(0, |at| at + 1);
    let looks_forward =
        units[anchor].is(Role::Advises) || !units[clause_start..anchor].iter().any(is_action);
    let start = if looks_forward { anchor } else { clause_start };
    let end = anchor + units[anchor..].iter().skip(1).take_while(|unit| !opens(unit)).count() + 1;
    let actions = || (start..end).filter(|&at| is_action(&units[at]));
    let wanted = || actions().filter(|&at| !units[at].is_negated());
    actions().next()?;
    let Some(first) = wanted().next().filter(|_| !units[anchor].is_negated()) else {
        return Some((anchor, Step::Waived));
    };

    let mut advice = Advice::default();
    let (first, mut last) =
        (first.min(anchor), wanted().next_back().map_or(anchor, |last| last.max(anchor)));
    for unit in wanted().map(|at| &units[at]) {
        advice.imaging |= !unit.is(Role::Procedure);
        advice
            .modalities
            .extend(modality(unit).filter(|modality| !advice.modalities.contains(modality)));
    }
    let times = (start..end).filter(|&at| at + 2 >= first).find_map(|at| match units[at].measure {
        Some(Measure::Time { from_days, to_days }) => Some((at, from_days, to_days)),
        _ => None,
    });
    let mut first = first;
    if let Some((at, from_days, to_days)) = times {
        (advice.from_days, advice.to_days) = (Some(from_days), Some(to_days));
        (first, last) = (first.min(at), last.max(at));
    }
    Some((first, Step::Advised(units[first].span.to(units[last].span), advice)))
}

/// Gives the `follow_up` trait to the unit that starts a sentence's advice, negated if it is waived.
pub(crate) fn mark(units: &mut [Unit], lexicon: &Lexicon) {
    if let Some((at, step)) = read(units, lexicon) {
        units[at].traits |= Traits::FOLLOW_UP;
        units[at].assertions = match step {
            Step::Advised(..) => EnumSet::empty(),
            Step::Waived => Assertion::Negated.into(),
        };
    }
}
