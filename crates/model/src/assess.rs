//! One model's verdict on one document, with its evidence.

use std::collections::BTreeSet;
use std::sync::Arc;

use radsift_text::{Document, Fact, Size};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::column_set::ColumnSet;
use crate::reason::{is_critical, reasons};
use crate::{
    Assessment, Classifier, ConditionError, Coverage, Decision, Evidence, Explanation, FeatureKey,
    FeatureKind, Featuriser, FindingSummary, History, Label, Model, Reading, RuleFired, Tally,
    Term, TermWeight, Verdict, Voter, union,
};

/// The most terms that an explanation lists.
const TERMS_SHOWN: usize = 8;

/// A model, compiled.
#[derive(Debug)]
pub(crate) struct Assessor {
    name: Arc<str>,
    pub featuriser: Featuriser,
    pub columns: FxHashMap<FeatureKey, u32>,
}

/// A candidate sentence's part in the verdict.
struct Part {
    label: Option<Label>,
    /// What ranks it among the evidence.
    strength: f32,
    /// What its score is calibrated from.
    margin: f32,
}

/// What each feature of a report adds to the decision value of a [`Voter::Bag`].
struct Shares {
    columns: Vec<u32>,
    weights: Vec<f32>,
}

impl Assessor {
    pub fn new(model: &Model) -> Result<Self, ConditionError> {
        let featuriser = Featuriser::new(&model.condition)?;
        let columns = model.terms.iter().map(|term| term.key()).zip(0..).collect();
        Ok(Self { name: model.condition.name.as_str().into(), featuriser, columns })
    }

    pub fn assess(
        &self,
        model: &Model,
        document: &Document,
        is_whole: bool,
        history: &History,
        explain: bool,
    ) -> (Assessment, Tally) {
        let reading = self.featuriser.read(document);
        let coverage = if is_whole { self.featuriser.coverage(document) } else { Coverage::Unread };
        let rows = self.rows(model, document, &reading);
        let decision = model.scorer.decide(&rows, &document.study.regions, history);
        let shares = match decision.voter {
            Some(Voter::Bag(classifier)) => Some(Shares::new(classifier, &rows)),
            _ => None,
        };

        let (mut ranked, mut deciding) = (Vec::new(), Vec::new());
        for ((part, row), &sentence) in
            parts(&decision, shares.as_ref(), &rows).into_iter().zip(&rows).zip(&reading.candidates)
        {
            let against = || {
                model.scorer.negative.is_none()
                    && reading.label(document, sentence) == Some(Label::Negative)
            };
            let (label, strength) = match part.label {
                Some(Label::Positive) => (Label::Positive, part.strength),
                label if coverage.is_enough() && (label.is_some() || against()) => {
                    (Label::Negative, -part.strength)
                }
                _ => continue,
            };
            let why = explain.then(|| {
                Box::new(Explanation {
                    reasons: reasons(&self.featuriser, document, &reading, sentence, label),
                    critical: label == Label::Positive && is_critical(document, sentence),
                    concepts: document.concepts_of(&document.sentences[sentence]),
                    rules: self.rules_fired(document, &reading, sentence, label),
                    terms: weightiest(model, shares.as_ref(), row, label),
                })
            });
            let (span, score) =
                (document.sentences[sentence].span, model.calibration.probability(part.margin));
            ranked.push((strength, Evidence { span, label, score, why }));
            if (label == Label::Positive) == (decision.margin > 0.0) {
                deciding.push(sentence);
            }
        }
        let is_against = |evidence: &Evidence| evidence.label == Label::Negative;
        ranked.sort_by(|a, b| is_against(&a.1).cmp(&is_against(&b.1)).then(b.0.total_cmp(&a.0)));

        let verdict = coverage.verdict(decision.margin > 0.0);
        let score = model.calibration.probability(decision.margin);
        let mut described = self.featuriser.describe(document, &reading, &deciding);
        let mut facts: Vec<Fact> =
            described.iter_mut().flat_map(|one| std::mem::take(&mut one.facts)).collect();
        facts.sort_by_key(|fact| (fact.span.start, fact.span.end));
        facts.dedup();
        // A condition that reads only sentences of one kind, such as advice, is about no lesion.
        described.retain(|_| verdict == Verdict::Flagged && model.condition.needs.is_empty());
        // The area around a mass may well be larger than the mass.
        let has_lesion = described.iter().any(|one| one.is_lesion && one.size.is_some());
        let sizes =
            described.iter().filter(|one| one.is_lesion || !has_lesion).filter_map(|one| one.size);
        let size = sizes.reduce(Size::max).or_else(|| {
            described.first()?;
            self.featuriser.unexplained_size(document, &reading, &deciding)
        });
        let size_mm = size.and_then(Size::measured_mm);
        let graded = described.iter().filter(|one| one.summary.category.is_some());
        let category =
            graded.max_by_key(|one| one.rank).and_then(|one| one.summary.category.clone());
        let findings: Vec<FindingSummary> = described.into_iter().map(|one| one.summary).collect();
        let sites = BTreeSet::from_iter(findings.iter().flat_map(|finding| &finding.sites));
        let sites = sites.into_iter().cloned().collect();
        // The sentence that describes a finding is read before the advice that it leads to.
        let describing: FxHashSet<u32> =
            findings.iter().map(|finding| finding.span.start).collect();
        ranked.sort_by_key(|(_, evidence)| {
            is_against(evidence) || !describing.contains(&evidence.span.start)
        });
        let evidence = ranked.into_iter().map(|ranked| ranked.1).collect();
        (
            Assessment {
                condition: self.name.clone(),
                verdict,
                score,
                coverage,
                evidence,
                facts,
                findings,
                size_mm,
                category,
                sites,
            },
            decision.tally,
        )
    }

