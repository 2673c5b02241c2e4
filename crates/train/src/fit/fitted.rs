//! What a method learnt, and its decisions on reports.

use radsift_ml::Confusion;
use radsift_model::{Decision, History, Scorer};
use rayon::prelude::*;

use crate::Corpus;
use crate::corpus::Columns;

/// What a method learnt.
pub(crate) struct Fitted {
    pub columns: Columns,
    pub chosen: Learnt,
    /// For a LapSVM, the SVM with the same features and tuning.
    pub supervised: Option<Learnt>,
    pub folds: usize,
}

/// A scorer, and how it did in cross-validation.
pub(crate) struct Learnt {
    pub scorer: Scorer,
    /// Each labelled report's margin, from a scorer that had not seen its fold.
    pub held_out: Vec<f32>,
    pub settings: Vec<(&'static str, f64)>,
}

impl Fitted {
    /// The margin that `learnt` gives each of some reports.
    pub fn margins(&self, corpus: &Corpus, learnt: &Learnt, reports: &[usize]) -> Vec<f32> {
        decide(corpus, &self.columns, &learnt.scorer, reports, |decision, _| decision.margin)
    }
}

/// The counts that `margins` give on labelled reports.
pub(crate) fn confusion(labelled: &[(usize, bool)], margins: &[f32]) -> Confusion {
    labelled.iter().zip(margins).map(|(report, &margin)| (report.1, margin > 0.0)).collect()
}

/// Decides on each report, in the light of its patient's earlier ones among `reports`.
pub(super) fn decide<T: Send>(
    corpus: &Corpus,
    columns: &Columns,
    scorer: &Scorer,
    reports: &[usize],
    read: impl Fn(&Decision, &History) -> T + Sync,
) -> Vec<T> {
    let item = |place: usize| &corpus.items[reports[place]];
    let decide = |place: usize, history: &History| {
        scorer.decide(&columns.rows(corpus, reports[place]), &item(place).regions, history)
    };
    let mut histories = vec![History::default(); reports.len()];
    let mut dated: Vec<usize> =
        (0..reports.len()).filter(|&place| item(place).date.is_some()).collect();
    dated.sort_by_key(|&place| item(place).patient);
    for places in dated.chunk_by(|&a, &b| item(a).patient == item(b).patient) {
        let visit = |&place: &usize| (item(place).date, decide(place, &History::default()).tally);
        let visits: Vec<_> = places.iter().map(visit).collect();
        places
            .iter()
            .zip(History::before_each(&visits))
            .for_each(|(&place, history)| histories[place] = history);
    }
    histories
        .par_iter()
        .enumerate()
        .map(|(place, history)| read(&decide(place, history), history))
        .collect()
}
