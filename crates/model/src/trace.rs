//! Every step from a text to one model's verdict.

use std::collections::BTreeMap;

use radsift_ml::predict::Predictor;
use radsift_text::{Annotation, Document, Offsets, Span, Step, TooLong};
use serde::Serialize;

use crate::{Assessment, Feature, History, Screener, Screening};

/// What each stage made of one report, with spans in the caller's unit.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Trace {
    /// Sections, sentences, tokens, concepts and cues.
    pub annotation: Annotation,
    /// What the report asks to be done.
    pub steps: Vec<Step>,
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
    /// What that comes from, if the model adds its weights up.
    pub sum: Option<Sum>,
}

/// A linear model's arithmetic. The sentence is positive if the two add up to more than 0.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Sum {
    /// The sum of the sentence's weights.
    pub weights: f32,
    /// What the model adds for every sentence: its bias less its threshold.
    pub offset: f32,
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
        let rows = assessor.rows(model, &document, &reading);
        let follow = |(&sentence, row): (&usize, Vec<u32>)| {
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
            let linear = classifier.filter(|own| matches!(own.predictor, Predictor::Linear(_)));
            let offset = linear.map(|linear| linear.margin(&[]));
            SentenceTrace {
                sum: offset.map(|offset| Sum { weights: margin - offset, offset }),
                span: offsets.from_bytes(document.sentences[sentence].span),
                features,
                score: classifier.map(|_| model.calibration.probability(margin)),
            }
        };
        let (assessment, _) = assessor.assess(model, &document, true, &History::default(), true);
        let mut screening = Screening {
            study: document.study.clone(),
            assessments: vec![assessment],
            steps: document.steps.clone(),
            set_aside: Vec::new(),
        };
        screening.convert(offsets);
        Ok(Trace {
            annotation: document.annotate(offsets),
            sentences: reading.candidates.iter().zip(rows).map(follow).collect(),
            steps: screening.steps,
            threshold: model.card.threshold,
            assessment: screening.assessments.swap_remove(0),
        })
    }
}
