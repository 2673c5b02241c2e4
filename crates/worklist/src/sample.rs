//! A random sample of the reports that a model did not flag, and what it says of the model's misses.

use radsift_ml::Proportion;
use serde::Serialize;

use crate::Worklist;

/// What the reviewed part of the sample says of the misses among all the unflagged reports.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct MissEstimate {
    /// N: the reports that the model did not flag, assessed or not.
    pub unflagged: usize,
    /// n: those of the sample before its first unreviewed one. Skipping the hard ones would bias the rest.
    pub reviewed: usize,
    /// k: those of them that the reviewer flagged.
    pub missed: usize,
    /// The share missed, k / n, and the ends of Wilson's 95% interval.
    pub rate: [f64; 3],
    /// The misses among all N for each of those shares p: k + p (N − n), with the ends rounded outwards.
    pub misses: [usize; 3],
}

impl Worklist {
    /// The reports that the model did not flag, in the order of their salted keys. That order is
    /// random, and the same after a reload; a larger sample extends a smaller one.
    pub(crate) fn sample(&self, condition: usize) -> Vec<usize> {
        let unflagged = self
            .cases
            .iter()
            .enumerate()
            .filter(|(_, case)| !case.answers[condition].model_flags());
        let mut keyed: Vec<_> = unflagged.map(|(report, case)| (case.key, report)).collect();
        keyed.sort_unstable();
        keyed.into_iter().map(|(_, report)| report).collect()
    }

    /// Estimates one condition's misses from the reviewed part of the sample.
    pub fn estimate_misses(&self, condition: usize) -> MissEstimate {
        let sample = self.sample(condition);
        let decisions = sample
            .iter()
            .map_while(|&report| self.cases[report].answers[condition].decision.as_ref());
        let (reviewed, missed) =
            (decisions.clone().count(), decisions.filter(|decision| decision.flagged).count());
        let share = Proportion { hits: missed, total: reviewed };
        let (rate, interval) = (share.value(), share.interval());
        let rest = (sample.len() - reviewed) as f64;
        let misses =
            [(rate * rest).round(), (interval.low * rest).floor(), (interval.high * rest).ceil()];
        MissEstimate {
            unflagged: sample.len(),
            reviewed,
            missed,
            rate: [rate, interval.low, interval.high],
            misses: misses.map(|unseen| missed + unseen as usize),
        }
    }
}
