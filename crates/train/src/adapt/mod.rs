//! Adapts a model to further labels: it follows the corrections among them, and keeps the rest.
//!
//! A model holds no report, so it cannot be trained again. Instead its weights get the least change
//! that mends its errors and keeps its verdicts on other reports.

mod base;
mod change;
mod rehearsal;

use radsift_ml::fit::folds;
use radsift_model::{Adapted, Card, Model};
use rayon::prelude::*;

use crate::fit::{FOLDS, confusion};
use crate::split::Split;
use crate::{Corpus, CorpusBuilder, Error, evaluate, train};
use base::Base;
use change::Judged;

/// The most unlabelled reports whose verdicts are kept, beside the built-in ones.
const MOST_UNLABELLED: usize = 10_000;

/// A model, and the reports to adapt it to.
pub struct Adaptation {
    corpus: Corpus,
    base: Base,
    /// The base's margin on each of the corpus's sentences.
    margins: Vec<f32>,
    /// The place of the first built-in report.
    rehearsed: usize,
}

impl Adaptation {
    /// Prepares to adapt `model`, for whose condition `reports` were read.
    pub fn new(model: Model, mut reports: CorpusBuilder) -> Result<Self, Error> {
        let base = Base::new(model, &reports.so_far().words)?;
        let rehearsed = reports.so_far().items.len();
        reports.add_unlabelled(&rehearsal::reports())?;
        let margins = base.margins(&reports);
        Ok(Self { corpus: reports.finish(), base, margins, rehearsed })
    }

    /// The adapted model, and the ids of the labelled reports that it still disagrees with.
    ///
    /// The seed draws only the folds behind the card. `note` goes before the earlier model's.
    pub fn train(&self, seed: u64, note: &str) -> Result<(Model, Vec<&str>), Error> {
        let corpus = &self.corpus;
        let mut all = Split::all(corpus);
        if all.labelled.is_empty() {
            return Err(Error::NoLabels);
        }
        let built_in: Vec<usize> =
            all.unlabelled.extract_if(.., |report| *report >= self.rehearsed).collect();
        all.unlabelled.truncate(MOST_UNLABELLED);
        let data = train::count(corpus, &all);
        all.unlabelled.extend(built_in);

        let before = Judged { corpus, margins: &self.margins, slope: self.base.slope() };
        let change = before.change(&all)?;
        let flags = |report: usize| {
            [before.margin(report, &[]), before.margin(report, &change)].map(|margin| margin > 0.0)
        };
        let count = |reports: &[usize], flagged| {
            reports.iter().filter(|&&report| flags(report) == flagged).count() as u32
        };
        let corrections =
            || all.labelled.iter().filter(|(report, label)| flags(*report)[0] != *label);
        let adapted = Adapted {
            earlier: evaluate::agreement(corpus, self.base.model().clone())?.into(),
            corrections: corrections().count() as u32,
            followed: corrections().filter(|(report, label)| flags(*report)[1] == *label).count()
                as u32,
            flags_lost: count(&all.unlabelled, [true, false]),
            flags_gained: count(&all.unlabelled, [false, true]),
        };
        let (terms, scorer) = self.base.plus(corpus.terms.iter().zip(change.iter().copied()));
        let earlier = self.base.model();
        let card = Card {
            program: env!("CARGO_PKG_VERSION").to_owned(),
            reading: radsift_text::READING,
            note: match earlier.card().note.as_str() {
                "" => note.to_owned(),
                earlier => {
                    format!("{note} Of the earlier model: {earlier}").trim_start().to_owned()
                }
            },
            data,
            seed,
            folds: FOLDS as u32,
            cross_validated: confusion(&all.labelled, &held_out(&before, &all, seed)?).into(),
            supervised: None,
            approved_words: Some(corpus.words.count_approved(&terms)),
            adapted: Some(adapted),
            ..earlier.card().clone()
        };
        let model =
            Model::new(card, corpus.condition.clone(), terms, scorer, earlier.calibration());
        let wrong =
            corpus.labelled.iter().enumerate().filter(|(at, known)| flags(*at)[1] != known.label);
        Ok((model, wrong.map(|(_, known)| known.report.id.as_str()).collect()))
    }
}

/// Each labelled report's margin after adapting to the other folds. A fold may lack a class, or be empty.
fn held_out(before: &Judged, all: &Split, seed: u64) -> Result<Vec<f32>, Error> {
    let folds = folds::stratified(&all.truth(), &all.groups(before.corpus), FOLDS, seed);
    let without = |fold| before.change(&all.hold_out(before.corpus, &folds, fold).0);
    let changes: Vec<Vec<f32>> =
        (0..FOLDS).into_par_iter().map(without).collect::<Result<_, _>>()?;
    let reports = all.labelled.iter().zip(&folds);
    Ok(reports.map(|(report, &fold)| before.margin(report.0, &changes[fold])).collect())
}
