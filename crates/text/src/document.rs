//! Runs the stages of the pipeline in order, and holds what they found.

use std::ops::Range;

use enumset::EnumSet;

use crate::assertion::{self, Scope};
use crate::finding::{self, Finding, Findings, Mention};
use crate::layout::{Layout, Sentence, StockText};
use crate::statement::{self, Statement, Step};
use crate::token::{Lexicon, Token, Unit};
use crate::vocabulary::{Assertion, Organs, Role, Traits};
use crate::{Span, Study, language, study};

/// Counts the releases whose stages read reports differently enough to change a model's figures.
pub const READING: u32 = 2;

/// The longest report, in bytes of UTF-8.
pub const REPORT_LIMIT: usize = 4 << 20;

/// A text past [`REPORT_LIMIT`].
#[derive(Debug, thiserror::Error)]
#[error("the report has {bytes} bytes, and the limit is {REPORT_LIMIT}")]
pub struct TooLong {
    /// Its length.
    pub bytes: usize,
}

/// A report as the pipeline read it. Every span counts bytes of the untouched text.
#[derive(Debug)]
pub struct Document<'a> {
    /// The report.
    pub text: &'a str,
    /// The lexicon that it was read with.
    pub lexicon: &'a Lexicon,
    /// Its words, numbers and marks.
    pub tokens: Vec<Token>,
    /// The tokens grouped into terms and measurements.
    pub units: Vec<Unit>,
    /// Its sentences.
    pub sentences: Vec<Sentence>,
    /// The reach of each cue, sentence by sentence.
    pub scopes: Vec<Scope>,
    /// What the sentences say, thing by thing.
    pub statements: Vec<Statement>,
    /// The things that it found.
    pub findings: Vec<Finding>,
    /// The statements of the reporting sections as they bear on those, by rising authority.
    pub mentions: Vec<Mention>,
    mentions_by_sentence: Vec<Range<usize>>,
    /// What it asks to be done.
    pub steps: Vec<Step>,
    /// What is not about this patient, in text order.
    pub set_aside: Vec<Span>,
    /// What each sentence affirms.
    pub sentence_traits: Vec<Traits>,
    /// The organs that each sentence names.
    pub sentence_organs: Vec<Organs>,
    /// Whatever it mentions of this patient without denying it, the history included.
    pub mentioned: Traits,
    /// The examination that it describes.
    pub study: Study,
    /// Whether it is in English.
    pub english: bool,
}

impl<'a> Document<'a> {
    /// Reads `text`, in time linear in its length.
    pub fn read(text: &'a str, lexicon: &'a Lexicon) -> Result<Self, TooLong> {
        Self::read_without(&StockText::default(), text, lexicon)
    }

    /// As [`Self::read`], with a site's `stock` paragraphs set aside too.
    pub fn read_without(
        stock: &StockText,
        text: &'a str,
        lexicon: &'a Lexicon,
    ) -> Result<Self, TooLong> {
        if text.len() > REPORT_LIMIT {
            return Err(TooLong { bytes: text.len() });
        }
        let mut layout = Layout::read(text, lexicon, stock);
        statement::disambiguate(&layout.sentences, &mut layout.units, lexicon);
        let study = study::identify(&layout.sentences, &layout.units, lexicon);
        let scopes =
            assertion::apply(&layout.sentences, &mut layout.units, study.modality, lexicon);
        let statements = statement::read(text, &mut layout, study.modality, lexicon);
        let Findings { findings, mentions, mut steps, by_sentence } =
            finding::track(&layout, &statements, lexicon);

        let Layout { tokens, units, sentences, set_aside, .. } = layout;

        steps.iter_mut().for_each(|step| step.take_kind(study.modality));
        let of_patient = statements
            .iter()
            .filter(|statement| sentences[statement.sentence].section.is_of_patient());
        Ok(Self {
            mentioned: of_patient.map(|statement| statement.traits | statement.aside).collect(),
            sentence_traits: statements
                .chunk_by(|a, b| a.sentence == b.sentence)
                .map(|own| own.iter().map(|statement| statement.traits).collect())
                .collect(),
            sentence_organs: sentences
                .iter()
                .map(|sentence| {
                    units[sentence.units.clone()].iter().map(|unit| unit.organs).collect()
                })
                .collect(),
            study,
            english: language::is_english(&tokens, &units),
            text,
            lexicon,
            tokens,
            units,
            sentences,
            scopes,
            statements,
            findings,
            mentions,
            steps,
            mentions_by_sentence: by_sentence,
            set_aside,
        })
    }

    /// The mentions in a sentence, as indices into the document's; none outside the reporting sections.
    pub fn mentions_in(&self, sentence: usize) -> Range<usize> {
        self.mentions_by_sentence[sentence].clone()
    }

    /// The statement of a mention.
    pub fn statement_of(&self, mention: usize) -> &Statement {
        &self.statements[self.mentions[mention].statement]
    }

    /// The first mention of a mention's finding; itself if it has none.
    pub fn first_mention(&self, mention: usize) -> usize {
        self.mentions[mention].finding.map_or(mention, |id| self.findings[id].mentions[0])
    }

    /// The index of the sentence that holds a mention.
    pub fn sentence_of(&self, mention: usize) -> usize {
        self.statement_of(mention).sentence
    }

    /// Whether a mention says what the study showed, as a title or a request does not.
    pub fn observes(&self, mention: &Mention) -> bool {
        mention.traits.any(Traits::FINDING | Traits::NORMAL)
            || self.statements[mention.statement].denied.any(Traits::FINDING)
    }

    /// The units of a sentence.
    pub fn units_of(&self, sentence: &Sentence) -> &[Unit] {
        &self.units[sentence.units.clone()]
    }

    /// Where one or more units are.
    pub fn span_of(&self, units: &Range<usize>) -> Span {
        self.units[units.start].span.to(self.units[units.end - 1].span)
    }

    /// The scopes of a sentence's cues.
    pub fn scopes_of(&self, sentence: &Sentence) -> &[Scope] {
        let up_to = |unit: usize| self.scopes.partition_point(|scope| scope.sentence_start < unit);
        &self.scopes[up_to(sentence.units.start)..up_to(sentence.units.end)]
    }

    /// What is asserted of any words in the text. A cue among them speaks of only a part, so they
    /// are judged by the first.
    pub fn assertions_at(&self, span: Span) -> EnumSet<Assertion> {
        let first = self.units.partition_point(|unit| unit.span.end <= span.start);
        let mut inside = self.units[first..].iter().take_while(|unit| unit.span.overlaps(span));
        inside.find(|unit| !unit.is(Role::Opens)).map(|unit| unit.assertions).unwrap_or_default()
    }
}
