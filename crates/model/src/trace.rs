//! Every step from a text to one model's verdict.

use std::collections::BTreeMap;

use radsift_text::{Annotation, Document, Offsets, Span, TooLong};
use serde::Serialize;

use crate::{Assessment, Feature, History, Screener, Screening};

/// What each stage made of one report, with spans in the caller's unit.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Trace {
    /// Sections, sentences, tokens, concepts and cues.
    pub annotation: Annotation,
    /// The sentences that the model judged, in text order.
    pub sentences: Vec<SentenceTrace>,
    /// Scores above this flag.
    pub threshold: f32,
    /// The verdict, with the working behind its evidence.
    pub assessment: Assessment,
}

/// One sentence, as a model saw it.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct SentenceTrace {
    /// Where it is.
    #[serde(flatten)]
    pub span: Span,
    /// Its features, weightiest first, and those that the model does not know last.
    pub features: Vec<FeatureTrace>,
    /// Its calibrated score; `None` if the model judges only whole reports.
    pub score: Option<f32>,
}

/// One feature of a sentence.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct FeatureTrace {
    /// The feature, in readable form.
    pub term: String,
    /// Its share of the sentence's decision value; `None` if the model has none for it.
    pub weight: Option<f32>,
}

impl Screener {
    /// Follows `text` through the model at `index` of [`Self::models`].
    pub fn trace(&self, index: usize, text: &str, offsets: &Offsets) -> Result<Trace, TooLong> {
        let (model, assessor) = (&self.models()[index], &self.assessors[index]);
        let document = Document::read_without(&self.stock, text, assessor.featuriser.lexicon())?;
        let reading = assessor.featuriser.read(&document);
        let follow = |&sentence: &usize| {
            let row = assessor.row(&document, &reading, sentence);
            let (margin, classifier) = model.scorer.strongest(&row);
            let weights = classifier.map(|classifier| classifier.predictor.contributions(&row));
            let weight = |feature: &Feature| {
                let place = row.binary_search(assessor.columns.get(&feature.key())?).ok()?;
                Some(weights.as_ref()?[place])
            };
            let mut found = BTreeMap::new();
            assessor.featuriser.features(&document, &reading, sentence, |feature| {
                found.insert(feature.term(&document), weight(&feature));
            });
            let mut features: Vec<FeatureTrace> = found
                .into_iter()
                .map(|(term, weight)| FeatureTrace { term: term.to_string(), weight })
                .collect();
            let size = |feature: &FeatureTrace| feature.weight.map_or(-1.0, f32::abs);
            features.sort_by(|a, b| size(b).total_cmp(&size(a)));
            SentenceTrace {
                span: offsets.from_bytes(document.sentences[sentence].span),
                features,
                score: classifier.map(|_| model.calibration.probability(margin)),
            }
        };
        let (assessment, _) = assessor.assess(model, &document, true, &History::default(), true);
        let mut screening = Screening {
            study: document.study.clone(),
            assessments: vec![assessment],
            steps: Vec::new(),
            set_aside: Vec::new(),
        };
        screening.convert(offsets);
        Ok(Trace {
            annotation: document.annotate(offsets),
            sentences: reading.candidates.iter().map(follow).collect(),
            threshold: model.card.threshold,
            assessment: screening.assessments.swap_remove(0),
        })
    }
}
