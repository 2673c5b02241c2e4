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

/// How one setting did.
#[derive(Clone)]
pub(crate) struct Trial<S> {
    pub setting: S,
    pub cut: Cut,
    /// What each fold learnt.
    pub predictors: Vec<Predictor>,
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
        let truth = problem.truth();
        let cut = |index: usize| {
            let bags = problem.bags.iter();
            let values: Vec<f32> =
                bags.map(|bag| problem.value(&bag.rows, &folds[bag.fold][index])).collect();
            cutter(&truth, &values, self.aim)
        };
        let cuts: Vec<Cut> = (0..settings.len()).into_par_iter().map(cut).collect();
        let better = |best: usize, next: usize| {
            if cuts[next].merit > cuts[best].merit { next } else { best }
        };
        let best = (0..settings.len()).fold(0, better);
        let predictors = folds.into_iter().map(|mut fold| fold.swap_remove(best)).collect();
        Ok(Trial { setting: settings[best], cut: cuts[best], predictors })
    }

    /// The training set that leaves nothing out.
    pub fn whole(&self) -> &TrainingSet<'a> {
        &self.sets[self.problem.folds]
    }
}

impl<S> Trial<S> {
    /// This trial, unless `other` beats it.
    pub fn or_better(self, other: Self) -> Self {
        if other.cut.merit > self.cut.merit { other } else { self }
    }

    /// Adds the predictor that was learnt from all the labels.
    pub fn finish(self, whole: Predictor, settings: Vec<(&'static str, f64)>) -> Tuned {
        let threshold = self.cut.threshold;
        let predictors = self.predictors.into_iter().chain([whole]);
        Tuned {
            classifiers: predictors.map(|predictor| Classifier { predictor, threshold }).collect(),
            settings,
        }
    }
}
