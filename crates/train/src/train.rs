//! From a corpus to a model with its card.

use radsift_ml::fit::Platt;
use radsift_model::{Calibration, Card, Condition, Model, TrainingData};
use rustc_hash::FxHashSet;

use crate::fit::{self, Learnt, Need, confusion, fit};
use crate::split::Split;
use crate::{Corpus, Error, Method, presume};

/// What a threshold is set for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    /// The best macro-F1.
    MacroF1,
    /// This recall, at the best macro-F1 that it allows.
    Recall(f64),
    /// The least cost, where a miss is far graver than a false alarm.
    Screening,
}

/// How to train.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    /// The method.
    pub method: Method,
    /// What the threshold is set for.
    pub aim: Aim,
    /// The seed of the folds and of every other random choice.
    pub seed: u64,
}

impl Options {
    /// The defaults for a condition.
    pub fn new(condition: &Condition) -> Self {
        // A condition with rules screens for something too grave to miss.
        let aim = if condition.rule.is_empty() { Aim::MacroF1 } else { Aim::Screening };
        Self { method: Method::default(), aim, seed: 0 }
    }
}

/// Tunes by cross-validation, and trains on everything. `note` goes on the model's card.
///
/// With no negative label, it learns from the positive and the unlabelled reports.
pub fn train(corpus: &Corpus, options: &Options, note: &str) -> Result<Model, Error> {
    Ok(train_on(corpus, &labels(corpus, options.seed)?, options, note)?.0)
}

/// The labels that training uses, if they are enough.
pub(crate) fn labels(corpus: &Corpus, seed: u64) -> Result<Split, Error> {
    let all = Split::all(corpus);
    if all.positives() == all.labelled.len()
        && !all.unlabelled.is_empty()
        && !all.labelled.is_empty()
    {
        return presume::negatives(corpus, &all, seed);
    }
    all.check()?;
    Ok(all)
}

/// A model, and the held-out margins behind its card.
pub(crate) fn train_on(
    corpus: &Corpus,
    split: &Split,
    options: &Options,
    note: &str,
) -> Result<(Model, Vec<f32>), Error> {
    let fitted = fit(corpus, split, options, Need::Evidence)?;
    let scores = |learnt: &Learnt| confusion(&split.labelled, &learnt.held_out).into();
    let terms: Vec<_> = fitted.columns.terms(corpus).cloned().collect();
    let calibration = calibrate(split, &fitted.chosen.held_out);
    let card = Card {
        method: options.method.to_string(),
        program: env!("CARGO_PKG_VERSION").to_owned(),
        reading: radsift_text::READING,
        note: note.to_owned(),
        data: count(corpus, split),
        settings: fitted
            .chosen
            .settings
            .iter()
            .map(|&(name, value)| (name.to_owned(), value))
            .collect(),
        recall_aim: match options.aim {
            Aim::Recall(recall) => Some(recall),
            Aim::MacroF1 | Aim::Screening => None,
        },
        seed: options.seed,
        threshold: calibration.probability(0.0),
        folds: fitted.folds as u32,
        cross_validated: scores(&fitted.chosen),
        supervised: fitted.supervised.as_ref().map(scores),
        approved_words: Some(corpus.words.count_approved(&terms)),
        adapted: None,
    };
    let Learnt { scorer, held_out, .. } = fitted.chosen;
    Ok((Model::new(card, corpus.condition.clone(), terms, scorer, calibration), held_out))
}

/// The scaling of the held-out margins to probabilities.
pub(crate) fn calibrate(split: &Split, held_out: &[f32]) -> Calibration {
    let Platt { slope, intercept } = fit::calibrate(&split.truth(), held_out);
    Calibration { slope: slope as f32, intercept: intercept as f32 }
}

pub(crate) fn count(corpus: &Corpus, split: &Split) -> TrainingData {
    let known = || split.labelled.iter().filter_map(|report| corpus.labelled.get(report.0));
    let patients: FxHashSet<&String> =
        known().filter_map(|known| known.report.patient.as_ref()).collect();
    TrainingData {
        labelled: known().count() as u32,
        positive: split.positives() as u32,
        with_sentence_labels: known().filter(|known| known.has_sentence_labels()).count() as u32,
        patients: patients.len() as u32,
        presumed_negative: (split.labelled.len() - known().count()) as u32,
        unlabelled: split.unlabelled.len() as u32,
    }
}
