//! Tells a study or procedure that was made from one that is still to be.

use std::ops::Range;

use super::advice::{AdviceClause, NEAREST_ACTION};
use crate::token::Unit;
use crate::vocabulary::Role::*;

impl AdviceClause<'_> {
    /// Whether nothing in its clause says that a named study or procedure was made. Advice has too many
    /// wordings to list, and a report has few other reasons to name a study that is not its own.
    pub(super) fn is_unmade(&self, action: usize, clause: Range<usize>) -> bool {
        let (unit, words) = (&self.units[action], &self.units[clause.clone()]);
        let is_named = unit.sense.modality.is_some() || unit.is(Procedure);
        // "The CT finding", "the site of biopsy".
        let lead = &self.units[clause.start..action];
        let is_known = lead
            .iter()
            .rev()
            .take(3)
            .take_while(|unit| !unit.is_connector())
            .any(|unit| unit.is(Definite))
            || lead.last().is_some_and(|last| last.is(Of) || last.is(Times) && !unit.is(Procedure));
        let is_title = !self.setting.concludes
            && words.iter().all(|unit| {
                unit.is(Comma | And)
                    || unit.is_site()
                    || !self.lexicon.regions(unit).is_empty()
                    || unit.sense.action.is_some()
            });
        let is_own = unit
            .sense
            .modality
            .is_some_and(|kind| self.setting.study.is_none_or(|own| own == kind));
        let is_made =
            |unit: &Unit| unit.is(Past | Earlier | Now | Made | Stock | Unseen) || unit.is_dating();
        let mut rest = self.units[action + 1..clause.end]
            .iter()
            .take(NEAREST_ACTION)
            .take_while(|unit| !unit.is(Comma | Open | Dash));
        let tells = rest.any(|unit| unit.is(Reporting | Summary | Colon | Opens));
        is_named && !is_own && !is_known && !is_title && !tells && !words.iter().any(is_made)
    }

    /// Whether an action names a study that was made, or only guides another: "seen on CT", "previous
    /// MRI", "ultrasound-guided".
    pub(super) fn is_past_study(&self, at: usize) -> bool {
        let mut before = self.units[..at].iter().rev();
        let next = self.units.get(at + 1);
        let mut phrase = before
            .by_ref()
            .take(4)
            .skip_while(|unit| !unit.is_connector() && !unit.is(Earlier | Now | Pronoun | Advises));
        let is_told = match phrase.next() {
            Some(word)
                if word.is(Earlier | Now | Source | Beside)
                    || word.is(Pronoun) && word.is(Definite) =>
            {
                true
            }
            Some(word) if word.is(Locative) && !word.is(Deadline) => {
                let mut governor = self.units[..at]
                    .iter()
                    .rev()
                    .take(NEAREST_ACTION)
                    .take_while(|unit| !unit.is(Comma | Dash | Clause));
                let is_advised = self.units[at + 1..].iter().take(2).any(|unit| unit.is(Advised))
                    && !governor.clone().any(|unit| unit.is(Reporting) || unit.is_finding());
                !is_advised
                    && !governor
                        .any(|unit| unit.is(Imaging | Examining | Advises | Advised | Prospective))
            }
            _ => false,
        };
        let is_result =
            at > 0 && self.units[at - 1].is(Definite) && next.is_some_and(|next| next.is(Summary));
        is_told || is_result || next.is_some_and(|next| next.is(Guidance))
    }
}
