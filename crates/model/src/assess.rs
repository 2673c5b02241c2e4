//! One model's verdict on one document, with its evidence.

use std::sync::Arc;

use radsift_text::Document;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::column_set::ColumnSet;
use crate::facts::Summary;
use crate::reason::{is_critical, reasons};
use crate::working::{Shares, weightiest};
use crate::{
    Assessment, ConditionError, Coverage, Decision, Evidence, Explanation, FeatureKey, Featuriser,
    History, Label, Model, Reading, Tally, Verdict, Voter,
};

/// A model, compiled.
#[derive(Debug)]
pub(crate) struct Assessor {
    name: Arc<str>,
    pub featuriser: Featuriser,
    pub columns: FxHashMap<FeatureKey, u32>,
}

/// A candidate sentence's part in the verdict.
struct Part {
    label: Option<Label>,
    /// What ranks it among the evidence.
    strength: f32,
    /// What its score is calibrated from.
    margin: f32,
}

impl Assessor {
    pub fn new(model: &Model) -> Result<Self, ConditionError> {
        let featuriser = Featuriser::new(&model.condition)?;
        let columns = model.terms.iter().map(|term| term.key()).zip(0..).collect();
        Ok(Self { name: model.condition.name.as_str().into(), featuriser, columns })
    }

    pub fn assess(
        &self,
        model: &Model,
        document: &Document,
        is_whole: bool,
        history: &History,
        explain: bool,
    ) -> (Assessment, Tally) {
        let reading = self.featuriser.read(document);
        let coverage = if is_whole { self.featuriser.coverage(document) } else { Coverage::Unread };
        let rows = self.rows(model, document, &reading);
        let decision = model.scorer.decide(&rows, &document.study.regions, history);
        let shares = match decision.voter {
            Some(Voter::Bag(classifier)) => Some(Shares::new(classifier, &rows)),
            _ => None,
        };

        let (mut ranked, mut deciding) = (Vec::new(), Vec::new());
        for ((part, row), &sentence) in
            parts(&decision, shares.as_ref(), &rows).into_iter().zip(&rows).zip(&reading.candidates)
        {
            let against = || {
                model.scorer.negative.is_none()
                    && reading.label(document, sentence) == Some(Label::Negative)
            };
            let (label, strength) = match part.label {
                Some(Label::Positive) => (Label::Positive, part.strength),
                label if coverage.is_enough() && (label.is_some() || against()) => {
                    (Label::Negative, -part.strength)
                }
                _ => continue,
            };
            let why = explain.then(|| {
                Box::new(Explanation {
                    reasons: reasons(&self.featuriser, document, &reading, sentence, label),
                    critical: label == Label::Positive && is_critical(document, sentence),
                    concepts: document.concepts_of(&document.sentences[sentence]),
                    rules: self.rules_fired(document, &reading, sentence, label),
                    terms: weightiest(model, shares.as_ref(), row, label),
                })
            });
            let (span, score) =
                (document.sentences[sentence].span, model.calibration.probability(part.margin));
            ranked.push((strength, Evidence { span, label, score, why }));
            if (label == Label::Positive) == (decision.margin > 0.0) {
                deciding.push(sentence);
            }
        }
        let is_against = |evidence: &Evidence| evidence.label == Label::Negative;
        ranked.sort_by(|a, b| is_against(&a.1).cmp(&is_against(&b.1)).then(b.0.total_cmp(&a.0)));

        let verdict = coverage.verdict(decision.margin > 0.0);
        let score = model.calibration.probability(decision.margin);
        // A condition that reads only sentences of one kind, such as advice, is about no lesion.
        let has_findings = verdict == Verdict::Flagged && model.condition.needs.is_empty();
        let Summary { facts, findings, size_mm, category, sites } =
            self.featuriser.sum_up(document, &reading, &deciding, has_findings);
        // The sentence that describes a finding is read before the advice that it leads to.
        let describing: FxHashSet<u32> =
            findings.iter().map(|finding| finding.span.start).collect();
        ranked.sort_by_key(|(_, evidence)| {
            is_against(evidence) || !describing.contains(&evidence.span.start)
        });
        let evidence = ranked.into_iter().map(|ranked| ranked.1).collect();
        (
            Assessment {
                condition: self.name.clone(),
                verdict,
                score,
                coverage,
                evidence,
                facts,
                findings,
                size_mm,
                category,
                sites,
            },
            decision.tally,
        )
    }

    /// The row of each candidate sentence.
    pub fn rows(&self, model: &Model, document: &Document, reading: &Reading) -> Vec<Vec<u32>> {
        let mut found = ColumnSet::new(model.terms.len());
        let row = |&sentence: &usize| {
            self.featuriser.features(document, reading, sentence, |feature| {
                if let Some(&column) = self.columns.get(&feature.key()) {
                    found.insert(column);
                }
            });
            found.take()
        };
        reading.candidates.iter().map(row).collect()
    }
}

/// Each sentence's part. A flagged report always has a positive one.
///
/// Where the report was judged as a whole, the positive sentences are those whose features add at
/// least half as much as the strongest sentence's, and they share the report's score.
fn parts(decision: &Decision, shares: Option<&Shares>, rows: &[Vec<u32>]) -> Vec<Part> {
    let part = |(sentence, row): (&crate::SentenceDecision, &Vec<u32>)| Part {
        label: sentence.label,
        strength: shares.map_or(sentence.margin, |shares| shares.of(row).sum()),
        margin: sentence.margin,
    };
    let mut parts: Vec<Part> = decision.sentences.iter().zip(rows).map(part).collect();
    if decision.margin > 0.0 && decision.voter != Some(&Voter::Conservative) {
        let strongest = parts.iter().map(|part| part.strength).fold(f32::NEG_INFINITY, f32::max);
        for part in parts.iter_mut().filter(|part| part.strength >= strongest.min(strongest / 2.0))
        {
            (part.label, part.margin) = (Some(Label::Positive), decision.margin);
        }
    }
    parts
}
