//! Which reports a fit may see.

use radsift_ml::fit::folds;
use rustc_hash::FxHashSet;

use crate::{Corpus, Error};

/// The fewest positive, and the fewest negative, reports that training takes.
pub const LEAST_LABELS: usize = 5;

/// Some of a corpus's reports, by their index.
#[derive(Clone, Debug, Default)]
pub(crate) struct Split {
    pub labelled: Vec<(usize, bool)>,
    pub unlabelled: Vec<usize>,
}

impl Split {
    /// Every report, in an order that owes nothing to the order in which they were given.
    pub fn all(corpus: &Corpus) -> Self {
        let mut reports: Vec<usize> = (0..corpus.items.len()).collect();
        reports.sort_by_key(|&report| {
            let known =
                corpus.labelled.get(report).map(|known| (known.label, &known.report.patient));
            (known.is_none(), corpus.items[report].fingerprint, known)
        });
        let unlabelled = reports.split_off(corpus.labelled.len());
        let labelled = reports.into_iter().map(|report| (report, corpus.labelled[report].label));
        Self { labelled: labelled.collect(), unlabelled }
    }

    pub fn truth(&self) -> Vec<bool> {
        self.labelled.iter().map(|report| report.1).collect()
    }

    pub fn positives(&self) -> usize {
        self.labelled.iter().filter(|report| report.1).count()
    }

    /// Refuses labels that are too few to learn from.
    pub fn check(&self) -> Result<(), Error> {
        let positives = self.positives();
        match (positives, self.labelled.len() - positives) {
            (0, 0) => Err(Error::NoLabels),
            (..LEAST_LABELS, _) => Err(Error::FewPositives(positives)),
            (_, negatives @ ..LEAST_LABELS) => Err(Error::FewNegatives(negatives)),
            _ => Ok(()),
        }
    }

    /// Each labelled report's group: reports share one if they share a patient or a text.
    pub fn groups(&self, corpus: &Corpus) -> Vec<u32> {
        let items = self.labelled.iter().map(|report| &corpus.items[report.0]);
        let (patients, texts): (Vec<u32>, Vec<u32>) =
            items.map(|item| (item.patient, item.text)).unzip();
        folds::link(&[&patients, &texts])
    }

    /// Each labelled report's fold, and the number of folds: `most`, unless a class has fewer groups.
    pub fn folds(
        &self,
        corpus: &Corpus,
        most: usize,
        seed: u64,
    ) -> Result<(Vec<usize>, usize), Error> {
        let (truth, groups) = (self.truth(), self.groups(corpus));
        let spread = |class: bool| {
            let members = truth.iter().zip(&groups).filter(|pair| *pair.0 == class);
            members.map(|pair| pair.1).collect::<FxHashSet<_>>().len()
        };
        let count = most.min(spread(true)).min(spread(false));
        if count < 2 {
            return Err(Error::OneGroup);
        }
        Ok((folds::stratified(&truth, &groups, count, seed), count))
    }

    /// What is left to learn from when one fold is held out, and the reports of that fold.
    ///
    /// An unlabelled report goes too if it shares its patient or its text with one of them.
    pub fn hold_out(
        &self,
        corpus: &Corpus,
        folds: &[usize],
        fold: usize,
    ) -> (Self, Vec<(usize, bool)>) {
        let part = |held: bool| -> Vec<(usize, bool)> {
            let members = self.labelled.iter().zip(folds).filter(|pair| (*pair.1 == fold) == held);
            members.map(|pair| *pair.0).collect()
        };
        let held = part(true);
        let items = held.iter().map(|report| &corpus.items[report.0]);
        let (patients, texts): (FxHashSet<u32>, FxHashSet<u32>) =
            items.map(|item| (item.patient, item.text)).unzip();
        let unrelated = |&report: &usize| {
            let item = &corpus.items[report];
            !patients.contains(&item.patient) && !texts.contains(&item.text)
        };
        let unlabelled = self.unlabelled.iter().copied().filter(unrelated).collect();
        (Self { labelled: part(false), unlabelled }, held)
    }

    /// Keeps `size` random labels, and makes the other reports unlabelled.
    ///
    /// The classes keep their shares, except that each gets as many as training needs.
    pub fn with_labels(&self, size: usize, random: &mut fastrand::Rng) -> Self {
        let mut labelled = self.labelled.clone();
        random.shuffle(&mut labelled);
        let share = (size * self.positives() + labelled.len() / 2) / labelled.len();
        let positives = share.min(size.saturating_sub(LEAST_LABELS)).max(LEAST_LABELS);
        let mut wanted = [size.saturating_sub(positives), positives];
        let mut take = |report: &(usize, bool)| {
            let wanted = &mut wanted[usize::from(report.1)];
            wanted.checked_sub(1).map(|fewer| *wanted = fewer).is_some()
        };
        let (labelled, hidden): (Vec<_>, Vec<_>) = labelled.into_iter().partition(&mut take);
        let hidden = hidden.into_iter().map(|report| report.0);
        Self { labelled, unlabelled: self.unlabelled.iter().copied().chain(hidden).collect() }
    }
}