    /// The row of each candidate sentence.
    pub fn rows(&self, model: &Model, document: &Document, reading: &Reading) -> Vec<Vec<u32>> {
        let mut found = ColumnSet::new(model.terms.len());
        let row = |&sentence: &usize| {
            self.featuriser.features(document, reading, sentence, |feature| {
                if let Some(&column) = self.columns.get(&feature.key()) {
                    found.insert(column);
                }
            });
            found.take()
        };
        reading.candidates.iter().map(row).collect()
    }

    fn rules_fired(
        &self,
        document: &Document,
        reading: &Reading,
        sentence: usize,
        label: Label,
    ) -> Vec<RuleFired> {
        let stances = reading.stances[document.mentions_in(sentence)].iter();
        // What was overruled in a reason to flag is about something else, or is among its reasons.
        let stances =
            stances.filter(|stance| label == Label::Negative || stance.overruled_by.is_none());
        let fired = stances.filter_map(|stance| {
            let rule = &self.featuriser.rules[stance.rule?.0].rule;
            let span = |mention| document.sentences[document.sentence_of(mention)].span;
            Some(RuleFired {
                name: rule.name.clone(),
                description: rule.description.clone(),
                overruled_by: stance.overruled_by.map(span),
            })
        });
        let mut rules: Vec<RuleFired> = fired.collect();
        rules.dedup();
        rules
    }
}

/// Each sentence's part. A flagged report always has a positive one.
///
/// Where the report was judged as a whole, the positive sentences are those whose features add at
/// least half as much as the strongest sentence's, and they share the report's score.
fn parts(decision: &Decision, shares: Option<&Shares>, rows: &[Vec<u32>]) -> Vec<Part> {
    let part = |(sentence, row): (&crate::SentenceDecision, &Vec<u32>)| Part {
        label: sentence.label,
        strength: shares.map_or(sentence.margin, |shares| shares.of(row).sum()),
        margin: sentence.margin,
    };
    let mut parts: Vec<Part> = decision.sentences.iter().zip(rows).map(part).collect();
    if decision.margin > 0.0 && decision.voter != Some(&Voter::Conservative) {
        let strongest = parts.iter().map(|part| part.strength).fold(f32::NEG_INFINITY, f32::max);
        for part in parts.iter_mut().filter(|part| part.strength >= strongest.min(strongest / 2.0))
        {
            (part.label, part.margin) = (Some(Label::Positive), decision.margin);
        }
    }
    parts
}

impl Shares {
    fn new(classifier: &Classifier, rows: &[Vec<u32>]) -> Self {
        let columns = union(rows);
        Self { weights: classifier.predictor.contributions(&columns), columns }
    }

    fn of(&self, row: &[u32]) -> impl Iterator<Item = f32> {
        row.iter()
            .map(|column| self.columns.binary_search(column).map_or(0.0, |at| self.weights[at]))
    }
}

/// The features of a sentence that moved the deciding classifier most.
fn weightiest(
    model: &Model,
    shares: Option<&Shares>,
    row: &[u32],
    label: Label,
) -> Vec<TermWeight> {
    let weights = match (shares, model.scorer.strongest(row).1) {
        (Some(shares), _) => shares.of(row).collect(),
        (None, Some(classifier)) => classifier.predictor.contributions(row),
        (None, None) => Vec::new(),
    };
    let mut weights: Vec<(&u32, f32)> =
        row.iter().zip(weights).filter(|term| term.1 != 0.0).collect();
    // As with the rules, a reason to flag shows nothing as overruled.
    weights.retain(|&(&column, _)| {
        label == Label::Negative || !is_overruling(&model.terms[column as usize])
    });
    weights.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    let named = |(&column, weight): (&u32, f32)| TermWeight {
        term: model.terms[column as usize].to_string(),
        weight,
    };
    weights.into_iter().take(TERMS_SHOWN).map(named).collect()
}

/// Whether a feature says that a rule was overruled.
fn is_overruling(term: &Term) -> bool {
    match term.kind {
        FeatureKind::Rule => term.negated,
        FeatureKind::Reading => term.words == ["overruled"],
        _ => false,
    }
}
