//! Applies a condition's rules to a report, and lets its last word on each finding win.

use radsift_text::{Document, Organs, Section, Statement, Traits};

use crate::rule::CompiledRule;
use crate::{Effect, Label};

/// What one condition's rules make of one report.
#[derive(Debug)]
pub struct Reading {
    /// The sentences that may bear on the condition, as indices into the document's, in text order.
    pub candidates: Vec<usize>,
    /// One for each of the document's statements.
    pub(crate) stances: Vec<Stance>,
}

/// What the rules make of one statement.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stance {
    /// Whether it is about the condition's organs.
    pub relevant: bool,
    /// The index and effect of the first rule that matches.
    pub rule: Option<(usize, Effect)>,
    /// The statement that withdraws its reason to flag.
    pub overruled_by: Option<usize>,
}

impl Stance {
    pub fn effect(self) -> Effect {
        self.rule.map_or(Effect::Ignore, |(_, effect)| effect)
    }

    pub fn flags(self) -> bool {
        matches!(self.effect(), Effect::Flag | Effect::Open) && self.overruled_by.is_none()
    }

    fn speaks_against(self) -> bool {
        matches!(self.effect(), Effect::Clear | Effect::Against | Effect::Absent)
    }
}

impl Reading {
    pub(crate) fn new(document: &Document, organs: Organs, rules: &[CompiledRule]) -> Self {
        let mut reading = Self {
            candidates: Vec::new(),
            stances: vec![Stance::default(); document.statements.len()],
        };
        for &index in &document.reading_order {
            let statement = &document.statements[index];
            let could_be_anywhere = (statement.organs | statement.beside).is_empty();
            if !(organs.is_empty() || could_be_anywhere || statement.organs.any(organs)) {
                continue;
            }
            let rule = CompiledRule::first_match(rules, document, statement);
            let rule = rule.map(|rule| (rule, rules[rule].rule.effect));
            let mut stance = Stance { rule, ..Stance::default() };
            stance.relevant =
                rules.is_empty() || stance.effect() != Effect::Ignore || may_bear(statement);
            reading.stances[index] = stance;
            if let Some((rule, _)) = rule {
                reading.weigh_against_earlier(document, index, &rules[rule]);
            }
        }
        reading.withdraw_guesses(document);
        reading.withdraw_needless_advice(document);

        let is_candidate = |&index: &usize| {
            let sentence = &document.sentences[index];
            let relevant =
                reading.stances[sentence.statements.clone()].iter().any(|stance| stance.relevant);
            relevant || sentence.section.reports() && document.organs_named(sentence).any(organs)
        };
        reading.candidates = (0..document.sentences.len()).filter(is_candidate).collect();
        reading
    }

    /// What the rules alone make of a sentence: a reason to flag, an important negative, or neither.
    pub fn label(&self, document: &Document, sentence: usize) -> Option<Label> {
        let stances = &self.stances[document.sentences[sentence].statements.clone()];
        if stances.iter().any(|stance| stance.flags()) {
            Some(Label::Positive)
        } else {
            stances.iter().any(|stance| stance.speaks_against()).then_some(Label::Negative)
        }
    }

    fn weigh_against_earlier(&mut self, document: &Document, index: usize, rule: &CompiledRule) {
        let statement = &document.statements[index];
        match rule.rule.effect {
            Effect::Flag => {
                statement.refers_to.iter().for_each(|&at| self.stances[at].overruled_by = None)
            }
            Effect::Open => {
                self.stances[index].overruled_by = self.standing_explanation(document, statement)
            }
            Effect::Clear | Effect::Against | Effect::Absent => {
                for &at in &statement.refers_to {
                    let (earlier, stance) = (&document.statements[at], &mut self.stances[at]);
                    let outranks = section(document, statement).authority()
                        > section(document, earlier).authority();
                    let has_a_say =
                        rule.rule.effect == Effect::Clear || statement.traits.any(Traits::ADDENDUM);
                    let withdrawn = match stance.effect() {
                        Effect::Open if rule.rule.effect == Effect::Clear => true,
                        Effect::Open | Effect::Flag => {
                            has_a_say && outranks && contradicts(statement, earlier)
                        }
                        _ => false,
                    };
                    if withdrawn && rule.withdraws(document, earlier) {
                        stance.overruled_by = Some(index);
                    }
                }
            }
            Effect::Ignore => {}
        }
    }

