//! Whether an earlier finding can be the one that a statement means.

use enumset::EnumSet;

use super::{Linker, MOST_LINKS, Subject};
use crate::finding::Finding;
use crate::finding::anaphor::Anaphor;
use crate::statement::Statement;
use crate::token::Unit;
use crate::vocabulary::{Organs, Place, Role, Section, Traits};

/// How many earlier findings a statement is compared with, which keeps a huge text linear.
pub(super) const REMEMBERED: usize = 96;
/// What may turn out to be a lesion.
const FOCAL: Traits = Traits::LESION.and(Traits::FOCAL);

impl Linker<'_> {
    /// The latest findings, newest first, of which nothing that the statement says rules out that it is about them.
    pub(super) fn fitting(&self, subject: &Subject) -> impl Iterator<Item = usize> {
        (0..self.found.findings.len())
            .rev()
            .take(REMEMBERED)
            .filter(move |&id| self.fits(&self.found.findings[id], subject))
    }

    pub(super) fn fits(&self, finding: &Finding, subject: &Subject) -> bool {
        let statement = subject.statement;
        let is_several = statement.noun(self.units).is_some_and(|noun| noun.plural);
        let size_fits = statement.size.zip(finding.size).is_none_or(|(said, known)| {
            // A conclusion may round a size, or give the mean diameter.
            (said.mm - known.mm).abs() <= 0.2 * known.mm
                && (said.mm <= known.mm || said.mm - known.mm < 0.5)
                || is_several && said.mm >= known.mm && said.mm <= self.largest_in(finding.organs)
                || known.is_upper_bound() && said.mm <= known.mm
                || said.is_upper_bound() && said.mm >= known.mm
                || statement.traits.any(Traits::ADDENDUM)
        });
        let number_fits =
            statement.number.zip(finding.number).is_none_or(|(said, known)| said == known);
        size_fits && number_fits && self.is_in_place(finding, subject)
    }

    fn largest_in(&self, organs: Organs) -> f32 {
        let there = self
            .found
            .findings
            .iter()
            .rev()
            .take(REMEMBERED)
            .filter(|finding| finding.organs == organs);
        there.filter_map(|finding| finding.size).map(|size| size.mm).fold(0.0, f32::max)
    }

    pub(super) fn is_in_place(&self, finding: &Finding, subject: &Subject) -> bool {
        self.shares_organ(finding, subject)
            && Place::agree(finding.places, subject.statement.places)
    }

    pub(super) fn shares_organ(&self, finding: &Finding, subject: &Subject) -> bool {
        let said = subject.organs.or_else(|| subject.region);
        said.is_empty()
            || finding.organs.is_empty()
            || self.lexicon.with_parts(finding.organs).any(self.lexicon.with_parts(said))
    }

    /// Whether `noun` could be another word for a finding.
    pub(super) fn may_be_called(&self, finding: &Finding, noun: &Unit, subject: &Subject) -> bool {
        let statement = subject.statement;
        let is_pinpointed = shares_place(finding.places, statement.places)
            || statement.size.is_some() && finding.size.is_some();
        if self.names(finding, noun) {
            true
        } else if noun.traits.any(Traits::LESION) {
            // A mass is not the small nodule or the cyst that the findings also had.
            let is_other_kind =
                noun.traits.any(Traits::MASS) && finding.size.is_some_and(|size| size.mm < 10.0);
            let is_singled_out = is_pinpointed || subject.anaphor == Anaphor::Definite;
            let is_described = finding.size.is_some() || finding.traits.any(Traits::SHAPED);
            let is_lesion = finding.traits.any(Traits::LESION)
                || finding.traits.any(Traits::FOCAL)
                    && (is_singled_out || is_described && !noun.traits.any(Traits::MASS))
                || finding.traits.any(Traits::DIAGNOSIS)
                    && (is_pinpointed || is_singled_out && finding.size.is_some());
            is_lesion && !is_other_kind
        } else if noun.traits.any(Traits::DIAGNOSIS) {
            let is_open = !finding.traits.any(Traits::DIAGNOSIS)
                || finding.traits.any(noun.traits - Traits::DIAGNOSIS)
                || is_pinpointed && finding.traits.any(FOCAL)
                || statement.traits.any(Traits::ADDENDUM);
            if subject.anaphor == Anaphor::Definite && self.section(subject) == Section::Findings {
                finding.traits.any(noun.traits - Traits::DIAGNOSIS)
                    || noun.is(Role::Bulky) && finding.traits.any(Traits::LESION)
            } else {
                is_open
            }
        } else {
            let is_vague = statement.head.as_ref().is_some_and(|head| {
                self.units[head.clone()].iter().filter(|unit| unit.is_finding()).count() == 1
            });
            noun.traits.any(Traits::FOCAL)
                && is_vague
                && finding.traits.any(FOCAL)
                && (is_pinpointed || subject.anaphor == Anaphor::Definite)
        }
    }

    /// Keeps, of several findings that fit, those that the statement singles out.
    pub(super) fn narrow(&self, candidates: &mut Vec<usize>, subject: &Subject) {
        let statement = subject.statement;
        let noun = statement.noun(self.units);
        let is_several = noun.is_some_and(|noun| noun.plural);
        if !is_several {
            self.prefer(candidates, |finding| has_its_size(finding, statement));
            self.prefer(candidates, |finding| shares_place(finding.places, statement.places));
        }
        // "Hepatic cyst" repeats the cyst that the findings had, and says nothing of their mass.
        let diagnosis = self.units[statement.units.clone()].iter().rfind(|unit| {
            (unit.traits.any(Traits::DIAGNOSIS) || unit.is(Role::Defining)) && !unit.is_negated()
        });
        match diagnosis {
            Some(diagnosis) => self.prefer(candidates, |finding| self.names(finding, diagnosis)),
            None => self.prefer(candidates, |finding| finding.traits.any(Traits::LESION)),
        }
    }

    pub(super) fn prefer(&self, candidates: &mut Vec<usize>, test: impl Fn(&Finding) -> bool) {
        if candidates.iter().any(|&id| test(&self.found.findings[id])) {
            candidates.retain(|&id| test(&self.found.findings[id]));
        }
    }

    /// Whether a finding has been called by this word.
    pub(super) fn names(&self, finding: &Finding, word: &Unit) -> bool {
        let statements = finding
            .mentions
            .iter()
            .take(MOST_LINKS)
            .map(|&at| &self.statements[self.found.mentions[at].statement]);
        let mut units = statements
            .flat_map(|statement| self.units[statement.units.clone()].iter().take(REMEMBERED));
        units.any(|unit| unit.concept == word.concept && !unit.is_negated())
    }

    pub(super) fn has_verb(&self, statement: &Statement) -> bool {
        let sentence = &self.units[self.sentences[statement.sentence].units.clone()];
        sentence
            .iter()
            .take(REMEMBERED)
            .take_while(|unit| !unit.is(Role::Partial | Role::Relative))
            .any(|unit| unit.is(Role::Verb | Role::Reporting))
    }

    /// Whether the findings all lie in the same organs.
    pub(super) fn have_one_organ(&self, findings: &[usize]) -> bool {
        let organs = |id: usize| self.found.findings[id].organs;
        findings.iter().all(|&id| organs(id) == organs(findings[0]))
    }

    pub(super) fn first_statement(&self, finding: &Finding) -> &Statement {
        &self.statements[self.found.mentions[finding.mentions[0]].statement]
    }

    pub(super) fn last_statement(&self, finding: &Finding) -> usize {
        self.found.mentions[finding.mentions[finding.mentions.len() - 1]].statement
    }

    pub(super) fn section(&self, subject: &Subject) -> Section {
        self.sentences[subject.statement.sentence].section
    }
}

/// Whether it may be a lesion, and nothing has said what it is.
pub(super) fn is_unexplained(finding: &Finding) -> bool {
    finding.traits.any(FOCAL) && !finding.traits.any(Traits::DIAGNOSIS)
}

pub(super) fn has_its_size(finding: &Finding, statement: &Statement) -> bool {
    statement.size.zip(finding.size).is_some_and(|(said, known)| said.mm == known.mm)
}

/// Whether both name the same lobe or segment; a side alone is too little.
pub(super) fn shares_place(first: EnumSet<Place>, second: EnumSet<Place>) -> bool {
    let shared = first & second;
    let is_one_lobe = |places: EnumSet<Place>| {
        (places & Place::LEVELS).len() == 1 && !places.is_superset(Place::SIDES)
    };
    !shared.is_disjoint(Place::SEGMENTS)
        || !shared.is_disjoint(Place::LEVELS) && is_one_lobe(first) && is_one_lobe(second)
}
