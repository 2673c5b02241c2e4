//! Marks what cues and headers assert of the units that they govern.

mod backward;
mod cue;
mod forward;
mod presupposed;

use std::ops::Range;

use self::cue::{govern, may_govern};
use crate::Span;
use crate::layout::Sentence;
use crate::token::{Lexicon, Unit};
use crate::vocabulary::{Assertion, Modality, Section};

/// The most units that one cue governs, which also keeps an endless sentence linear.
const LONGEST_REACH: usize = 48;
/// How far to look for what an item of a list, or the words after a cue, hold.
const LOOKAHEAD: usize = 8;

/// The reach of one cue.
#[derive(Clone, Debug)]
pub struct Scope {
    /// The words of the cue, or of the header that acts as one.
    pub cue: Span,
    /// What it asserts.
    pub assertion: Assertion,
    /// The units that it governs, as indices into the document's.
    pub units: Range<usize>,
    pub(crate) sentence_start: usize,
}

/// Marks the units of every sentence, and returns the scopes in the order of their sentences.
/// `study` is the kind of the report's own.
pub(crate) fn apply(
    sentences: &[Sentence],
    units: &mut [Unit],
    study: Option<Modality>,
    lexicon: &Lexicon,
) -> Vec<Scope> {
    let mut scopes = Vec::new();
    let mut header = None;
    for sentence in sentences {
        header = sentence.header.map(|header| header.span).or(header);
        let first_scope = scopes.len();
        let offset = sentence.units.start;
        let own = &mut units[sentence.units.clone()];
        let mut from = 0;
        while let Some(at) = own[from..].iter().position(may_govern).map(|ahead| from + ahead) {
            from = at + 1;
            let cue = own[at].span;
            govern(own, at, study, lexicon, |assertion, reach| {
                // In a request, a hedge is the referrer's question.
                let asked =
                    assertion == Assertion::Uncertain && sentence.section == Section::History;
                let assertion = if asked { Assertion::Hypothetical } else { assertion };
                scopes.push(Scope {
                    cue,
                    assertion,
                    units: offset + reach.start..offset + reach.end,
                    sentence_start: offset,
                });
            });
        }
        let asks =
            scopes[first_scope..].iter().any(|scope| scope.assertion == Assertion::Hypothetical);
        let of_section = match sentence.section {
            Section::Family => Some(Assertion::Family),
            Section::History if !asks => Some(Assertion::Historical),
            _ => None,
        };
        if let Some((assertion, cue)) = of_section.zip(header) {
            scopes.push(Scope {
                cue,
                assertion,
                units: sentence.units.clone(),
                sentence_start: offset,
            });
        }
        for scope in &scopes[first_scope..] {
            units[scope.units.clone()]
                .iter_mut()
                .for_each(|unit| _ = unit.assertions.insert(scope.assertion));
        }
    }
    scopes
}
