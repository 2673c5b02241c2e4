//! Decides how much of a condition's organ a text covers, so that silence is never an all-clear.

use radsift_text::{Document, Role, Traits, Unit};

use crate::{Coverage, Featuriser};

impl Featuriser {
    /// How much of the condition's organs the document covers.
    pub fn coverage(&self, document: &Document) -> Coverage {
        if !document.english {
            return Coverage::NotEnglish;
        }
        let body = || {
            document
                .sentences
                .iter()
                .filter(|sentence| sentence.section.reports())
                .flat_map(|sentence| document.units_of(sentence))
        };
        // A title or a request alone is no report.
        if !body().any(|unit| {
            unit.is_finding()
                || unit.is_site()
                || unit.traits.any(Traits::NORMAL)
                || unit.is_negated()
        }) {
            return Coverage::Absent;
        }
        if self.organs.is_empty() {
            return Coverage::Full;
        }
        // The pleura or the orbit may bear on a condition, but to name them covers no lung or sinus.
        let hosts = self.organs & document.lexicon.hosts();
        let organs = if hosts.is_empty() { self.organs } else { hosts };
        let names_organ = |unit: &&Unit| unit.organs.any(organs);
        let is_edge = |unit: &Unit| {
            let regions = unit.concept.map(|id| &document.lexicon.entry(id).concept.regions);
            unit.is(Role::Edge)
                && (names_organ(&unit)
                    || regions.is_some_and(|regions| {
                        regions.iter().any(|region| self.regions.contains(region))
                    }))
        };
        let named = body().any(|unit| names_organ(&unit));
        if self.regions.iter().any(|region| document.study.regions.contains(region))
            || named && self.regions.is_empty()
        {
            Coverage::Full
        } else if named || body().any(is_edge) {
            Coverage::Partial
        } else {
            Coverage::Absent
        }
    }
}
