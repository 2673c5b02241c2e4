//! Choosing among settings by cross-validation.

use radsift_ml::predict::Predictor;
use radsift_model::Classifier;
use rayon::prelude::*;

use super::problem::Problem;
use super::threshold::{self, Cut};
use super::training_set::TrainingSet;
use crate::{Aim, Error};

/// Runs candidates over the folds of one problem.
pub(crate) struct Search<'a> {
    pub problem: &'a Problem,
    /// One for each fold, and then the whole.
    sets: Vec<TrainingSet<'a>>,
    aim: Aim,
}

/// The best of some settings.
#[derive(Clone)]
pub(crate) struct Trial<S> {
    pub setting: S,
    pub cut: Cut,
    /// For each fold, the cut and the predictor of the setting that did best on the other folds.
    /// A fold that had a say in them would flatter them.
    folds: Vec<(Cut, Predictor)>,
}

/// A classifier for each fold and then for the whole, with the settings that were chosen.
#[derive(Clone)]
pub(crate) struct Tuned {
    pub classifiers: Vec<Classifier>,
    pub settings: Vec<(&'static str, f64)>,
}

/// How a trial's threshold is found.
pub(crate) type Cutter = fn(&[bool], &[f32], Aim) -> Cut;
pub(crate) const TUNED: Cutter = threshold::choose;
pub(crate) const AT_ZERO: Cutter = threshold::at_zero;

impl<'a> Search<'a> {
    pub fn new(problem: &'a Problem, cfs: bool, aim: Aim) -> Result<Self, Error> {
        let sets =
            (0..=problem.folds).into_par_iter().map(|fold| TrainingSet::new(problem, fold, cfs));
        Ok(Self { problem, sets: sets.collect::<Result<_, _>>()?, aim })
    }

    /// The best of `settings`; the first wins a tie. `learn` gives one predictor for each of them.
    pub fn best<S: Copy + Send + Sync>(
        &self,
        settings: &[S],
        cutter: Cutter,
        learn: impl Fn(&TrainingSet) -> Result<Vec<Predictor>, Error> + Sync + Send,
    ) -> Result<Trial<S>, Error> {
        let problem = self.problem;
        let folds = self.sets[..problem.folds].par_iter().map(learn);
        let folds: Vec<Vec<Predictor>> = folds.collect::<Result<_, _>>()?;
        let values = |index: usize| -> Vec<f32> {
            let bags = problem.bags.iter();
            bags.map(|bag| problem.value(&bag.rows, &folds[bag.fold][index])).collect()
        };
        let values: Vec<Vec<f32>> = (0..settings.len()).into_par_iter().map(values).collect();
        let choose = |without: usize| {
            let cut = |values: &Vec<f32>| {
                let judged = problem.bags.iter().zip(values).filter(|pair| pair.0.fold != without);
                let (truth, values): (Vec<bool>, Vec<f32>) =
                    judged.map(|(bag, &value)| (bag.positive, value)).unzip();
                cutter(&truth, &values, self.aim)
            };
            let better = |best: (usize, Cut), next: (usize, Cut)| {
                if next.1.merit > best.1.merit { next } else { best }
            };
            values.iter().map(cut).enumerate().reduce(better).expect("there is a setting")
        };
        let choices: Vec<(usize, Cut)> = (0..=problem.folds).into_par_iter().map(choose).collect();
        let (best, cut) = choices[problem.folds];
        let folds = folds.into_iter().zip(choices);
        let folds = folds.map(|(mut fold, (best, cut))| (cut, fold.swap_remove(best))).collect();
        Ok(Trial { setting: settings[best], cut, folds })
    }

    /// The training set that leaves nothing out.
    pub fn whole(&self) -> &TrainingSet<'a> {
        &self.sets[self.problem.folds]
    }
}

impl<S> Trial<S> {
    /// This trial, except where `other` beats it by more than `lead`.
    pub fn or_better(self, other: Self, lead: f64) -> Self {
        let beats = |other: Cut, own: Cut| other.merit > own.merit + lead;
        let folds = self.folds.into_iter().zip(other.folds);
        let folds = folds.map(|(own, other)| if beats(other.0, own.0) { other } else { own });
        let (setting, cut) = if beats(other.cut, self.cut) {
            (other.setting, other.cut)
        } else {
            (self.setting, self.cut)
        };
        Self { setting, cut, folds: folds.collect() }
    }

    /// Adds the predictor that was learnt from all the labels.
    pub fn finish(self, whole: Predictor, settings: Vec<(&'static str, f64)>) -> Tuned {
        let classifier =
            |(cut, predictor): (Cut, _)| Classifier { predictor, threshold: cut.threshold };
        let all = self.folds.into_iter().chain([(self.cut, whole)]);
        Tuned { classifiers: all.map(classifier).collect(), settings }
    }
}
