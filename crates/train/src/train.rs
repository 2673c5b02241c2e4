//! From a corpus to a model with its card.

use radsift_ml::fit::Platt;
use radsift_model::{Calibration, Card, Condition, Model, Scores, TrainingData};
use rustc_hash::FxHashSet;

use crate::fit::{Learnt, Need, confusion, fit};
use crate::split::Split;
use crate::{Corpus, Error, Method, presume};

/// The recall that a condition with rules aims for: it screens for something too grave to miss.
const SCREENING_RECALL: f64 = 0.97;

/// How to train.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    /// The method.
    pub method: Method,
    /// The recall that the threshold aims for; with none, it is set for macro-F1 alone.
    pub recall: Option<f64>,
    /// The seed of the folds and of every other random choice.
    pub seed: u64,
}

impl Options {
    /// The defaults for a condition.
    pub fn new(condition: &Condition) -> Self {
        let recall = (!condition.rule.is_empty()).then_some(SCREENING_RECALL);
        Self { method: Method::default(), recall, seed: 0 }
    }
}

/// Tunes by cross-validation, and trains on everything. `note` goes on the model's card.
///
/// With no negative label, it learns from the positive and the unlabelled reports.
pub fn train(corpus: &Corpus, options: &Options, note: &str) -> Result<Model, Error> {
    let all = Split::all(corpus);
    if all.positives() == all.labelled.len()
        && !all.unlabelled.is_empty()
        && !all.labelled.is_empty()
    {
        return train_on(corpus, &presume::negatives(corpus, &all, options.seed)?, options, note);
    }
    all.check()?;
    train_on(corpus, &all, options, note)
}

pub(crate) fn train_on(
    corpus: &Corpus,
    split: &Split,
    options: &Options,
    note: &str,
) -> Result<Model, Error> {
    let fitted = fit(corpus, split, options, Need::Evidence)?;
    let scores = |learnt: &Learnt| {
        let counts = confusion(&split.labelled, &learnt.held_out);
        Scores {
            macro_f1: counts.macro_f1(),
            recall: counts.sensitivity().value(),
            precision: counts.ppv().value(),
            specificity: counts.specificity().value(),
        }
    };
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
        recall_aim: options.recall,
        seed: options.seed,
        threshold: calibration.probability(0.0),
        folds: fitted.folds as u32,
        cross_validated: scores(&fitted.chosen),
        supervised: fitted.supervised.as_ref().map(scores),
    };
    let terms = fitted.columns.terms(corpus).cloned().collect();
    Ok(Model::new(card, corpus.condition.clone(), terms, fitted.chosen.scorer, calibration))
}

/// Platt's scaling of the held-out margins. A score never falls as the margin rises.
pub(crate) fn calibrate(split: &Split, held_out: &[f32]) -> Calibration {
    let judged = split.labelled.iter().zip(held_out).filter(|pair| pair.1.is_finite());
    let (truth, margins): (Vec<bool>, Vec<f64>) =
        judged.map(|(report, &margin)| (report.1, f64::from(margin))).unzip();
    let Platt { slope, intercept } = Platt::fit(&truth, &margins);
    Calibration { slope: slope.max(1e-3) as f32, intercept: intercept as f32 }
}

fn count(corpus: &Corpus, split: &Split) -> TrainingData {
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
