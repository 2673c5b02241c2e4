//! The working behind a sentence's score: the rules that fired, and the terms that weighed most.

use radsift_text::Document;

use crate::assess::Assessor;
use crate::{Classifier, FeatureKind, Label, Model, Reading, RuleFired, Term, TermWeight, union};

/// The most terms that an explanation lists.
const TERMS_SHOWN: usize = 8;

/// What each feature of a report adds to the decision value of a [`Voter::Bag`](crate::Voter::Bag).
pub(crate) struct Shares {
    columns: Vec<u32>,
    weights: Vec<f32>,
}

impl Shares {
    pub fn new(classifier: &Classifier, rows: &[Vec<u32>]) -> Self {
        let columns = union(rows);
        Self { weights: classifier.predictor.contributions(&columns), columns }
    }

    pub fn of(&self, row: &[u32]) -> impl Iterator<Item = f32> {
        row.iter()
            .map(|column| self.columns.binary_search(column).map_or(0.0, |at| self.weights[at]))
    }
}

impl Assessor {
    pub(crate) fn rules_fired(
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

/// The features of a sentence that moved the deciding classifier most.
pub(crate) fn weightiest(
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
