//! What a report states of the findings behind a flag, as the reviewer's marks leave them.

use radsift_model::{Condition, Screener};
use radsift_text::{Fact, Span};

use crate::case::Answer;
use crate::decision::ReviewDecision;

/// The findings behind one condition's flag.
#[derive(Debug, Default)]
pub(crate) struct Stated {
    /// Their numbers in the report, by which a step names them.
    pub findings: Vec<usize>,
    pub facts: Vec<Fact>,
    /// Where they are, if the condition tells sites apart.
    pub sites: Vec<String>,
}

/// A flag drops the findings of sentences that the reviewer unmarked, and gains those of sentences
/// that the reviewer marked.
pub(crate) fn of(
    answer: &Answer,
    text: &str,
    condition: &Condition,
    screener: &Screener,
) -> Stated {
    let assessment = &answer.assessment;
    let (added, unmarked) = match answer.decision.as_ref().filter(|decision| decision.flagged) {
        Some(decision) => {
            let model = ReviewDecision::of(assessment);
            (decision.reasons_beyond(&model), model.reasons_beyond(decision))
        }
        None => Default::default(),
    };
    let kept = || assessment.findings.iter().filter(|finding| !touches(&unmarked, finding.span));
    let facts = assessment.facts.iter().filter(|fact| !touches(&unmarked, fact.span));
    let mut stated = Stated {
        findings: kept().filter_map(|finding| finding.id).collect(),
        facts: facts.cloned().collect(),
        sites: kept().flat_map(|finding| finding.sites.iter().cloned()).collect(),
    };
    if !added.is_empty()
        && let Ok(document) = screener.read(text)
    {
        let is_added = |sentence: usize| touches(&added, document.sentences[sentence].span);
        for statement in document.statements.iter().filter(|statement| is_added(statement.sentence))
        {
            document.collect_facts(statement, &mut stated.facts);
        }
        let mentions =
            (0..document.mentions.len()).filter(|&at| is_added(document.sentence_of(at)));
        stated.findings.extend(mentions.filter_map(|at| document.mentions[at].finding));
    }
    stated.sites.retain(|site| condition.sites.contains_key(site));
    stated.sites.sort_unstable();
    stated.sites.dedup();
    stated
}

fn touches(spans: &[Span], other: Span) -> bool {
    spans.iter().any(|span| span.overlaps(other))
}
