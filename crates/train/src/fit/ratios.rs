//! The log-likelihood ratio of each feature, before any threshold is chosen.

use radsift_model::Term;

use super::tasks::Tasks;
use super::training_set::TrainingSet;
use crate::split::Split;
use crate::{Corpus, Error, Options};

/// What the log-likelihood rule would keep and flag at any threshold from 0 up.
#[derive(Clone, Debug)]
pub(crate) struct LogLikelihoods {
    /// The terms with a ratio above 0, highest first.
    pub terms: Vec<TermRatio>,
    /// Each labelled report's label, and its highest ratio as counted without its fold.
    pub held_out: Vec<(bool, f32)>,
}

/// One term's ratio, and the counts that it comes from.
#[derive(Clone, Debug)]
pub(crate) struct TermRatio {
    /// The term.
    pub term: Term,
    /// Its ratio.
    pub ratio: f32,
    /// The numbers of negative and of positive sentences that have it.
    pub sentences: [u32; 2],
}

/// Counts the features that `options.method` looks at, over the corpus's sentences.
pub(crate) fn log_likelihoods(
    corpus: &Corpus,
    split: &Split,
    options: &Options,
) -> Result<LogLikelihoods, Error> {
    let tasks = Tasks::new(corpus, split, options)?;
    let problem = tasks.sentences(false);
    if !problem.is_learnable() {
        return Err(Error::NothingToRead);
    }
    let without = |fold| TrainingSet::new(&problem, fold, false).map(|set| set.ratios());
    let folds = (0..problem.folds).map(without).collect::<Result<Vec<_>, _>>()?;
    let held_out = problem.bags.iter().map(|bag| {
        let columns = bag.rows.clone().flat_map(|row| problem.rows.columns(row));
        let ratios = columns.map(|&column| folds[bag.fold].0[column as usize]);
        (bag.positive, ratios.fold(0.0, f32::max))
    });

    let (ratios, counts) = without(problem.folds)?;
    let mut terms: Vec<TermRatio> = (tasks.columns.terms(corpus).zip(ratios).zip(counts.with))
        .filter(|((_, ratio), _)| *ratio > 0.0)
        .map(|((term, ratio), sentences)| TermRatio { term: term.clone(), ratio, sentences })
        .collect();
    terms.sort_by(|a, b| b.ratio.total_cmp(&a.ratio).then(b.sentences[1].cmp(&a.sentences[1])));
    Ok(LogLikelihoods { terms, held_out: held_out.collect() })
}
