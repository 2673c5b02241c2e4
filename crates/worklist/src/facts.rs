//! Picks the sizes, changes and advice that belong to a flag.

use radsift_model::Condition;
use radsift_text::{Advice, Document, Fact, FactKind, Lexicon, Sentence, Span};

use crate::case::Answer;
use crate::decision::ReviewDecision;

/// The facts behind the verdict that stands.
///
/// A flag drops the findings of sentences that the reviewer unmarked, and gains those of sentences
/// that the reviewer marked. If no imaging advice is tied to it, it takes any in the report that
/// names no other organ: a needless reminder costs less than a lost patient.
pub(crate) fn of(answer: &Answer, text: &str, condition: &Condition) -> Vec<Fact> {
    let mut facts = answer.assessment.facts.clone();
    if !answer.flagged() && !answer.model_flags() {
        return facts;
    }
    let (added, unmarked) = match answer.decision.as_ref().filter(|decision| decision.flagged) {
        Some(decision) => {
            let model = ReviewDecision::of(&answer.assessment);
            (decision.reasons_beyond(&model), model.reasons_beyond(decision))
        }
        None => Default::default(),
    };
    facts.retain(|fact| imaging_advice(fact).is_some() || !touches(&unmarked, fact.span));

    let lacks_advice = !facts.iter().any(|fact| imaging_advice(fact).is_some());
    if (lacks_advice || !added.is_empty())
        && let Ok(document) = Document::read(text, Lexicon::shipped())
    {
        for sentence in &document.sentences {
            if touches(&added, sentence.span) {
                facts.extend(stated_in(&document, sentence));
            } else if lacks_advice && may_concern(&document, sentence, condition) {
                facts.extend(
                    stated_in(&document, sentence).filter(|fact| imaging_advice(fact).is_some()),
                );
            }
        }
    }
    facts
}

/// The advice that a fact gives, if it asks for imaging.
pub(crate) fn imaging_advice(fact: &Fact) -> Option<&Advice> {
    match &fact.kind {
        FactKind::Advice(advice) if advice.imaging => Some(advice),
        _ => None,
    }
}

fn touches(spans: &[Span], other: Span) -> bool {
    spans.iter().any(|span| span.overlaps(other))
}

fn stated_in(document: &Document, sentence: &Sentence) -> impl Iterator<Item = Fact> {
    let mut facts = Vec::new();
    let first = document
        .statements
        .partition_point(|statement| statement.units.start < sentence.units.start);
    for statement in document.statements[first..]
        .iter()
        .take_while(|statement| statement.units.end <= sentence.units.end)
    {
        document.collect_facts(statement, &mut facts);
    }
    let steps = document.steps.iter().filter(|step| step.span.overlaps(sentence.span));
    facts.extend(steps.map(Fact::from));
    facts.into_iter()
}

fn may_concern(document: &Document, sentence: &Sentence, condition: &Condition) -> bool {
    let mut named = document.lexicon.organs(document.organs_named(sentence)).peekable();
    let is_own = |name: &str| condition.organs.iter().any(|own| own == name);
    sentence.section.reports()
        && (condition.organs.is_empty()
            || named.peek().is_none()
            || named.any(|(name, _)| is_own(name)))
}
