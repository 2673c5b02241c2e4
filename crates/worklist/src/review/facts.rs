//! What a report states of the findings behind a flag, as the reviewer's marks leave them.

use radsift_model::{Condition, FindingSummary, Screener};
use radsift_text::{Fact, OffsetUnit, Offsets, Span};

use crate::case::Answer;
use crate::review::ReviewDecision;

/// The findings behind one condition's flag.
#[derive(Debug, Default)]
pub(crate) struct Stated {
    /// Their numbers in the report, by which a step names them.
    pub findings: Vec<usize>,
    pub facts: Vec<Fact>,
    /// Each of the model's findings with its site, if the condition tells sites apart. Spans count
    /// UTF-16 units.
    pub sited: Vec<FindingSummary>,
}

impl Stated {
    /// A flag drops the findings of sentences that the reviewer unmarked, and gains those of sentences
    /// that the reviewer marked.
    pub fn of(answer: &Answer, text: &str, condition: &Condition, screener: &Screener) -> Self {
        let assessment = &answer.assessment;
        let (added, unmarked) = match answer.decision.as_ref().filter(|decision| decision.flagged) {
            Some(decision) => {
                let model = ReviewDecision::of(assessment);
                (decision.reasons_beyond(&model), model.reasons_beyond(decision))
            }
            None => Default::default(),
        };
        let kept =
            || assessment.findings.iter().filter(|finding| !touches(&unmarked, finding.span));
        let facts = assessment.facts.iter().filter(|fact| !touches(&unmarked, fact.span));
        let mut stated = Self {
            findings: kept().filter_map(|finding| finding.id).collect(),
            facts: facts.cloned().collect(),
            sited: kept().filter(|_| !condition.sites.is_empty()).cloned().collect(),
        };
        if !added.is_empty()
            && let Ok(document) = screener.read(text)
        {
            let is_added = |sentence: usize| touches(&added, document.sentences[sentence].span);
            for statement in
                document.statements.iter().filter(|statement| is_added(statement.sentence))
            {
                document.collect_facts(statement, &mut stated.facts);
            }
            let mentions =
                (0..document.mentions.len()).filter(|&at| is_added(document.sentence_of(at)));
            stated.findings.extend(mentions.filter_map(|at| document.mentions[at].finding));
        }
        if !stated.sited.is_empty() {
            let offsets = Offsets::new(text, OffsetUnit::Utf16);
            stated
                .sited
                .iter_mut()
                .for_each(|finding| finding.span = offsets.from_bytes(finding.span));
        }
        stated
    }

    pub fn sites(&self) -> impl Iterator<Item = &String> {
        self.sited.iter().flat_map(|finding| &finding.sites)
    }
}

fn touches(spans: &[Span], other: Span) -> bool {
    spans.iter().any(|span| span.overlaps(other))
}
