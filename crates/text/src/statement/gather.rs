//! Gathers what a statement affirms and denies from its words and its place in the report.

use super::renaming::renaming;
use super::{Statement, size};
use crate::layout::Sentence;
use crate::token::measure::Measure;
use crate::token::{TokenKind, Unit};
use crate::vocabulary::{Assertion, Place, Role, Section, Traits};

impl Statement {
    pub(super) fn gather(&mut self, sentence: &Sentence, units: &[Unit]) {
        self.take_in_words(sentence, units);
        let (size, change) = size::read(self, sentence, units);
        self.size = size;
        self.traits =
            (self.traits - Traits::SIZED) | change | size.map_or(Traits::NONE, |_| Traits::SIZED);
        if self.measures_something_focal(&units[self.units.clone()]) {
            self.traits |= Traits::FOCAL;
        }
        self.take_in_explanation(sentence, units);
        if !self.places.is_empty() {
            self.traits |= Traits::SIDED;
        }
        self.traits |= match sentence.section {
            Section::Impression => Traits::IMPRESSION,
            Section::Addendum => Traits::ADDENDUM,
            _ if sentence.opening => Traits::OPENING,
            _ => Traits::NONE,
        };
    }

    fn take_in_words(&mut self, sentence: &Sentence, units: &[Unit]) {
        let words = &units[self.units.clone()];
        let correlates =
            sentence.has(Role::Correlates) && words.iter().any(|unit| unit.is(Role::Correlates));
        for at in self.units.clone() {
            let unit = &units[at];
            if unit.is_negated() {
                self.denied |= unit.traits;
            } else if !unit.is_affirmed() {
                self.aside |= unit.traits;
            } else {
                self.traits |= unit.traits;
                if unit.is(Role::Shape) {
                    self.traits |= Traits::SHAPED;
                }
                if unit.is_finding() && unit.assertions.contains(Assertion::Uncertain) {
                    self.traits |= Traits::UNCERTAIN;
                }
            }
            if unit.is(Role::Advises | Role::Advised) && !correlates || unit.sense.action.is_some()
            {
                self.traits |= Traits::NEXT_STEP;
            }
            if !unit.nearby {
                self.places |= unit.sense.places;
            }
            // "In 6 months" is a wait, and no time that has passed.
            let is_wait = || at > 0 && units[at - 1].is(Role::Locative);
            if let Some(Measure::Time { to_days, .. }) = unit.measure.filter(|_| !is_wait()) {
                self.days = self.days.max(Some(to_days));
            }
        }
    }

    /// Something solid and 2 cm across is focal, whatever a translator called it, and so is what
    /// a list of targets measures in a lobe.
    fn measures_something_focal(&self, words: &[Unit]) -> bool {
        let is_row = || {
            let mut lead = words.iter().take_while(|unit| !unit.is_size());
            !self.places.is_disjoint(Place::LEVELS)
                && lead.all(|unit| unit.is_site() || unit.kind != TokenKind::Word)
        };
        self.head.is_none()
            && self.size.is_some()
            && (self.traits.any(Traits::SHAPED) && !self.places.is_empty() || is_row())
    }

    /// Whether it says what something is, or what that comes from, and how firmly.
    fn take_in_explanation(&mut self, sentence: &Sentence, units: &[Unit]) {
        let lead = self.head.as_ref().map_or(&[][..], |head| &units[self.units.start..head.start]);
        if self.explained
            || lead.last().is_some_and(|unit| unit.is(Role::Link) && !unit.is(Role::Verb))
        {
            self.traits |= Traits::EXPLAINS;
        }
        if lead.last().is_some_and(|unit| unit.is(Role::Source)) {
            self.traits |= Traits::BACKGROUND;
        }
        let lesion = self
            .head
            .as_ref()
            .filter(|head| units[head.end - 1].traits.any(Traits::LESION | Traits::FOCAL));
        let pronoun =
            || self.units.clone().take(2).find(|&at| units[at].is(Role::Pronoun | Role::Summary));
        if let Some(subject) = lesion.map(|head| head.end - 1).or_else(pronoun) {
            self.traits |= renaming(&units[subject + 1..self.units.end]);
        }
        let rest = &units[self.head.as_ref().map_or(self.units.end, |head| head.end)
            ..sentence.units.end.min(self.units.end + 2)];
        // "Only one of the lesions is a cyst", "they are cysts except for one".
        let is_of_some = self.explained && lead.iter().take(2).any(|unit| unit.is(Role::Partial))
            || rest.iter().any(|unit| unit.is(Role::Partial) && unit.is(Role::Clause));
        if is_of_some
            || self.traits.any(Traits::UNCERTAIN) && rest.iter().any(|unit| unit.is(Role::Contrast))
        {
            self.traits |= Traits::DOUBTED;
        }
    }
}
