//! Picks the sizes, changes and advice that belong to a flag.

use radsift_model::{Condition, Label};
use radsift_text::{Advice, Document, Fact, FactKind, Lexicon, Sentence, Span};

use crate::case::Answer;
use crate::decision::Decision;

/// The facts behind the verdict that stands.
///
/// A flag drops the facts of sentences that speak against it or that the reviewer unmarked, and
/// gains those of sentences that the reviewer marked. If no imaging advice is tied to it, it takes
/// any in the report that names no other organ: a needless reminder costs less than a lost patient.
pub(crate) fn of(
    answer: &Answer,
    text: &str,
    condition: &Condition,
    lexicon: &Lexicon,
) -> Vec<Fact> {
    let mut facts = answer.assessment.facts.clone();
    if !answer.flagged() && !answer.model_flags() {
        return facts;
    }
    let model = Decision::of(&answer.assessment);
    let current = if answer.flagged() { answer.current() } else { model.clone() };
    let (reasons, proposed): (Vec<_>, Vec<_>) =
        (current.reasons().collect(), model.reasons().collect());
    let added: Vec<_> = reasons.iter().filter(|span| !proposed.contains(span)).collect();
    let unmarked = proposed.iter().filter(|span| !reasons.contains(span));
    let against = model.marks.iter().filter(|mark| mark.label == Label::Negative);
    let dropped: Vec<&Span> = unmarked.chain(against.map(|mark| &mark.span)).collect();
    facts.retain(|fact| {
        imaging_advice(fact).is_some() || !dropped.iter().any(|span| span.overlaps(fact.span))
    });

    let lacks_advice = !facts.iter().any(|fact| imaging_advice(fact).is_some());
    if (lacks_advice || !added.is_empty())
        && let Ok(document) = Document::read(text, lexicon)
    {
        for sentence in &document.sentences {
            if added.iter().any(|span| span.overlaps(sentence.span)) {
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

fn stated_in(document: &Document, sentence: &Sentence) -> impl Iterator<Item = Fact> {
    let mut facts = Vec::new();
    for statement in &document.statements[sentence.statements.clone()] {
        document.collect_facts(statement, &mut facts);
    }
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
