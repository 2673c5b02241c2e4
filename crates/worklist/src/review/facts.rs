//! What a report states of the findings behind a flag, as the reviewer's marks leave them.

use radsift_model::{FindingSummary, Screener};
use radsift_text::{Fact, Span};

use crate::case::Answer;
use crate::review::ReviewDecision;

/// How a reviewer's reasons for a flag differ from the model's.
#[derive(Debug, Default)]
pub(crate) struct Remarked {
    /// The sentences that are no longer reasons.
    unmarked: Vec<Span>,
    /// The numbers of the findings in those that have become reasons, and what those state.
    findings: Vec<usize>,
    facts: Vec<Fact>,
}

impl Remarked {
    /// None unless the reviewer has flagged the report.
    pub fn of(answer: &Answer, text: &str, screener: &Screener) -> Option<Box<Self>> {
        let decision = answer.decision.as_ref().filter(|decision| decision.flagged)?;
        let model = ReviewDecision::of(&answer.assessment);
        let added = decision.reasons_beyond(&model);
        let mut own = Self { unmarked: model.reasons_beyond(decision), ..Self::default() };
        if !added.is_empty()
            && let Ok(document) = screener.read(text)
        {
            let is_added = |sentence: usize| touches(&added, document.sentences[sentence].span);
            for statement in
                document.statements.iter().filter(|statement| is_added(statement.sentence))
            {
                document.collect_facts(statement, &mut own.facts);
            }
            let mentions =
                (0..document.mentions.len()).filter(|&at| is_added(document.sentence_of(at)));
            own.findings.extend(mentions.filter_map(|at| document.mentions[at].finding));
        }
        Some(Box::new(own))
    }
}

impl Answer {
    /// The numbers of its findings in the report, by which a step names them.
    pub fn findings(&self) -> impl Iterator<Item = usize> {
        let added = self.remarked.iter().flat_map(|own| own.findings.iter().copied());
        self.kept_findings().filter_map(|finding| finding.id).chain(added)
    }

    pub fn has_finding(&self, id: usize) -> bool {
        self.findings().any(|own| own == id)
    }

    pub fn facts(&self) -> impl Iterator<Item = &Fact> {
        let kept = self.assessment.facts.iter().filter(|fact| self.keeps(fact.span));
        kept.chain(self.remarked.iter().flat_map(|own| &own.facts))
    }

    /// Each of the model's findings with its site, if the condition tells sites apart.
    pub fn sited(&self) -> impl Iterator<Item = &FindingSummary> {
        self.kept_findings().filter(|_| self.has_sites)
    }

    pub fn sites(&self) -> impl Iterator<Item = &String> {
        self.sited().flat_map(|finding| &finding.sites)
    }

    fn kept_findings(&self) -> impl Iterator<Item = &FindingSummary> {
        self.assessment.findings.iter().filter(|finding| self.keeps(finding.span))
    }

    fn keeps(&self, span: Span) -> bool {
        self.remarked.as_ref().is_none_or(|own| !touches(&own.unmarked, span))
    }
}

fn touches(spans: &[Span], other: Span) -> bool {
    spans.iter().any(|span| span.overlaps(other))
}
