//! What a report is about at one point: its section, its organ and the findings that it named last.

use super::anaphor::Anaphor;
use crate::layout::Sentence;
use crate::layout::template::{is_entry, is_field};
use crate::statement::Statement;
use crate::token::{Gap, Lexicon, Unit};
use crate::vocabulary::{Organs, Section, Traits};

/// What the sentences so far are about.
#[derive(Default)]
pub(super) struct Context {
    section: Option<Section>,
    /// The template label in force.
    pub label: Organs,
    /// The last organ spoken of that can hold a lesion.
    pub topic: Organs,
    /// Whether a lesion would be only guessed to lie there.
    pub topic_is_weak: bool,
    /// Counts the changes of section and of topic.
    pub passage: usize,
    /// The findings that a pronoun can stand for, in the order named.
    pub focus: Vec<usize>,
    /// Whether the last statement was about no finding.
    was_idle: bool,
    /// Whether a new item of a list has begun since those were named.
    pub focus_is_left: bool,
    /// The findings that the sentence being read has named so far.
    pub named: Vec<usize>,
    /// The finding whose template entry is being read.
    pub entry: Option<usize>,
    /// Whether no statement of this section has named a finding yet.
    pub opens_section: bool,
}

impl Context {
    /// Moves on to a sentence.
    pub fn enter(&mut self, sentence: &Sentence, units: &[Unit], lexicon: &Lexicon) {
        if self.section != Some(sentence.section) {
            let passage = self.passage + 1;
            *self = Self {
                section: Some(sentence.section),
                passage,
                opens_section: true,
                ..Self::default()
            };
        }
        if let Some(label) = &sentence.label {
            let of_region = |unit| lexicon.region_organs(unit) & lexicon.mains() & lexicon.hosts();
            self.label = units[label.clone()]
                .iter()
                .map(|unit| unit.organs.or_else(|| of_region(unit)))
                .collect();
            self.topic = Organs::NONE;
        } else if sentence.gap == Gap::Paragraph {
            self.label = Organs::NONE;
        }
        // A field that is named for an organ or another finding has left the entry.
        let words = &units[sentence.units.clone()];
        let is_feature = || is_field(words) && sentence.label.is_none() && !words[0].is_finding();
        self.entry = self.entry.filter(|_| is_feature() && sentence.gap == Gap::Line);
        self.focus_is_left |= sentence.item && sentence.section != Section::Findings
            || sentence.gap == Gap::Paragraph && sentence.section == Section::Impression
            || sentence.header.is_some();
    }

    /// Ends a sentence, whose findings become the focus.
    pub fn leave(&mut self, sentence: &Sentence, units: &[Unit]) {
        if is_entry(&units[sentence.units.clone()]) {
            self.entry = self.named.first().copied();
        }
        if !self.named.is_empty() {
            self.focus = std::mem::take(&mut self.named);
            self.focus_is_left = false;
        }
    }

    /// The organs among which a statement that names none looks for its finding.
    pub fn surroundings(
        &self,
        statement: &Statement,
        sentence: &Sentence,
        anaphor: Anaphor,
    ) -> Organs {
        match sentence.section {
            _ if anaphor == Anaphor::Last && !self.named.is_empty() => Organs::NONE,
            // "In this context" goes on with its item of the conclusion.
            Section::Impression
                if anaphor == Anaphor::Definite
                    && sentence.gap < Gap::Line
                    && !sentence.item
                    && !statement.traits.any(Traits::LESION) =>
            {
                self.topic
            }
            Section::Findings if statement.affirms_finding() && anaphor != Anaphor::Definite => {
                self.topic
            }
            _ => Organs::NONE,
        }
    }

    /// Notes that a statement is about the finding `id`.
    pub fn name(&mut self, id: usize, statement: &Statement) {
        if !self.named.contains(&id) && (statement.head.is_some() || !self.focus.contains(&id)) {
            self.named.push(id);
        }
        (self.opens_section, self.was_idle) = (false, false);
    }

    /// Notes that a statement is about no finding.
    pub fn pass_over(&mut self, statement: &Statement, anaphor: Anaphor) {
        // One sentence that tells nothing, as "The margins are smooth", leaves the focus where it is.
        let is_idle = statement.head.is_none()
            && (statement.organs - self.topic).is_empty()
            && statement.size.is_none();
        if anaphor != Anaphor::Last
            && anaphor != Anaphor::All
            && self.named.is_empty()
            && (!is_idle || self.was_idle)
        {
            self.focus.clear();
        }
        self.was_idle = true;
    }

    /// Makes the organs of a statement the topic, if any of them is among the `hosts`.
    pub fn follow_topic(
        &mut self,
        statement: &Statement,
        organs: Organs,
        traits: Traits,
        hosts: Organs,
    ) {
        let named = !statement.organs.is_empty();
        if organs.any(hosts) && (named || statement.affirms_finding()) {
            let called_empty = !statement.affirms_finding() && statement.denied.any(Traits::LESION);
            self.passage += usize::from(!organs.any(self.topic));
            self.topic = organs & hosts;
            self.topic_is_weak = called_empty || traits.any(Traits::ORGAN_GUESSED);
            if named && !organs.any(self.label) {
                self.label = Organs::NONE;
            }
        }
    }
}
