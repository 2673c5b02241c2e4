//! Applies a condition's rules to a report's findings, and lets its last word on each win.

use radsift_text::{Document, Finding, Mention, Organs, Traits};

use crate::rule::CompiledRule;
use crate::{Effect, Label};

/// What one condition's rules make of one report.
#[derive(Debug)]
pub struct Reading {
    /// The sentences that may bear on the condition, as indices into the document's, in text order.
    pub candidates: Vec<usize>,
    /// One for each of the document's mentions.
    pub(crate) stances: Vec<Stance>,
}

/// What the rules make of one mention.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stance {
    /// Whether it is about the condition's organs.
    pub relevant: bool,
    /// The index and effect of the first rule that matches.
    pub rule: Option<(usize, Effect)>,
    /// The mention that withdraws its reason to flag.
    pub overruled_by: Option<usize>,
    /// Whether the report says outright that its finding is no reason to flag.
    pub settled: bool,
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
    pub(crate) fn new(
        document: &Document,
        organs: Organs,
        needs: Traits,
        rules: &[CompiledRule],
    ) -> Self {
        let stance = |(at, mention): (usize, &Mention)| {
            let could_be_anywhere =
                (mention.organs | document.statements[mention.statement].beside).is_empty();
            let is_in_organs = organs.is_empty() || could_be_anywhere || mention.organs.any(organs);
            if !is_in_organs || !(needs.is_empty() || mention.traits.any(needs)) {
                return Stance::default();
            }
            let rule = CompiledRule::first_match(rules, document, at)
                .map(|rule| (rule, rules[rule].rule.effect));
            let stance = Stance { rule, ..Stance::default() };
            let relevant = rules.is_empty()
                || !needs.is_empty()
                || stance.effect() != Effect::Ignore
                || may_bear(mention);
            Stance { relevant, ..stance }
        };
        let stances = document.mentions.iter().enumerate().map(stance).collect();
        let mut reading = Self { candidates: Vec::new(), stances };
        for finding in &document.findings {
            reading.judge(document, finding, rules);
        }
        reading.withdraw_guesses(document);

        let is_candidate = |&index: &usize| {
            let sentence = &document.sentences[index];
            reading.stances[document.mentions_in(index)].iter().any(|stance| stance.relevant)
                || needs.is_empty()
                    && sentence.section.reports()
                    && document.sentence_organs[index].any(organs)
        };
        reading.candidates = (0..document.sentences.len()).filter(is_candidate).collect();
        reading
    }

    /// What the rules alone make of a sentence: a reason to flag, an important negative, or neither.
    pub fn label(&self, document: &Document, sentence: usize) -> Option<Label> {
        let stances = &self.stances[document.mentions_in(sentence)];
        if stances.iter().any(|stance| stance.flags()) {
            Some(Label::Positive)
        } else {
            stances.iter().any(|stance| stance.speaks_against()).then_some(Label::Negative)
        }
    }

    /// The mentions by which a sentence is judged. Where the rules flag a finding, those are that
    /// finding's alone, so that the cyst beside a tumour has no vote.
    pub(crate) fn judged(
        &self,
        document: &Document,
        sentence: usize,
    ) -> impl Iterator<Item = usize> + Clone {
        let mentions = document.mentions_in(sentence);
        let flagging = mentions.clone().filter(|&at| self.stances[at].flags());
        let mut findings: Vec<Option<usize>> =
            flagging.map(|at| document.mentions[at].finding).collect();
        findings.sort_unstable();
        mentions.filter(move |&at| {
            self.stances[at].relevant
                && (findings.is_empty()
                    || findings.binary_search(&document.mentions[at].finding).is_ok())
        })
    }

    /// Whether a sentence is about settled findings and no other lesion, so that its words have no vote.
    pub(crate) fn is_settled(&self, document: &Document, sentence: usize) -> bool {
        let stances =
            || document.mentions_in(sentence).map(|at| (self.stances[at], &document.mentions[at]));
        let is_open = |(stance, mention): (Stance, &Mention)| {
            stance.flags()
                || stance.relevant && !stance.settled && mention.traits.any(Traits::LESION)
        };
        stances().any(|(stance, _)| stance.settled) && !stances().any(is_open)
    }

    /// Weighs the mentions of one finding against each other, in the order of their authority.
    fn judge(&mut self, document: &Document, finding: &Finding, rules: &[CompiledRule]) {
        // The mentions that flag it so far, those that did, and what explains it.
        let (mut standing, mut lapsed, mut explanation) = (Vec::new(), Vec::new(), None);
        for &at in &finding.mentions {
            let mention = &document.mentions[at];
            let Some((rule, effect)) = self.stances[at].rule else { continue };
            match effect {
                Effect::Flag => {
                    standing.append(&mut lapsed);
                    standing
                        .iter()
                        .for_each(|&earlier: &usize| self.stances[earlier].overruled_by = None);
                    standing.push(at);
                    explanation = None;
                }
                Effect::Open if explanation.is_some() => {
                    self.stances[at].overruled_by = explanation;
                    lapsed.push(at);
                }
                Effect::Open => standing.push(at),
                Effect::Clear if !mention.traits.any(Traits::CONJECTURED) => {
                    let is_withdrawn = |earlier: &mut usize| {
                        let has_a_say = self.stances[*earlier].effect() == Effect::Open
                            || overrules(document, at, *earlier);
                        has_a_say && rules[rule].withdraws(document, *earlier, at)
                    };
                    let first = lapsed.len();
                    lapsed.extend(standing.extract_if(.., is_withdrawn));
                    lapsed[first..]
                        .iter()
                        .for_each(|&earlier| self.stances[earlier].overruled_by = Some(at));
                    explanation = standing.is_empty().then_some(at);
                }
                _ => {}
            }
        }
        if finding.withdrawn_by.is_some() {
            standing.drain(..).for_each(|at| self.stances[at].overruled_by = finding.withdrawn_by);
        }
        let settles = |&at: &usize| {
            let in_addendum =
                document.mentions[at].traits.any(Traits::ADDENDUM) && explanation == Some(at);
            in_addendum || self.stances[at].rule.is_some_and(|(rule, _)| rules[rule].rule.settles)
        };
        if standing.is_empty()
            && (finding.withdrawn_by.is_some() || finding.mentions.iter().any(settles))
        {
            finding.mentions.iter().for_each(|&at| self.stances[at].settled = true);
        }
    }

    /// An organ that the report calls free of lesions holds none that were only guessed to lie there.
    fn withdraw_guesses(&mut self, document: &Document) {
        let guessed =
            |at: usize| document.mentions[at].traits.any(Traits::ORGAN_GUESSED | Traits::UNPLACED);
        let absent = (0..self.stances.len())
            .find(|&at| self.stances[at].effect() == Effect::Absent && !guessed(at));
        for (at, stance) in self.stances.iter_mut().enumerate().filter(|(_, stance)| stance.flags())
        {
            let first = document.first_mention(at);
            if guessed(first) && document.mentions[at].traits.any(Traits::ORGAN_INFERRED) {
                stance.overruled_by = absent;
            }
        }
    }
}

