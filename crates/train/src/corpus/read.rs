//! What the trainer takes from one report's text.

use std::hash::{Hash, Hasher};

use radsift_formats::Report;
use radsift_model::{Feature, FeatureKey, FeatureKind, Featuriser, Label};
use radsift_text::{Document, Region, Span};

use super::privacy::Words;

/// One report, reduced to keys.
pub(super) struct Read {
    /// Each candidate sentence's features, and whether they quote nothing outside the lexicon.
    pub rows: Vec<Vec<(FeatureKey, bool)>>,
    /// Every sentence.
    pub sentences: Vec<Span>,
    /// The candidates among them.
    pub candidates: Vec<usize>,
    /// The same for texts that differ only in case, spacing and spelling.
    pub fingerprint: u64,
    pub regions: Vec<Region>,
}

impl Read {
    pub fn new(document: Document, featuriser: &Featuriser, words: &Words) -> Self {
        let is_public = |feature: &Feature| {
            feature.kind != FeatureKind::Phrase
                && feature.tokens().all(|token| words.is_public(document.tokens[token].key))
        };
        let reading = featuriser.read(&document);
        let row = |&sentence: &usize| {
            let mut row = Vec::new();
            featuriser.features(&document, &reading, sentence, |feature| {
                row.push((feature.key(), is_public(&feature)))
            });
            row.sort_unstable();
            row.dedup();
            row
        };
        let mut fingerprint = std::hash::DefaultHasher::new();
        document.tokens.iter().for_each(|token| token.key.hash(&mut fingerprint));
        Self {
            rows: reading.candidates.iter().map(row).collect(),
            sentences: document.sentences.iter().map(|sentence| sentence.span).collect(),
            candidates: reading.candidates,
            fingerprint: fingerprint.finish(),
            regions: document.study.regions,
        }
    }

    /// Each sentence's label: that of the evidence which covers half of it, or lies half within it.
    pub fn marks(&self, report: &Report, condition: &str) -> Vec<Option<Label>> {
        let mut marks = vec![None; self.sentences.len()];
        let length = |span: Span| span.end - span.start;
        for evidence in report.evidence.iter().filter(|evidence| evidence.condition == condition) {
            let span = evidence.span;
            let first = self.sentences.partition_point(|sentence| sentence.end <= span.start);
            let sentences =
                self.sentences[first..].iter().take_while(|sentence| sentence.overlaps(span));
            for (&sentence, mark) in sentences.zip(&mut marks[first..]) {
                let shared = sentence.end.min(span.end) - sentence.start.max(span.start);
                if 2 * shared >= length(sentence).min(length(span))
                    && *mark != Some(Label::Positive)
                {
                    *mark = Some(evidence.label);
                }
            }
        }
        marks
    }
}
