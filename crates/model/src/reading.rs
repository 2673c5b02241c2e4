//! Applies a condition's rules to a report, and lets its last word on each finding win.

use radsift_text::{Document, Fact, Organs, Section, Statement, Traits};

use crate::rule::CompiledRule;
use crate::{Effect, Label};

/// What one condition's rules make of one report.
#[derive(Debug)]
pub struct Reading {
    /// The sentences that may bear on the condition, as indices into the document's, in text order.
    pub candidates: Vec<usize>,
    /// One for each of the document's statements.
    pub(crate) stances: Vec<Stance>,
    /// Whatever the report mentions without denying it, the history included.
    pub(crate) mentioned: Traits,
    /// For each rule, the last sentence in which it decided a statement.
    pub(crate) last_fired: Vec<Option<usize>>,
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
}

impl Reading {
    pub(crate) fn new(document: &Document, organs: Organs, rules: &[CompiledRule]) -> Self {
        let all_of = |statements: &[Statement], pick: fn(&Statement) -> Traits| {
            statements.iter().fold(Traits::NONE, |all, statement| all | pick(statement))
        };
        let told = document.sentences.iter().filter(|sentence| {
            !matches!(
                sentence.section,
                Section::Code | Section::Signature | Section::Boilerplate | Section::Family
            )
        });
        let mentioned = told.fold(Traits::NONE, |all, sentence| {
            all | all_of(&document.statements[sentence.statements.clone()], |statement| {
                statement.traits | statement.aside
            })
        });
        let mut reading = Self {
            candidates: Vec::new(),
            stances: vec![Stance::default(); document.statements.len()],
            mentioned,
            last_fired: vec![None; rules.len()],
        };

        let mut of_sentence = Traits::NONE;
        for &index in &document.reading_order {
            let statement = &document.statements[index];
            let siblings = &document.sentences[statement.sentence].statements;
            if index == siblings.start {
                of_sentence =
                    all_of(&document.statements[siblings.clone()], |statement| statement.traits);
            }
            if organs.is_empty()
                || (statement.organs | statement.beside).is_empty()
                || statement.organs.any(organs)
            {
                let same = statement.traits | statement.earlier | statement.later;
                let sources = [
                    statement.traits,
                    statement.denied,
                    statement.earlier,
                    statement.later,
                    same,
                    of_sentence,
                    mentioned,
                ];
                let rule = rules.iter().position(|rule| rule.matches(statement, &sources));
                reading.stances[index] = Stance {
                    relevant: true,
                    rule: rule.map(|at| (at, rules[at].rule.effect)),
                    overruled_by: None,
                };
                if let Some(rule) = rule {
                    reading.last_fired[rule] =
                        reading.last_fired[rule].max(Some(statement.sentence));
                }
                reading.weigh_against_earlier(document, index);
            }
        }
        reading.withdraw_guesses(document);
        let is_candidate = |&index: &usize| {
            let sentence = &document.sentences[index];
            sentence.section.reports()
                && (reading.stances[sentence.statements.clone()]
                    .iter()
                    .any(|stance| stance.relevant)
                    || document.organs_named(sentence).any(organs))
        };
        reading.candidates = (0..document.sentences.len()).filter(is_candidate).collect();
        reading
    }

    fn weigh_against_earlier(&mut self, document: &Document, index: usize) {
        let section = |statement: &Statement| document.sentences[statement.sentence].section;
        let statement = &document.statements[index];
        let effect = self.stances[index].effect();
        if effect == Effect::Clear
            || matches!(effect, Effect::Against | Effect::Absent)
                && section(statement) == Section::Addendum
        {
            for &at in &statement.refers_to {
                let earlier = &document.statements[at];
                let withdrawn = match self.stances[at].effect() {
                    Effect::Open => true,
                    Effect::Flag => {
                        section(statement).authority() > section(earlier).authority()
                            && contradicts(statement, earlier)
                    }
                    _ => false,
                };
                if withdrawn {
                    self.stances[at].overruled_by = Some(index);
                }
            }
        } else if effect == Effect::Flag {
            statement.refers_to.iter().for_each(|&at| self.stances[at].overruled_by = None);
        } else if effect == Effect::Open
            && statement.traits.any(Traits::POINTS_BACK | Traits::IMPRESSION | Traits::ADDENDUM)
            && !statement.refers_to.iter().any(|&at| self.stances[at].flags())
        {
            // To mention an explained finding again does not reopen it, unless the conclusion lists
            // the finding and its supposed explanation as two things.
            let explanation = |&at: &usize| match self.stances[at] {
                stance if stance.effect() == Effect::Clear => Some(at),
                stance => stance
                    .overruled_by
                    .filter(|&by| section(&document.statements[by]) == Section::Findings),
            };
            self.stances[index].overruled_by = statement.refers_to.iter().find_map(explanation);
        }
    }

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

    /// Whether a sentence is worth showing as evidence against the condition.
    pub fn speaks_against(&self, document: &Document, sentence: usize) -> bool {
        self.label(document, sentence) == Some(Label::Negative)
    }

    /// What the report states, in these sentences or elsewhere, about the findings that they describe.
    pub fn facts(&self, document: &Document, sentences: impl Iterator<Item = usize>) -> Vec<Fact> {
        let mut wanted = vec![false; self.stances.len()];
        for sentence in sentences {
            let own = document.sentences[sentence].statements.clone();
            // A cyst that shares a sentence with a tumour is no part of the reason to flag.
            let some_flag = self.stances[own.clone()].iter().any(|stance| stance.flags());
            for index in own {
                let (statement, stance) = (&document.statements[index], self.stances[index]);
                let describes = statement.affirms_finding()
                    || !statement.refers_to.is_empty()
                    || statement.traits.any(Traits::SIZED);
                wanted[index] |= stance.relevant
                    && (stance.flags()
                        || describes && !(some_flag && stance.effect() == Effect::Clear));
            }
        }
        let flagged = self.stances.iter().any(|stance| stance.flags());
        let mut facts = Vec::new();
        for (index, statement) in document.statements.iter().enumerate() {
            let takes_it_up = statement.refers_to.iter().any(|&earlier| wanted[earlier]);
            let advises = statement.traits.any(Traits::FOLLOW_UP)
                && (takes_it_up || flagged && self.stances[index].relevant);
            let adds_to_it = advises
                || takes_it_up
                    && self.stances[index].relevant
                    && self.stances[index].effect() == Effect::Ignore;
            if wanted[index] || adds_to_it {
                document.collect_facts(statement, &mut facts);
            }
        }
        facts
    }

    /// What the rules alone make of a sentence: a reason to flag, an important negative, or neither.
    pub fn label(&self, document: &Document, sentence: usize) -> Option<Label> {
        let stances = &self.stances[document.sentences[sentence].statements.clone()];
        if stances.iter().any(|stance| stance.flags()) {
            Some(Label::Positive)
        } else {
            stances
                .iter()
                .any(|stance| {
                    matches!(stance.effect(), Effect::Clear | Effect::Against | Effect::Absent)
                })
                .then_some(Label::Negative)
        }
    }
}

/// Whether a later statement takes back an outright reason to flag. To deny something else, as
/// "no metastases" does beside a primary cancer, takes nothing back.
fn contradicts(later: &Statement, earlier: &Statement) -> bool {
    let denies_just_that =
        later.denied != Traits::NONE && later.denied - earlier.traits == Traits::NONE;
    let explains_it = later.traits.any(Traits::DIAGNOSIS)
        && later.traits.any(Traits::LESION | Traits::POINTS_BACK);
    denies_just_that || explains_it || later.traits.any(Traits::ADDENDUM)
}
