//! Puts each method together from sentence classifiers and voters.

use radsift_ml::fit::{BayesianNetwork, NaiveBayes, RandomForest};
use radsift_model::{Classifier, Label, Scorer, Voter};

use super::fitted::{Fitted, Learnt};
use super::problem::Problem;
use super::search::{Search, Tuned};
use super::tasks::Tasks;
use super::{learners, svm, threshold};
use crate::split::Split;
use crate::{Aim, Corpus, Error, Learner, Level, Method, Options};

/// The learners whose report classifiers an ensemble chooses from, as in Martinez et al.
const ENSEMBLE: [Learner; 4] =
    [Learner::Svm, Learner::NaiveBayes, Learner::BayesNet, Learner::Forest];

/// The most sentences to learn important negatives from, where they decide no verdict.
const SENTENCES_FOR_EVIDENCE: usize = 15_000;

/// How much of a model is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Need {
    /// Only what decides a report.
    Verdicts,
    /// The sentences that speak against the condition too.
    Evidence,
}

/// Tunes and trains a method on a split.
pub(crate) fn fit(
    corpus: &Corpus,
    split: &Split,
    options: &Options,
    need: Need,
) -> Result<Fitted, Error> {
    Fitter { tasks: Tasks::new(corpus, split, options)? }.fit(need)
}

struct Fitter<'a> {
    tasks: Tasks<'a>,
}

/// A scorer for each fold and then for the whole.
#[derive(Clone)]
struct Plan {
    scorers: Vec<Scorer>,
    settings: Vec<(&'static str, f64)>,
}

impl Fitter<'_> {
    fn fit(self, need: Need) -> Result<Fitted, Error> {
        let method = self.tasks.options.method;
        let plans = match method.learner {
            Learner::Top(k) => vec![self.ensemble(k)?],
            Learner::AllIn => vec![self.ensemble(usize::MAX)?],
            _ => self.single(method, need)?,
        };
        let mut learnt = plans.into_iter().map(|mut plan| Learnt {
            held_out: self.tasks.held_out(&plan.scorers, |decision, _| decision.margin),
            scorer: plan.scorers.swap_remove(self.tasks.count),
            settings: plan.settings,
        });
        let (chosen, supervised) = (learnt.next().expect("every method has a plan"), learnt.next());
        Ok(Fitted { chosen, supervised, columns: self.tasks.columns, folds: self.tasks.count })
    }

    /// The method's plan, followed for a LapSVM by the supervised SVM's.
    fn single(&self, method: Method, need: Need) -> Result<Vec<Plan>, Error> {
        let pooled = method != method.supervised();
        let empty =
            Plan { scorers: vec![Scorer::default(); self.tasks.count + 1], settings: Vec::new() };
        match method.level {
            Level::Report => {
                let versions =
                    self.tune(&self.tasks.bags(pooled), method, self.tasks.options.aim)?;
                Ok(versions.into_iter().map(|tuned| empty.with_voters(tuned, Voter::Bag)).collect())
            }
            Level::Structural => {
                let base = self.sentence_stage()?;
                let versions = self.tune(
                    &self.tasks.structure(&base.scorers),
                    method,
                    self.tasks.options.aim,
                )?;
                Ok(versions
                    .into_iter()
                    .map(|tuned| base.with_voters(tuned, Voter::Structural))
                    .collect())
            }
            Level::Conservative | Level::Balanced => {
                let versions =
                    self.tune(&self.tasks.sentences(pooled), method, self.tasks.options.aim)?;
                let voter = if method.level == Level::Balanced {
                    Voter::Balanced
                } else {
                    Voter::Conservative
                };
                let mut plans: Vec<Plan> = versions
                    .into_iter()
                    .map(|tuned| {
                        empty.with(tuned, |scorer, classifier| scorer.positive.push(classifier))
                    })
                    .map(|plan| plan.with_voter(&voter))
                    .collect();
                // The screener shows the rules' negatives for a model that has no classifier of them.
                if method.level == Level::Balanced
                    || need == Need::Evidence && !self.tasks.sees_rules()
                {
                    let negative = self.negative(&plans[0].scorers[self.tasks.count], method)?;
                    for plan in &mut plans {
                        let scorers = plan.scorers.iter_mut().zip(&negative);
                        scorers.for_each(|(scorer, classifier)| {
                            scorer.negative = Some(classifier.clone())
                        });
                    }
                }
                Ok(plans)
            }
        }
    }

    /// Both sentence classifiers, with no voter yet.
    fn sentence_stage(&self) -> Result<Plan, Error> {
        let method = Method { level: Level::Balanced, ..Method::of(Learner::Svm) };
        let mut plan = self.single(method, Need::Evidence)?.swap_remove(0);
        plan.scorers.iter_mut().for_each(|scorer| scorer.voters.clear());
        Ok(Plan { settings: Vec::new(), ..plan })
    }