    /// What already explains a finding that a statement only mentions again. A conclusion that lists
    /// the finding and its supposed explanation as two things has not explained it.
    fn standing_explanation(&self, document: &Document, statement: &Statement) -> Option<usize> {
        // Another study's "a mass" repeats an earlier lesion, but not an earlier cyst.
        let restudied =
            statement.traits.any(Traits::RESTUDIED) && statement.earlier.any(Traits::LESION);
        let repeats = restudied
            || statement.traits.any(Traits::POINTS_BACK | Traits::IMPRESSION | Traits::ADDENDUM);
        if !repeats || statement.refers_to.iter().any(|&at| self.stances[at].flags()) {
            return None;
        }
        let in_findings =
            |by: &usize| section(document, &document.statements[*by]) == Section::Findings;
        statement.refers_to.iter().find_map(|&at| match self.stances[at] {
            stance if stance.effect() == Effect::Clear => Some(at),
            stance => stance.overruled_by.filter(in_findings),
        })
    }

    /// An organ that the report calls free of lesions holds none that were only guessed to lie there.
    fn withdraw_guesses(&mut self, document: &Document) {
        let guessed = |index: usize| document.statements[index].traits.any(Traits::ORGAN_GUESSED);
        let absent = (0..self.stances.len())
            .find(|&index| self.stances[index].effect() == Effect::Absent && !guessed(index));
        for (index, stance) in self.stances.iter_mut().enumerate() {
            if stance.flags() && guessed(index) {
                stance.overruled_by = absent;
            }
        }
    }

    /// Advice lapses with the findings that it was for, once an addendum has withdrawn them all.
    fn withdraw_needless_advice(&mut self, document: &Document) {
        for (index, statement) in document.statements.iter().enumerate() {
            if self.stances[index].flags()
                && !statement.affirms_finding()
                && !statement.traits.any(Traits::ADDENDUM)
            {
                let mut subjects = statement.refers_to.iter().map(|&at| self.stances[at]);
                let by_addendum =
                    |by: &usize| document.statements[*by].traits.any(Traits::ADDENDUM);
                if !subjects.clone().any(Stance::flags) {
                    self.stances[index].overruled_by =
                        subjects.find_map(|stance| stance.overruled_by.filter(by_addendum));
                }
            }
        }
    }
}

/// Whether a statement that the rules make nothing of is still for the model to judge. A remark that
/// is about no organ and no finding is unlike any that it has learnt from.
fn may_bear(statement: &Statement) -> bool {
    let describes = statement.affirms_finding() || !statement.refers_to.is_empty();
    !statement.traits.any(Traits::UNPLACED)
        && (describes || !statement.traits.any(Traits::ORGAN_INFERRED))
}

fn section(document: &Document, statement: &Statement) -> Section {
    document.sentences[statement.sentence].section
}

/// Whether a later statement takes back a reason to flag. To deny something else, as "no metastases"
/// does beside a primary cancer, or to add a cyst, takes nothing back.
fn contradicts(later: &Statement, earlier: &Statement) -> bool {
    let denies_just_that =
        later.denied != Traits::NONE && later.denied - earlier.traits == Traits::NONE;
    let explains_it = later.traits.any(Traits::DIAGNOSIS)
        && later
            .traits
            .any(Traits::LESION | Traits::POINTS_BACK | Traits::SUMS_UP | Traits::EXPLAINS);
    let retracts =
        later.traits.any(Traits::ADDENDUM) && later.denied.any(Traits::LESION | Traits::FOLLOW_UP);
    denies_just_that || explains_it || retracts
}