/// Whether a mention that the rules make nothing of is still for the model to judge. A remark that
/// is about no organ and no finding is unlike any that it has learnt from.
fn may_bear(mention: &Mention) -> bool {
    !mention.traits.any(Traits::UNPLACED)
        && (mention.finding.is_some() || !mention.traits.any(Traits::ORGAN_INFERRED))
}

/// Whether an explanation takes back an outright reason to flag: it must come in a later section, and
/// be about just that. To deny something else, as "no metastases" does beside a primary cancer, or to
/// add a cyst, takes nothing back.
fn overrules(document: &Document, later: usize, earlier: usize) -> bool {
    let authority = |mention| document.sentences[document.sentence_of(mention)].section.authority();
    let (said, denied) = (document.mentions[later].traits, document.statement_of(later).denied);
    let is_placed = !said.any(Traits::ORGAN_INFERRED)
        || said.any(Traits::ADDENDUM | Traits::PINPOINTED)
        || !denied.any(Traits::MALIGNANT);
    let denies_just_that =
        is_placed && !denied.is_empty() && (denied - document.mentions[earlier].traits).is_empty();
    let explains_it =
        said.any(Traits::PINPOINTED) && (said.any(Traits::DIAGNOSIS) || said.any(Traits::ADDENDUM));
    authority(later) > authority(earlier) && (denies_just_that || explains_it)
}
