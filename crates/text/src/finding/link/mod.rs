//! Finds the earlier findings that a statement is about.

mod companions;
mod fit;
mod named;
mod unnamed;

use super::Findings;
use super::anaphor::Anaphor;
use super::context::Context;
use crate::layout::Sentence;
use crate::statement::Statement;
use crate::token::{Lexicon, Unit};
use crate::vocabulary::{Organs, Role, Traits};

/// The most findings that one statement can be about.
const MOST_LINKS: usize = 24;

/// A statement, with what its wording and its surroundings tell of it.
pub(super) struct Subject<'a> {
    pub statement: &'a Statement,
    pub anaphor: Anaphor,
    /// Its organs, from its sentence or its label.
    pub organs: Organs,
    /// The organs of the region that it names, if it does.
    pub region: Organs,
}

/// What a statement is about.
#[derive(Default)]
pub(super) struct Link {
    /// The findings that it takes up; none if it starts a new one.
    pub findings: Vec<usize>,
    /// The other findings of its sentence that its explanation covers.
    pub companions: Vec<usize>,
    /// How firm the link is.
    pub traits: Traits,
    /// For a further row of a list, what the list is of.
    pub inherited: Traits,
}

impl Link {
    fn to(findings: Vec<usize>, traits: Traits) -> Self {
        Self { findings, traits, ..Self::default() }
    }

    fn or_else(self, other: impl FnOnce() -> Self) -> Self {
        if self.findings.is_empty() && self.inherited.is_empty() { other() } else { self }
    }
}

pub(super) struct Linker<'a> {
    pub found: &'a Findings,
    pub context: &'a Context,
    pub statements: &'a [Statement],
    pub sentences: &'a [Sentence],
    pub units: &'a [Unit],
    pub lexicon: &'a Lexicon,
}

impl Linker<'_> {
    pub fn link(&self, subject: &Subject) -> Link {
        let statement = subject.statement;
        let entry = self
            .context
            .entry
            .filter(|_| statement.units.start == self.sentences[statement.sentence].units.start);
        let is_incidental =
            || self.units[statement.units.clone()].iter().any(|unit| unit.is(Role::Incidental));
        let mut link = match subject.anaphor {
            _ if entry.is_some() => {
                Link::to(Vec::from_iter(entry), Traits::PINPOINTED | Traits::POINTS_BACK)
            }
            // A conclusion's "incidental nodule" is new to the conclusion, and not to the report.
            Anaphor::Novel
                if statement.traits.any(Traits::IMPRESSION)
                    && (statement.traits.any(Traits::LESION) || is_incidental()) =>
            {
                let mut link = self.repeated(subject);
                link.findings.retain(|&id| !self.found.findings[id].traits.any(Traits::IMPRESSION));
                link
            }
            Anaphor::Novel => Link::default(),
            _ if statement.traits.any(Traits::RETRACTED)
                && statement.head.is_none()
                && statement.traits.any(Traits::ADDENDUM) =>
            {
                Link::to(self.fitting(subject).collect(), Traits::PINPOINTED)
            }
            // A study's own category speaks for all that it found in the organ.
            Anaphor::All
                if statement.noun(self.units).is_some_and(|noun| noun.is(Role::Category)) =>
            {
                Link::to(self.fitting(subject).collect(), Traits::PINPOINTED)
            }
            Anaphor::Last | Anaphor::All => self.remark(subject).or_else(|| self.summary(subject)),
            Anaphor::Definite => self
                .definite(subject)
                .or_else(|| self.repeated(subject))
                .or_else(|| self.relocated(subject)),
            _ if statement.head.is_none() => self.row(subject).or_else(|| self.denial(subject)),
            _ => self.repeated(subject),
        };
        link.findings.extend(
            self.graded_entry(subject)
                .filter(|entry| !link.findings.is_empty() && !link.findings.contains(entry)),
        );
        link.findings.truncate(MOST_LINKS);
        link.companions = self.explained_together(subject);
        link.companions.retain(|companion| !link.findings.contains(companion));
        link
    }
}