    /// The classifier of important negatives for each fold; none where there are too few to learn from.
    fn negative(&self, positive: &Scorer, method: Method) -> Result<Vec<Classifier>, Error> {
        if matches!(method.learner, Learner::Rules | Learner::Keywords) {
            return Ok(self.rule(method.learner, Label::Negative).classifiers);
        }
        let marked = self
            .tasks
            .split
            .labelled
            .iter()
            .any(|report| self.tasks.corpus.marks(report.0).contains(&Some(Label::Negative)));
        if !marked && self.tasks.sees_rules() {
            return Ok(self.rule(Learner::Rules, Label::Negative).classifiers);
        }
        let most =
            if method.level == Level::Balanced { usize::MAX } else { SENTENCES_FOR_EVIDENCE };
        let problem = self.tasks.negative_sentences(positive, marked, most);
        if !problem.is_learnable() {
            return Ok(Vec::new());
        }
        let method = Method { hybrid: false, ..method.supervised() };
        Ok(self.tune(&problem, method, Aim::MacroF1)?.swap_remove(0).swap_remove(0).classifiers)
    }

    /// Any of the `k` report classifiers with the best cross-validated merit.
    fn ensemble(&self, k: usize) -> Result<Plan, Error> {
        let aim = self.tasks.options.aim;
        let base = self.sentence_stage()?;
        let (bags, structure) = (self.tasks.bags(false), self.tasks.structure(&base.scorers));
        let tune = |problem, learner| {
            Ok::<_, Error>(self.tune(problem, Method::of(learner), aim)?.swap_remove(0))
        };
        let mut members =
            vec![base.with_voter(&Voter::Conservative), base.with_voter(&Voter::Balanced)];
        members.push(base.with_voters(tune(&bags, Learner::LogLikelihood)?, Voter::Bag));
        for learner in ENSEMBLE {
            members.push(base.with_voters(tune(&bags, learner)?, Voter::Bag));
            members.push(base.with_voters(tune(&structure, learner)?, Voter::Structural));
        }

        let truth = self.tasks.split.truth();
        let merit = |plan: &Plan| {
            threshold::at_zero(
                &truth,
                &self.tasks.held_out(&plan.scorers, |decision, _| decision.margin),
                aim,
            )
            .merit
        };
        let mut ranked: Vec<(f64, Plan)> =
            members.into_iter().map(|plan| (merit(&plan), plan)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked.truncate(k);
        let mut plan = Plan { settings: vec![("voters", ranked.len() as f64)], ..base };
        for (_, member) in ranked {
            plan.scorers
                .iter_mut()
                .zip(member.scorers)
                .for_each(|(all, one)| all.voters.extend(one.voters));
        }
        Ok(plan)
    }

    /// The classifiers of which any may say yes; for a LapSVM, the supervised SVM's follow.
    fn tune(&self, problem: &Problem, method: Method, aim: Aim) -> Result<Vec<Vec<Tuned>>, Error> {
        if matches!(method.learner, Learner::Rules | Learner::Keywords) {
            return Ok(vec![vec![self.rule(method.learner, Label::Positive)]]);
        }
        if !problem.is_learnable() {
            return Err(Error::NothingToRead);
        }
        let search = &Search::new(problem, method.cfs, aim)?;
        let forest = RandomForest { seed: self.tasks.options.seed, ..RandomForest::default() };
        let versions = match method.learner {
            Learner::NaiveBayes => vec![learners::tune(search, &NaiveBayes)?],
            Learner::BayesNet => vec![learners::tune(search, &BayesianNetwork::default())?],
            Learner::Forest => vec![learners::tune(search, &forest)?],
            Learner::LogLikelihood => vec![learners::tune_log_likelihood(search)?],
            _ => svm::tune(search, method)?,
        };
        let rule = method.hybrid.then(|| learners::tune_log_likelihood(search)).transpose()?;
        Ok(versions
            .into_iter()
            .map(|tuned| [tuned].into_iter().chain(rule.clone()).collect())
            .collect())
    }

    fn rule(&self, learner: Learner, label: Label) -> Tuned {
        let classifier = Classifier {
            predictor: self.tasks.columns.rule(self.tasks.corpus, learner, label),
            threshold: 0.0,
        };
        Tuned { classifiers: vec![classifier; self.tasks.count + 1], settings: Vec::new() }
    }
}

impl Plan {
    /// This plan with each fold's classifiers placed in its scorer by `add`.
    fn with(&self, tuned: Vec<Tuned>, add: impl Fn(&mut Scorer, Classifier)) -> Self {
        let mut plan = self.clone();
        for Tuned { classifiers, settings } in tuned {
            plan.scorers
                .iter_mut()
                .zip(classifiers)
                .for_each(|(scorer, classifier)| add(scorer, classifier));
            plan.settings.extend(settings);
        }
        plan
    }

    fn with_voters(&self, tuned: Vec<Tuned>, voter: fn(Classifier) -> Voter) -> Self {
        self.with(tuned, |scorer, classifier| scorer.voters.push(voter(classifier)))
    }

    fn with_voter(&self, voter: &Voter) -> Self {
        let mut plan = self.clone();
        plan.scorers.iter_mut().for_each(|scorer| scorer.voters.push(voter.clone()));
        plan
    }
}
