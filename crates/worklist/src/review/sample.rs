//! A random sample of the reports that a model did not flag, and what it says of the model's misses.

use radsift_ml::Proportion;
use serde::Serialize;

use crate::key::record_name;
use crate::{StoredDecision, Worklist};

/// Starts the name of a record which says that a report was reviewed in its turn in the sample.
pub(super) const PREFIX: &str = "sample:";

/// What the reviewed part of the sample says of the misses among all the unflagged reports.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct MissEstimate {
    /// N: the reports that the model did not flag, assessed or not.
    pub unflagged: usize,
    /// n: those of the sample that were reviewed in their turn. Skipping the hard ones would bias the rest.
    pub reviewed: usize,
    /// The reports that have come into the reviewed part of the sample since, from further files.
    pub newcomers: usize,
    /// k: those of them that the reviewer flagged.
    pub missed: usize,
    /// The share missed, k / n, and the ends of Wilson's 95% interval.
    pub rate: [f64; 3],
    /// The misses among all N for each of those shares p: k + p (N − n), with the ends rounded outwards.
    pub misses: [usize; 3],
}

impl Worklist {
    /// The reports that the model did not flag, in the order of their salted keys. That order is
    /// random, and the same after a reload. What a saved list kept of a file is no fair part of it.
    fn shuffled(&self, condition: usize) -> Vec<usize> {
        let cases = self.cases.iter().enumerate();
        let unflagged =
            cases.filter(|(_, case)| case.has_whole_file && !case.answers[condition].model_flags());
        let mut keyed: Vec<_> = unflagged.map(|(report, case)| (case.key, report)).collect();
        keyed.sort_unstable();
        keyed.into_iter().map(|(_, report)| report).collect()
    }

    /// The first `size` of them, and any that were reviewed there before further files pushed them out.
    pub(crate) fn sample(&self, condition: usize, size: usize) -> Vec<usize> {
        let shuffled = self.shuffled(condition).into_iter().enumerate();
        let kept = shuffled
            .filter(|&(at, report)| at < size || self.cases[report].answers[condition].is_sampled);
        kept.map(|(_, report)| report).collect()
    }

    /// Notes which reports have been reviewed in their turn, so that further files take nothing from
    /// the check. Returns the records to store.
    pub fn note_sampled(&mut self, condition: usize) -> Vec<StoredDecision> {
        let mut records = Vec::new();
        for report in self.shuffled(condition) {
            let case = &mut self.cases[report];
            let answer = &mut case.answers[condition];
            if answer.decision.is_none() {
                break;
            } else if !std::mem::replace(&mut answer.is_sampled, true) {
                let name =
                    format!("{PREFIX}{}", record_name(&answer.assessment.condition, case.key));
                records.push(StoredDecision { name, value: Some(r#"{"version":1}"#.to_owned()) });
            }
        }
        records
    }

    /// Estimates one condition's misses from the reviewed part of the sample.
    pub fn estimate_misses(&self, condition: usize) -> MissEstimate {
        let sample = self.shuffled(condition);
        let answers: Vec<_> =
            sample.iter().map(|&report| &self.cases[report].answers[condition]).collect();
        let unbroken = answers.iter().take_while(|answer| answer.decision.is_some()).count();
        let counted =
            answers.iter().enumerate().filter(|(at, answer)| *at < unbroken || answer.is_sampled);
        let decisions = counted.filter_map(|(_, answer)| answer.decision.as_ref());
        let (reviewed, missed) =
            (decisions.clone().count(), decisions.filter(|decision| decision.flagged).count());
        let reach = answers.iter().rposition(|answer| answer.is_sampled).unwrap_or(0);
        let newcomers =
            answers[..reach].iter().filter(|own| !own.is_sampled && own.decision.is_none()).count();
        let share = Proportion { hits: missed, total: reviewed };
        let (rate, interval) = (share.value(), share.interval());
        let rest = (sample.len() - reviewed) as f64;
        let misses =
            [(rate * rest).round(), (interval.low * rest).floor(), (interval.high * rest).ceil()];
        MissEstimate {
            unflagged: sample.len(),
            reviewed,
            newcomers,
            missed,
            rate: [rate, interval.low, interval.high],
            misses: misses.map(|unseen| missed + unseen as usize),
        }
    }
}
