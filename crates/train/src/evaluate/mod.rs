//! Scores a model on labelled reports, or compares methods by cross-validation.

mod curves;
mod metrics;
mod paper;
mod predict;
mod system;

use radsift_ml::Confusion;
use radsift_model::Model;
use serde::Serialize;

use crate::split::Split;
use crate::train::train_on;
use crate::{Corpus, Error, Method, Options};
pub use curves::{Curve, CurveKind, CurvePoint, Saving, curve};
pub use metrics::Metrics;
pub use paper::Paper;
pub use system::{CalibrationBin, FalseAlarms, Prediction, SweepPoint, System};

/// Is told how many steps are done, and how many there are.
pub type Progress<'a> = &'a dyn Fn(usize, usize);

/// How to cross-validate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Protocol {
    /// The number of folds, from 2; fewer are used if a class has fewer patients.
    pub folds: usize,
    /// How often to draw the folds afresh, from 1.
    pub repeats: usize,
}

/// Everything that was measured for one condition.
#[derive(Clone, Debug, Serialize)]
pub struct Evaluation<'a> {
    /// The condition's name.
    pub condition: String,
    /// How many reports are labelled.
    pub labelled: usize,
    /// How many of them are positive.
    pub positive: usize,
    /// How many reports are unlabelled.
    pub unlabelled: usize,
    /// The seed of every random choice.
    pub seed: u64,
    /// How the systems were cross-validated; `None` for a model that was trained beforehand.
    pub cross_validation: Option<Protocol>,
    /// The models or methods.
    pub systems: Vec<System<'a>>,
    /// The learning curves.
    pub curves: Vec<Curve>,
}

impl<'a> Evaluation<'a> {
    /// An evaluation with nothing measured yet.
    pub fn new(corpus: &Corpus, seed: u64) -> Self {
        Self {
            condition: corpus.condition.name.clone(),
            labelled: corpus.labelled.len(),
            positive: corpus.labelled.iter().filter(|known| known.label).count(),
            unlabelled: corpus.items.len() - corpus.labelled.len(),
            seed,
            cross_validation: None,
            systems: Vec::new(),
            curves: Vec::new(),
        }
    }

    /// The systems, by falling average precision, which does not depend on their thresholds.
    pub(crate) fn best(&self) -> Vec<&System<'a>> {
        let mut systems: Vec<&System> = self.systems.iter().collect();
        systems.sort_by(|a, b| b.average_precision.total_cmp(&a.average_precision));
        systems
    }

    pub(crate) fn summary(&self) -> String {
        let Self { labelled, positive, unlabelled, seed, .. } = self;
        let protocol =
            self.cross_validation.map_or(String::new(), |Protocol { folds, repeats }| {
                format!(" {repeats} x {folds}-fold cross-validation, grouped by patient and text.")
            });
        format!(
            "{labelled} labelled reports ({positive} positive), {unlabelled} unlabelled.{protocol} Seed {seed}; intervals are 95%."
        )
    }
}

/// Scores a trained model on the corpus's labels.
pub fn score<'a>(corpus: &'a Corpus, model: Model, seed: u64) -> Result<Evaluation<'a>, Error> {
    let all = Split::all(corpus);
    if all.labelled.is_empty() {
        return Err(Error::NoLabels);
    }
    let name = model.card().method.clone();
    let predictions = predict::predict(corpus, model, &all.labelled, &groups(corpus, &all), 0)?;
    Ok(Evaluation {
        systems: vec![System::new(name, predictions, seed)],
        ..Evaluation::new(corpus, seed)
    })
}

/// How a trained model's verdicts agree with the corpus's labels.
pub fn agreement(corpus: &Corpus, model: Model) -> Result<Confusion, Error> {
    let all = Split::all(corpus);
    let predictions = predict::predict(corpus, model, &all.labelled, &groups(corpus, &all), 0)?;
    Ok(predictions.iter().map(|answer| (answer.label, answer.flagged())).collect())
}

/// The group of each labelled report, in the corpus's order.
fn groups(corpus: &Corpus, all: &Split) -> Vec<u32> {
    let mut groups: Vec<_> = all.labelled.iter().zip(all.groups(corpus)).collect();
    groups.sort_unstable();
    groups.into_iter().map(|pair| pair.1).collect()
}

/// Cross-validates each of `methods` on the same folds, with the recall and seed of `options`.
///
/// Each fold's model is made as [`train`](crate::train()) makes it, from the other folds alone:
/// its vocabulary, weights, settings and threshold. It then runs through the screener.
pub fn compare<'a>(
    corpus: &'a Corpus,
    methods: &[Method],
    options: &Options,
    protocol: Protocol,
    progress: Progress,
) -> Result<Evaluation<'a>, Error> {
    let all = Split::all(corpus);
    all.check()?;
    let groups = groups(corpus, &all);
    let mut answers = vec![Vec::new(); methods.len()];
    let (mut used, mut done) = (protocol, 0);
    for repeat in 0..protocol.repeats {
        let seed = options.seed.wrapping_add(repeat as u64);
        let (folds, count) = all.folds(corpus, protocol.folds, seed)?;
        used.folds = count;
        for fold in 0..count {
            let (split, held) = all.hold_out(corpus, &folds, fold);
            for (&method, answers) in methods.iter().zip(&mut answers) {
                let (model, _) =
                    train_on(corpus, &split, &Options { method, seed, ..*options }, "")?;
                answers.extend(predict::predict(corpus, model, &held, &groups, repeat)?);
                done += 1;
                progress(done, protocol.repeats * count * methods.len());
            }
        }
    }
    let system =
        |(method, answers): (&Method, _)| System::new(method.to_string(), answers, options.seed);
    let systems = methods.iter().zip(answers).map(system).collect();
    Ok(Evaluation {
        systems,
        cross_validation: Some(used),
        ..Evaluation::new(corpus, options.seed)
    })
}
