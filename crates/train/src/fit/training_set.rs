//! What one fold may learn from, with a label for each row.

use radsift_ml::fit::select_features;
use radsift_ml::fit::{Example, Expansion, Learner, Penalty, Solver, SvmLearner, Training};
use radsift_ml::predict::{Linear, Predictor};

use rustc_hash::FxHashSet;

use super::counts::Counts;
use super::problem::{BLANK, Bag, Problem};
use crate::Error;

/// How often the witnesses are chosen again by an SVM trained on the ones before.
const ROUNDS: usize = 2;
/// For a condition with rules, how much more a positive row counts than a negative one.
const COST_OF_A_MISS: f64 = 3.0;
/// The fewest labelled rows that a feature of the log-likelihood rule is seen in.
const FREQUENCY_FLOOR: u32 = 5;

/// The labelled bags outside one fold.
pub(crate) struct TrainingSet<'a> {
    pub problem: &'a Problem,
    /// The fold that is left out; `problem.folds` leaves out none.
    pub fold: usize,
    pub examples: Vec<Example>,
    /// 1 for each column that may be used, and 0 for the others.
    pub mask: Vec<f32>,
}

impl<'a> TrainingSet<'a> {
    /// Labels the rows, and selects features if `cfs` is set.
    ///
    /// A positive bag with no known witness gets one by multiple-instance learning (MI-SVM, Andrews
    /// et al. 2002): its best row, first by correlation with the bags' labels and then by an SVM.
    /// Its other rows stay unlabelled, since they may well say the same thing again.
    pub fn new(problem: &'a Problem, fold: usize, cfs: bool) -> Result<Self, Error> {
        let mask = vec![1.0; problem.rows.width()];
        let mut set = Self { problem, fold, examples: Vec::new(), mask };
        let counts = set.counts();
        let cube = |phi: &f64| phi.max(0.0).powi(3) as f32;
        let weights = counts.correlations().iter().map(cube).collect();
        set.label(&Predictor::Linear(Linear { weights, bias: 0.0 }));

        let in_doubt = |bag: &Bag| bag.positive && bag.witnesses.is_empty() && bag.rows.len() > 1;
        if set.bags().any(in_doubt) {
            let labelled: Vec<usize> = problem.labelled_rows().collect();
            let rows = &problem.rows.select(&labelled).scaled(&counts.scales(1.0));
            let penalty = Penalty { ambient: 1.0, intrinsic: 0.0 };
            let svm = SvmLearner { expansion: Expansion::Linear(Solver::Rough), penalty };
            for _ in 0..ROUNDS {
                let examples = &set.examples;
                set.label(&svm.learn(&Training { rows, texts: &[], examples, graph: None })?);
            }
        }
        if cfs {
            set.mask.fill(0.0);
            for column in select_features(&problem.rows, &set.examples)? {
                set.mask[column as usize] = 1.0;
            }
        }
        Ok(set)
    }

    pub fn bags(&self) -> impl Iterator<Item = &'a Bag> + use<'a> {
        let fold = self.fold;
        self.problem.bags.iter().filter(move |bag| bag.fold != fold)
    }

    /// Whether this is the training set of the final model.
    pub fn is_whole(&self) -> bool {
        self.fold == self.problem.folds
    }

    /// Counts features by bag; of a bag with known witnesses, only those count.
    pub fn counts(&self) -> Counts {
        let rows = &self.problem.rows;
        let mut counts = Counts::new(rows.width());
        for bag in self.bags() {
            let counted = |row: &usize| bag.witnesses.is_empty() || bag.witnesses.contains(row);
            counts.add(rows, bag.rows.clone().filter(counted), bag.positive);
        }
        counts
    }

    /// Counts features by labelled row.
    pub fn row_counts(&self) -> Counts {
        let rows = &self.problem.rows;
        let mut counts = Counts::new(rows.width());
        self.examples.iter().for_each(|example| counts.add(rows, [example.row], example.positive));
        counts
    }

    /// Each column's log-likelihood ratio over the labelled rows, and the counts behind it.
    pub fn ratios(&self) -> (Vec<f32>, Counts) {
        let counts = self.row_counts();
        (counts.log_likelihoods(FREQUENCY_FLOOR), counts)
    }

    fn label(&mut self, ranker: &Predictor) {
        let mut examples = Vec::new();
        for bag in self.bags() {
            if bag.positive && bag.witnesses.is_empty() {
                let best = self.problem.best(bag.rows.clone(), ranker);
                examples.extend(best.map(|(row, _)| Example::new(row, true)));
            } else {
                let example = |row| Example::new(row, bag.witnesses.binary_search(&row).is_ok());
                // Labellers often mark a finding only once, so what the rules flag beside it is no
                // negative. And where the rules find one marked row, the rest need not flag too:
                // to force "Suggest PET-CT" up would teach its words to flag on their own.
                let is_flagged = |row: usize| self.problem.is_rule_flagged(row);
                let is_found = bag.witnesses.iter().copied().any(is_flagged);
                let is_known = |example: &Example| match example.positive {
                    true => !is_found || is_flagged(example.row),
                    false => !bag.positive || !is_flagged(example.row),
                };
                examples.extend(bag.rows.clone().map(example).filter(is_known));
            }
        }
        // No negative report need speak of the organ, and then saying nothing is the only negative.
        if examples.iter().all(|example| example.positive) {
            examples.push(Example::new(BLANK, false));
        }
        if self.problem.prior.is_some() {
            // A template repeats its sentences, and each is still one piece of evidence about the rules.
            let mut seen = FxHashSet::default();
            examples.retain(|example| {
                seen.insert((self.problem.rows.columns(example.row), example.positive))
            });
            examples
                .iter_mut()
                .filter(|example| example.positive)
                .for_each(|example| example.cost = COST_OF_A_MISS);
        }
        self.examples = examples;
    }
}
