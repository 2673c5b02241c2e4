//! The log-likelihood ratio of each feature, before any threshold is chosen.

use radsift_model::Term;

use super::counts::Counts;
use super::fitter::Fitter;
use super::lesson::Lesson;
use crate::split::Split;
use crate::{Corpus, Error, Options};

/// The fewest labelled rows that a feature of the log-likelihood rule is seen in.
const FREQUENCY_FLOOR: u32 = 5;

/// What the log-likelihood rule would keep and flag at any threshold from 0 up.
#[derive(Clone, Debug)]
pub struct LogLikelihoods {
    /// The terms with a ratio above 0, highest first.
    pub terms: Vec<TermRatio>,
    /// Each labelled report's label, and its highest ratio as counted without its fold.
    pub held_out: Vec<(bool, f32)>,
}

/// One term's ratio, and the counts that it comes from.
#[derive(Clone, Debug)]
pub struct TermRatio {
    /// The term.
    pub term: Term,
    /// Its ratio.
    pub ratio: f32,
    /// The numbers of negative and of positive sentences that have it.
    pub sentences: [u32; 2],
}

/// Counts the features that `options.method` looks at, over the corpus's sentences.
pub fn log_likelihoods(corpus: &Corpus, options: &Options) -> Result<LogLikelihoods, Error> {
    let all = Split::all(corpus);
    all.check()?;
    let fitter = Fitter::new(corpus, &all, options)?;
    let problem = fitter.sentences(false);
    if !problem.is_learnable() {
        return Err(Error::NothingToRead);
    }
    let without = |fold| Lesson::new(&problem, fold, false).map(|lesson| ratios(&lesson));
    let folds = (0..problem.folds).map(without).collect::<Result<Vec<_>, _>>()?;
    let held_out = problem.bags.iter().map(|bag| {
        let columns = bag.rows.clone().flat_map(|row| problem.rows.columns(row));
        let ratios = columns.map(|&column| folds[bag.fold].0[column as usize]);
        (bag.positive, ratios.fold(0.0, f32::max))
    });

    let (ratios, counts) = without(problem.folds)?;
    let mut terms: Vec<TermRatio> = (fitter.columns.terms(corpus).zip(ratios).zip(counts.with))
        .filter(|((_, ratio), _)| *ratio > 0.0)
        .map(|((term, ratio), sentences)| TermRatio { term: term.clone(), ratio, sentences })
        .collect();
    terms.sort_by(|a, b| b.ratio.total_cmp(&a.ratio).then(b.sentences[1].cmp(&a.sentences[1])));
    Ok(LogLikelihoods { terms, held_out: held_out.collect() })
}

/// Each column's ratio over a lesson's labelled rows, and the counts behind it.
pub(super) fn ratios(lesson: &Lesson) -> (Vec<f32>, Counts) {
    let rows = &lesson.problem.rows;
    let mut counts = Counts::new(rows.width());
    lesson.examples.iter().for_each(|example| counts.add(rows, [example.row], example.positive));
    (counts.log_likelihoods(FREQUENCY_FLOOR), counts)
}
