//! What the pipeline saw, in a form to show or to write out.

use serde::Serialize;

use crate::token::TokenKind;
use crate::vocabulary::{Assertion, Section, Traits};
use crate::{Document, Fact, Finding, Offsets, Span, Study};

/// The most earlier statements that one is shown to refer to, for each of its findings.
const MOST_REFERENCES: usize = 24;

/// Every stage's view of one report, with spans in the caller's unit.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Annotation {
    /// Whether the text is in English.
    pub english: bool,
    /// The examination that it describes.
    pub study: Study,
    /// Its sentences, each with its section.
    pub sentences: Vec<SentenceNote>,
    /// Its tokens.
    pub tokens: Vec<TokenNote>,
    /// The findings, organs and descriptions in it.
    pub concepts: Vec<ConceptNote>,
    /// Its cues, each with the words that it governs.
    pub cues: Vec<CueNote>,
    /// What its sentences say, thing by thing.
    pub statements: Vec<StatementNote>,
    /// The things that it found.
    pub findings: Vec<FindingNote>,
    /// What is not about this patient.
    pub set_aside: Vec<Span>,
    /// The facts in its reporting sections.
    pub facts: Vec<Fact>,
}

/// A sentence and its section.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct SentenceNote {
    /// Where it is.
    #[serde(flatten)]
    pub span: Span,
    /// Its section.
    pub section: Section,
}

/// A token and its normalised spelling.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct TokenNote {
    /// Where it is.
    #[serde(flatten)]
    pub span: Span,
    /// What it is made of.
    pub kind: TokenKind,
    /// Its normalised spelling.
    pub form: String,
}

/// A concept as the pipeline read it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ConceptNote {
    /// Its words.
    #[serde(flatten)]
    pub span: Span,
    /// Its name in the vocabulary.
    pub concept: String,
    /// What is asserted of it; none means affirmed.
    pub assertions: Vec<Assertion>,
    /// The words that decided those assertions.
    pub cues: Vec<Span>,
}

/// A cue and its reach.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct CueNote {
    /// Its words.
    #[serde(flatten)]
    pub span: Span,
    /// What it asserts.
    pub assertion: Assertion,
    /// The words that it governs.
    pub reach: Span,
}

/// What a sentence says about one thing.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct StatementNote {
    /// Its words.
    #[serde(flatten)]
    pub span: Span,
    /// Where the thing is.
    pub organs: Vec<String>,
    /// The traits that it affirms.
    pub traits: Vec<String>,
    /// The traits that it denies.
    pub denied: Vec<String>,
    /// The other statements that describe the same thing, by index.
    pub refers_to: Vec<usize>,
}

/// One thing that was found.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct FindingNote {
    /// The statements about it, by index, with the last word last.
    pub statements: Vec<usize>,
    /// Where it is.
    pub organs: Vec<String>,
    /// Its present size in millimetres.
    pub size_mm: Option<f32>,
    /// Whether an addendum takes it back.
    pub withdrawn: bool,
}

impl Document<'_> {
    /// Describes what every stage found.
    pub fn annotate(&self, offsets: &Offsets) -> Annotation {
        let convert = |span| offsets.from_bytes(span);
        let mut concepts: Vec<_> =
            self.sentences.iter().flat_map(|sentence| self.concepts_of(sentence)).collect();
        concepts.iter_mut().for_each(|concept| concept.convert(offsets));
        let mut facts = self.facts();
        facts.iter_mut().for_each(|fact| fact.span = convert(fact.span));
        let note = |finding: &Finding| FindingNote {
            statements: self.statements_of(&finding.mentions),
            organs: self.lexicon.organ_names(finding.organs),
            size_mm: finding.size.map(|size| size.mm),
            withdrawn: finding.withdrawn_by.is_some(),
        };
        Annotation {
            english: self.english,
            study: self.study.clone(),
            sentences: self
                .sentences
                .iter()
                .map(|sentence| SentenceNote {
                    span: convert(sentence.span),
                    section: sentence.section,
                })
                .collect(),
            tokens: self
                .tokens
                .iter()
                .map(|token| TokenNote {
                    span: convert(token.span),
                    kind: token.kind,
                    form: token.normal_form(self.text),
                })
                .collect(),
            concepts,
            cues: (self.scopes.iter().filter(|scope| !scope.units.is_empty()))
                .map(|scope| CueNote {
                    span: convert(scope.cue),
                    assertion: scope.assertion,
                    reach: convert(self.span_of(&scope.units)),
                })
                .collect(),
            statements: (0..self.statements.len())
                .map(|index| self.statement_note(index, offsets))
                .collect(),
            findings: self.findings.iter().map(note).collect(),
            set_aside: self.set_aside.iter().copied().map(convert).collect(),
            facts,
        }
    }

    fn statement_note(&self, index: usize, offsets: &Offsets) -> StatementNote {
        let statement = &self.statements[index];
        let names = |traits: Traits| {
            traits.indices().map(|index| self.lexicon.trait_name(index).0.to_owned()).collect()
        };
        let own =
            self.mentions_in(statement.sentence).filter(|&at| self.mentions[at].statement == index);
        let (mut organs, mut traits, mut refers_to) =
            (statement.organs, statement.traits, Vec::new());
        for at in own {
            let mention = &self.mentions[at];
            (organs, traits) = (organs | mention.organs, traits | mention.traits);
            let all = mention.finding.map_or(&[][..], |id| &self.findings[id].mentions);
            let earlier = &all[..all.partition_point(|&other| other < at)];
            refers_to.extend(
                self.statements_of(&earlier[earlier.len().saturating_sub(MOST_REFERENCES)..]),
            );
        }
        StatementNote {
            span: offsets.from_bytes(self.span_of(&statement.units)),
            organs: self.lexicon.organ_names(organs),
            traits: names(traits),
            denied: names(statement.denied),
            refers_to,
        }
    }

    fn statements_of(&self, mentions: &[usize]) -> Vec<usize> {
        mentions.iter().map(|&at| self.mentions[at].statement).collect()
    }

    /// The findings, organs and descriptions in a sentence, with the cues that govern each.
    pub fn concepts_of(&self, sentence: &crate::layout::Sentence) -> Vec<ConceptNote> {
        let mut cues = vec![Vec::new(); sentence.units.len()];
        for scope in self.scopes_of(sentence) {
            scope.units.clone().for_each(|at| cues[at - sentence.units.start].push(scope.cue));
        }
        let units = self.units_of(sentence).iter().zip(cues);
        units
            .filter_map(|(unit, cues)| {
                let concept = self.lexicon.entry(unit.clinical_concept()?).name.clone();
                Some(ConceptNote {
                    span: unit.span,
                    concept,
                    assertions: unit.assertions.iter().collect(),
                    cues,
                })
            })
            .collect()
    }
}

impl ConceptNote {
    /// Converts its spans from bytes.
    pub fn convert(&mut self, offsets: &Offsets) {
        for span in self.cues.iter_mut().chain([&mut self.span]) {
            *span = offsets.from_bytes(*span);
        }
    }
}
