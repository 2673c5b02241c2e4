//! Finds how far back in its sentence an explanation reaches.

use super::{Linker, MOST_LINKS, Subject};
use crate::vocabulary::{Role, Traits};

impl Linker<'_> {
    /// The earlier findings of its sentence that a statement's explanation also covers: the mass in
    /// "a mass with a thick wall, likely an abscess", the nodules in "nodules and cavities due to TB".
    pub(super) fn explained_together(&self, subject: &Subject) -> Vec<usize> {
        let mut later = subject.statement;
        let covers = |&&id: &&usize| {
            let finding = &self.found.findings[id];
            let earlier = &self.statements[self.last_statement(finding)];
            let joint = &self.units[later.units.start];
            // "A nodule lies in the scar and was thought to be a sequela."
            let returns = self.units[later.units.clone()]
                .windows(2)
                .any(|pair| pair[0].is(Role::And) && pair[1].is(Role::Verb | Role::Link));
            let is_detail = joint.is(Role::With)
                || returns && joint.is(Role::And | Role::Locative | Role::Beside | Role::Source)
                || finding.is_detail && joint.is(Role::And | Role::Comma);
            let is_listed = joint.is(Role::And | Role::Comma)
                && earlier.size.is_none()
                && !earlier.traits.any(Traits::MASS)
                && earlier.head.as_ref().is_some_and(|head| {
                    head.end == later.units.start || !earlier.traits.any(Traits::LESION)
                });
            let is_covered = (is_detail || is_listed)
                && !earlier.explained
                && self.shares_organ(finding, subject);
            later = earlier;
            is_covered
        };
        match subject.statement.explained && subject.statement.traits.any(Traits::DIAGNOSIS) {
            true => self
                .context
                .named
                .iter()
                .rev()
                .take(MOST_LINKS)
                .take_while(covers)
                .copied()
                .collect(),
            false => Vec::new(),
        }
    }
}
