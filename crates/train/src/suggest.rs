//! Active learning: which reports to label next.

use radsift_ml::fit::{Graph, GraphSettings, Rows};
use radsift_model::{FeatureKind, Featuriser, Term, union};
use radsift_text::tokenise;
use rustc_hash::FxHashSet;

use crate::corpus::Columns;
use crate::fit::{Need, fit};
use crate::split::Split;
use crate::train::calibrate;
use crate::{Aim, Corpus, Error, Learner, Method, Options};

/// The picks are spread over this many times as many candidates.
const SHORTLIST: usize = 4;

/// A report that is worth labelling.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Suggestion {
    /// Its place among the corpus's unlabelled reports, in the order in which they were given.
    pub report: usize,
    /// Its score, once there are enough labels for a model.
    pub score: Option<f32>,
}

/// Up to `count` unlabelled reports, the most useful first: near the threshold, and unlike each other.
///
/// Until there are enough labels for a model, every other candidate is one that the condition's
/// rules flag or that affirms its name, and the rest are random.
pub fn suggest(corpus: &Corpus, count: usize, seed: u64) -> Result<Vec<Suggestion>, Error> {
    let all = Split::all(corpus);
    if all.unlabelled.is_empty() {
        return Err(Error::NoUnlabelled);
    }
    let picks = pick(corpus, &all, &all.unlabelled, count, seed)?.into_iter();
    Ok(picks.map(|pick| Suggestion { report: pick.report - all.labelled.len(), ..pick }).collect())
}

/// As [`suggest`], among `candidates`; a report is named by its index in the corpus.
pub(crate) fn pick(
    corpus: &Corpus,
    split: &Split,
    candidates: &[usize],
    count: usize,
    seed: u64,
) -> Result<Vec<Suggestion>, Error> {
    let mut texts: FxHashSet<u32> =
        split.labelled.iter().map(|report| corpus.items[report.0].text).collect();
    let mut candidates = candidates.to_vec();
    fastrand::Rng::with_seed(seed).shuffle(&mut candidates);
    candidates.retain(|&report| texts.insert(corpus.items[report].text));

    let method = Method::of(Learner::Svm);
    let fitted = split.check().and_then(|()| {
        fit(corpus, split, &Options { method, aim: Aim::MacroF1, seed }, Need::Verdicts)
    });
    let (mut ranked, columns) = match fitted {
        Ok(fitted) => {
            let margins = fitted.margins(corpus, &fitted.chosen, &candidates);
            let mut ranked: Vec<(usize, f32)> = candidates.into_iter().zip(margins).collect();
            ranked.sort_by(|a, b| a.1.abs().total_cmp(&b.1.abs()));
            let calibration = calibrate(split, &fitted.chosen.held_out);
            let scored = |(report, margin)| Suggestion {
                report,
                score: Some(calibration.probability(margin)),
            };
            (ranked.into_iter().map(scored).collect(), fitted.columns)
        }
        Err(error) if error.wants_labels() => {
            let everything = Split {
                labelled: candidates.iter().map(|&report| (report, false)).collect(),
                unlabelled: Vec::new(),
            };
            let columns = Columns::choose(corpus, &everything, method)?;
            (without_model(corpus, &columns, candidates), columns)
        }
        Err(error) => return Err(error),
    };
    ranked.truncate(count.saturating_mul(SHORTLIST));
    spread(corpus, &columns, ranked, count)
}

/// Likely positives and other reports by turns.
fn without_model(corpus: &Corpus, columns: &Columns, candidates: Vec<usize>) -> Vec<Suggestion> {
    let name = &corpus.condition.name;
    let words: Vec<String> = tokenise(name).iter().map(|token| token.normal_form(name)).collect();
    let hints = |term: &Term| match term.kind {
        FeatureKind::Reading => term.words == [Featuriser::RULES_FLAG],
        FeatureKind::Word => {
            corpus.condition.rule.is_empty() && !term.negated && words.contains(&term.words[0])
        }
        _ => false,
    };
    let hints: Vec<bool> = columns.terms(corpus).map(hints).collect();
    let mut turns = [0, 0];
    let mut turn = |report: usize| {
        let likely =
            columns.rows(corpus, report).iter().flatten().any(|&column| hints[column as usize]);
        turns[usize::from(likely)] += 1;
        (turns[usize::from(likely)], !likely, report)
    };
    let mut order: Vec<_> = candidates.into_iter().map(&mut turn).collect();
    order.sort_unstable();
    order.into_iter().map(|(.., report)| Suggestion { report, score: None }).collect()
}

/// The first `count` of `ranked`, passing over the graph neighbours of earlier picks while others remain.
fn spread(
    corpus: &Corpus,
    columns: &Columns,
    ranked: Vec<Suggestion>,
    count: usize,
) -> Result<Vec<Suggestion>, Error> {
    if ranked.len() <= count {
        return Ok(ranked);
    }
    let rows = Rows::binary(
        columns.len(),
        ranked.iter().map(|pick| union(&columns.rows(corpus, pick.report))),
    );
    let graph = Graph::new(
        &rows.unit_length(),
        GraphSettings { neighbours: 1, ..GraphSettings::default() },
    )?;
    let mut covered = vec![false; ranked.len()];
    let is_fresh = |&(row, _): &(usize, Suggestion)| {
        let fresh = !std::mem::replace(&mut covered[graph.representative(row)], true);
        graph.neighbours(row).filter(|_| fresh).for_each(|neighbour| covered[neighbour] = true);
        fresh
    };
    let (fresh, passed): (Vec<_>, Vec<_>) = ranked.into_iter().enumerate().partition(is_fresh);
    Ok(fresh.into_iter().chain(passed).take(count).map(|pick| pick.1).collect())
}
