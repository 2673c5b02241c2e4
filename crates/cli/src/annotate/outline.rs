//! What the pipeline saw of one report, for reading.

use radsift_formats::export::step_words;
use radsift_text::{Document, Finding, Span};

use crate::terminal::safe;

/// The sentences, and then what was set aside, the findings and the steps.
pub fn of(id: &str, document: &Document) -> String {
    let mut lines = vec![id.to_owned()];
    for sentence in &document.sentences {
        lines.push(format!("  [{:?}] {}", sentence.section, words(document, sentence.span)));
        for concept in document.concepts_of(sentence) {
            let mut line = format!("      {} = {}", words(document, concept.span), concept.concept);
            line.extend(
                concept.assertions.iter().map(|assertion| format!(", {}", assertion.name())),
            );
            line.extend(concept.cues.iter().map(|&cue| format!(" (\"{}\")", words(document, cue))));
            lines.push(line);
        }
    }
    let set_aside = document.set_aside.iter();
    lines.extend(set_aside.map(|&span| format!("  Set aside: {}", words(document, span))));
    for (id, finding) in document.findings.iter().enumerate() {
        lines.push(format!("  Finding {id}: {}", facts(document, finding)));
        lines.extend(finding.mentions.iter().map(|&at| format!("      {}", mention(document, at))));
    }
    for step in &document.steps {
        let owner = step.finding.map_or("the report".to_owned(), |id| format!("finding {id}"));
        lines.push(format!("  Step for {owner}: {}", step_words(step, document.text)));
    }
    lines.iter().map(|line| safe(line) + "\n").collect()
}

fn facts(document: &Document, finding: &Finding) -> String {
    let mut facts = document.lexicon.organ_names(finding.organs);
    if facts.is_empty() {
        facts.push("no organ".to_owned());
    }
    facts.extend(finding.size.map(|size| {
        format!("{}{} mm", if size.is_upper_bound() { "under " } else { "" }, size.mm)
    }));
    facts.extend(finding.withdrawn_by.map(|_| "withdrawn".to_owned()));
    facts.join(", ")
}

fn mention(document: &Document, at: usize) -> String {
    words(document, document.span_of(&document.statement_of(at).units))
}

fn words(document: &Document, span: Span) -> String {
    span.on_one_line(document.text)
}
