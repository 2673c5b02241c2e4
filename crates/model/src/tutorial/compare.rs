//! What each of a topic's methods makes of one report.

use std::collections::BTreeSet;

use radsift_text::{Offsets, Span};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Approach, CourseError, TopicFigures};
use crate::{Assessment, Coverage, Label, Screener, SentenceTrace, Verdict};

/// The methods side by side.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Comparison {
    /// One for each of the topic's methods.
    pub opinions: Vec<Opinion>,
    /// The rows of the topic's log-likelihood table whose terms the report has, by rising index.
    pub ratios: Vec<usize>,
}

/// What one method makes of a report.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Opinion {
    /// Its answer.
    pub verdict: Verdict,
    /// The sentences that it calls positive.
    pub votes: Vec<Vote>,
}

/// A sentence that a method calls positive.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Vote {
    /// Where it is.
    #[serde(flatten)]
    pub span: Span,
    /// The terms that speak for it, strongest first.
    pub terms: Vec<String>,
}

impl Comparison {
    /// The log-likelihood rule keeps the terms above `threshold`, by itself and in the hybrid.
    pub(super) fn new(
        screener: &Screener,
        figures: &TopicFigures,
        text: &str,
        offsets: &Offsets,
        threshold: f32,
    ) -> Result<Self, CourseError> {
        let mut screening = screener.explain(text)?;
        screening.convert(offsets);
        let mut opinions: Vec<Opinion> = screening.assessments.iter().map(Opinion::of).collect();

        let rule = figures.place(Approach::LogLikelihood)?;
        let trace = screener.trace(rule, text, offsets)?;
        let rows = figures.rows_in(&trace.sentences);
        let vote = |(sentence, rows): (&SentenceTrace, &Vec<usize>)| {
            let kept = rows.iter().map(|&row| &figures.ratios[row]);
            let terms = kept.filter(|row| row.ratio > threshold).map(|row| row.term.clone());
            Some(Vote { span: sentence.span, terms: terms.collect() })
                .filter(|vote| !vote.terms.is_empty())
        };
        let coverage = trace.assessment.coverage;
        let by_rule: Vec<Vote> = trace.sentences.iter().zip(&rows).filter_map(vote).collect();
        if let Ok(hybrid) = figures.place(Approach::Hybrid) {
            let mut votes = opinions[figures.place(Approach::Svm)?].votes.clone();
            votes.extend(by_rule.iter().cloned());
            votes.sort_by_key(|vote| vote.span.start);
            votes.dedup_by_key(|vote| vote.span);
            opinions[hybrid] = Opinion::from_votes(votes, coverage);
        }
        opinions[rule] = Opinion::from_votes(by_rule, coverage);
        Ok(Self { opinions, ratios: Vec::from_iter(BTreeSet::from_iter(rows.concat())) })
    }
}

impl Opinion {
    fn of(assessment: &Assessment) -> Self {
        let positive = assessment.evidence.iter().filter(|found| found.label == Label::Positive);
        let votes = positive.map(|evidence| {
            let terms = evidence.why.iter().flat_map(|why| &why.terms);
            let terms = terms.filter(|term| term.weight > 0.0).map(|term| term.term.clone());
            Vote { span: evidence.span, terms: terms.collect() }
        });
        Self { verdict: assessment.verdict, votes: votes.collect() }
    }

    fn from_votes(votes: Vec<Vote>, coverage: Coverage) -> Self {
        Self { verdict: coverage.verdict(!votes.is_empty()), votes }
    }
}

impl TopicFigures {
    /// Where a method is among the topic's.
    pub(super) fn place(&self, approach: Approach) -> Result<usize, CourseError> {
        let place = self.methods.iter().position(|method| method.approach == approach);
        place.ok_or(CourseError::Missing("method"))
    }

    /// For each sentence, the rows of the log-likelihood table whose terms it has, in order.
    fn rows_in(&self, sentences: &[SentenceTrace]) -> Vec<Vec<usize>> {
        let rows: FxHashMap<&String, usize> =
            self.ratios.iter().map(|row| &row.term).zip(0..).collect();
        let own = |sentence: &SentenceTrace| {
            let found = sentence.features.iter().filter_map(|feature| rows.get(&feature.term));
            Vec::from_iter(BTreeSet::from_iter(found.copied()))
        };
        sentences.iter().map(own).collect()
    }
}
