//! Screens reports with a set of models.

use std::sync::Arc;

use radsift_text::{Document, Lexicon, TooLong};
use rustc_hash::FxHashMap;

use crate::{
    Assessment, Coverage, Evidence, Explanation, FeatureKey, Featuriser, Label, Model, ModelError,
    Reading,
};
use crate::{RuleFired, Screening, TermWeight, Verdict};

/// The most terms that an explanation lists.
const TERMS_SHOWN: usize = 8;

/// Screens reports with a set of models. Models with the same vocabulary share one reading of the text.
#[derive(Debug)]
pub struct Screener {
    models: Vec<Model>,
    compiled: Vec<Compiled>,
    lexicons: Vec<Arc<Lexicon>>,
}

#[derive(Debug)]
struct Compiled {
    name: Arc<str>,
    /// An index into the screener's lexicons.
    lexicon: usize,
    featuriser: Featuriser,
    columns: FxHashMap<FeatureKey, u32>,
}

impl Screener {
    /// Prepares `models` for use.
    pub fn new(models: Vec<Model>) -> Result<Self, ModelError> {
        let (mut compiled, mut lexicons): (Vec<Compiled>, Vec<Arc<Lexicon>>) =
            (Vec::new(), Vec::new());
        for (index, model) in models.iter().enumerate() {
            let same_words = |other: &Model| {
                other.vocabulary == model.vocabulary
                    && other.condition.vocabulary == model.condition.vocabulary
            };
            let (lexicon, featuriser) = match models[..index]
                .iter()
                .position(same_words)
                .map(|twin| compiled[twin].lexicon)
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
            let columns = model.scorer.terms.iter().map(|term| term.key()).zip(0..).collect();
            compiled.push(Compiled {
                name: model.condition.name.as_str().into(),
                lexicon,
                featuriser,
                columns,
            });
        }
        Ok(Self { models, compiled, lexicons })
    }

    /// The models, in the order of the assessments.
    pub fn models(&self) -> &[Model] {
        &self.models
    }

    /// The lexicon of the first model, for annotating a report as the models read it.
    pub fn lexicon(&self) -> Option<&Lexicon> {
        self.lexicons.first().map(Arc::as_ref)
    }

    /// Screens one report. Spans count bytes.
    pub fn screen(&self, text: &str) -> Result<Screening, TooLong> {
        self.run(text, false)
    }

    /// As [`Self::screen`], with the working behind each piece of evidence.
    pub fn explain(&self, text: &str) -> Result<Screening, TooLong> {
        self.run(text, true)
    }

    fn run(&self, text: &str, explain: bool) -> Result<Screening, TooLong> {
        let documents: Vec<Document> = self
            .lexicons
            .iter()
            .map(|lexicon| Document::read(text, lexicon))
            .collect::<Result<_, _>>()?;
        let assess = |(model, compiled): (&Model, &Compiled)| {
            compiled.assess(model, &documents[compiled.lexicon], explain)
        };
        let assessments = self.models.iter().zip(&self.compiled).map(assess).collect();
        Ok(Screening {
            study: documents.into_iter().next().map(|document| document.study).unwrap_or_default(),
            assessments,
        })
    }
}

impl Compiled {
    fn assess(&self, model: &Model, document: &Document, explain: bool) -> Assessment {
        let reading = self.featuriser.read(document);
        let coverage = self.featuriser.coverage(document);
        let (mut evidence, mut facts, mut row) = (Vec::new(), Vec::new(), Vec::new());
        let mut score = 0.0_f32;
        for &sentence in &reading.candidates {
            row.clear();
            self.featuriser.features(document, &reading, sentence, |feature| {
                row.extend(self.columns.get(&feature.key()))
            });
            row.sort_unstable();
            row.dedup();
            let decision = model.scorer.predictor.decision(&row);
            let probability = 1.0 / (1.0 + (-decision).exp());
            score = score.max(probability);
            let label = if decision > model.scorer.threshold {
                Label::Positive
            } else if matches!(coverage, Coverage::Full | Coverage::Partial)
                && reading.speaks_against(document, sentence)
            {
                Label::Negative
            } else {
                continue;
            };
            let why = explain.then(|| self.explanation(model, document, &reading, sentence, &row));
            evidence.push(Evidence {
                span: document.sentences[sentence].span,
                label,
                score: probability,
                why,
            });
            reading.collect_facts(document, sentence, &mut facts);
        }
        let strength = |evidence: &Evidence| {
            if evidence.label == Label::Positive { 1.0 + evidence.score } else { -evidence.score }
        };
        evidence.sort_by(|a, b| strength(b).total_cmp(&strength(a)));
        let verdict = match (evidence.first().map(|strongest| strongest.label), coverage) {
            (Some(Label::Positive), _) => Verdict::Flagged,
            (_, Coverage::Full | Coverage::Partial) => Verdict::NotFlagged,
            (_, Coverage::Absent | Coverage::NotEnglish) => Verdict::NotAssessed,
        };
        Assessment { condition: self.name.clone(), verdict, score, coverage, evidence, facts }
    }

    fn explanation(
        &self,
        model: &Model,
        document: &Document,
        reading: &Reading,
        sentence: usize,
        row: &[u32],
    ) -> Explanation {
        let sentence = &document.sentences[sentence];
        let fired = reading.stances[sentence.statements.clone()].iter().filter_map(|stance| {
            let rule = &self.featuriser.rules[stance.rule?.0].rule;
            let overruled_by = stance
                .overruled_by
                .map(|statement| document.sentences[document.statements[statement].sentence].span);
            Some(RuleFired {
                name: rule.name.clone(),
                description: rule.description.clone(),
                overruled_by,
            })
        });
        let mut rules: Vec<RuleFired> = fired.collect();
        rules.dedup();
        let mut weights: Vec<(u32, f32)> = row
            .iter()
            .copied()
            .zip(model.scorer.predictor.contributions(row))
            .filter(|(_, weight)| *weight != 0.0)
            .collect();
        weights.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        let named = |&(column, weight): &(u32, f32)| TermWeight {
            term: model.scorer.terms[column as usize].to_string(),
            weight,
        };
        Explanation {
            concepts: document.concepts_of(sentence),
            rules,
            terms: weights.iter().take(TERMS_SHOWN).map(named).collect(),
        }
    }
}
