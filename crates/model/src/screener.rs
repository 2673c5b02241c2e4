//! Screens reports with a set of models.

use std::sync::Arc;

use radsift_text::{Document, Lexicon, TooLong};

use crate::assess::Assessor;
use crate::{Featuriser, History, Model, ModelError, Screening, Tally};

/// Screens reports with a set of models. Models with the same vocabulary share one reading of the text.
#[derive(Debug)]
pub struct Screener {
    models: Vec<Model>,
    assessors: Vec<Assessor>,
    lexicons: Vec<Arc<Lexicon>>,
}

impl Screener {
    /// Prepares `models` for use.
    pub fn new(models: Vec<Model>) -> Result<Self, ModelError> {
        let (mut assessors, mut lexicons): (Vec<Assessor>, Vec<Arc<Lexicon>>) =
            (Vec::new(), Vec::new());
        for (index, model) in models.iter().enumerate() {
            let same_words = |other: &Model| {
                other.vocabulary == model.vocabulary
                    && other.condition.vocabulary == model.condition.vocabulary
            };
            let (lexicon, featuriser) = match models[..index]
                .iter()
                .position(same_words)
                .map(|twin| assessors[twin].lexicon)
            {
                Some(shared) => {
                    (shared, Featuriser::with_lexicon(lexicons[shared].clone(), &model.condition)?)
                }
                None => {
                    let featuriser = Featuriser::new(&model.vocabulary, &model.condition)?;
                    lexicons.push(featuriser.lexicon().clone());
                    (lexicons.len() - 1, featuriser)
                }
            };
            assessors.push(Assessor::new(model, lexicon, featuriser));
        }
        Ok(Self { models, assessors, lexicons })
    }

    /// The models, in the order of the assessments.
    pub fn models(&self) -> &[Model] {
        &self.models
    }

    /// The lexicon of the first model, for annotating a report as the models read it.
    pub fn lexicon(&self) -> Option<&Lexicon> {
        self.lexicons.first().map(Arc::as_ref)
    }

    /// Screens one report, as if it were the patient's first. Spans count bytes.
    pub fn screen(&self, text: &str) -> Result<Screening, TooLong> {
        Ok(self.run(text, &[], false)?.0)
    }

    /// As [`Self::screen`], with the working behind each piece of evidence.
    pub fn explain(&self, text: &str) -> Result<Screening, TooLong> {
        Ok(self.run(text, &[], true)?.0)
    }

    /// Whether a model draws on earlier reports, so that [`Self::screen_patient`] can differ from [`Self::screen`].
    pub fn uses_history(&self) -> bool {
        self.models.iter().any(|model| model.scorer.uses_history())
    }

    /// Screens one patient's reports, given as (date, text) in any order, each in the light of those dated earlier.
    pub fn screen_patient<D: Ord>(
        &self,
        reports: &[(Option<D>, &str)],
    ) -> Vec<Result<Screening, TooLong>> {
        let alone: Vec<_> = reports.iter().map(|report| self.run(report.1, &[], false)).collect();
        if !self.uses_history() {
            return alone.into_iter().map(|result| Ok(result?.0)).collect();
        }
        let of_model = |model: usize| {
            let tallies = alone
                .iter()
                .map(|result| result.as_ref().map_or(Tally::default(), |found| found.1[model]));
            History::before_each(
                &reports.iter().map(|report| report.0.as_ref()).zip(tallies).collect::<Vec<_>>(),
            )
        };
        let histories: Vec<Vec<History>> = (0..self.models.len()).map(of_model).collect();
        let again = |(at, report): (usize, &(Option<D>, &str))| {
            let before: Vec<History> = histories.iter().map(|model| model[at]).collect();
            Ok(self.run(report.1, &before, false)?.0)
        };
        reports.iter().enumerate().map(again).collect()
    }

    /// `histories` holds one for each model, or none at all.
    fn run(
        &self,
        text: &str,
        histories: &[History],
        explain: bool,
    ) -> Result<(Screening, Vec<Tally>), TooLong> {
        let documents = self.lexicons.iter().map(|lexicon| Document::read(text, lexicon));
        let documents: Vec<Document> = documents.collect::<Result<_, _>>()?;
        let assess = |(at, assessor): (usize, &Assessor)| {
            let history = histories.get(at).copied().unwrap_or_default();
            assessor.assess(&self.models[at], &documents[assessor.lexicon], &history, explain)
        };
        let (assessments, tallies) = self.assessors.iter().enumerate().map(assess).unzip();
        let study = documents.into_iter().next().map(|document| document.study).unwrap_or_default();
        Ok((Screening { study, assessments }, tallies))
    }
}
