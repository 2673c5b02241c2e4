//! Runs the stages of the pipeline in order, and holds what they found.

use enumset::EnumSet;

use crate::assertion::Scope;
use crate::finding::{discourse, study};
use crate::layout::{Sentence, lines, section, sentence};
use crate::statement::advice;
use crate::statement::is_former_size;
use crate::statement::{Statement, organ, placement};
use crate::token::measure::Measure;
use crate::token::{Lexicon, Token, Unit, tokenise, unit};
use crate::vocabulary::{Assertion, Organs, Role, Section, Traits};
use crate::{Change, Fact, FactKind, Span, Study, assertion, statement};

/// Counts the releases whose stages read reports differently enough to change a model's figures.
pub const READING: u32 = 1;

/// The longest report, in bytes of UTF-8.
pub const REPORT_LIMIT: usize = 4 << 20;

const CHANGES: [(Traits, Change); 5] = [
    (Traits::NEW, Change::New),
    (Traits::LARGER, Change::Larger),
    (Traits::STABLE, Change::Stable),
    (Traits::SMALLER, Change::Smaller),
    (Traits::RESOLVED, Change::Resolved),
];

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
    /// The statements of the reporting sections, such that each comes after all that it refers to.
    pub reading_order: Vec<usize>,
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
        if text.len() > REPORT_LIMIT {
            return Err(TooLong { bytes: text.len() });
        }
        let tokens = tokenise(text);
        let mut units = unit::group(text, &tokens, lexicon);
        lines::unwrap(text, &mut units, lexicon);
        let mut sentences = sentence::split(text, &units, lexicon);
        section::assign(&mut sentences, &units);
        let scopes = assertion::apply(&sentences, &mut units, lexicon);
        organ::disambiguate(&sentences, &mut units, lexicon);
        for sentence in &sentences {
            advice::mark(&mut units[sentence.units.clone()], lexicon);
            placement::mark_nearby(&mut units[sentence.units.clone()]);
        }
        let mut statements = statement::cut(&mut sentences, &mut units, lexicon);
        for sentence in &sentences {
            placement::place(
                sentence,
                &mut statements[sentence.statements.clone()],
                &units,
                lexicon,
            );
        }
        let reading_order = discourse::reading_order(&sentences);
        discourse::follow(&reading_order, &sentences, &mut statements, &units, lexicon);
        let (study, english) =
            (study::identify(&sentences, &units, lexicon), study::is_english(&tokens, &units));
        let is_of_patient = |statement: &&Statement| {
            let section = sentences[statement.sentence].section;
            section.reports()
                || matches!(section, Section::History | Section::Technique | Section::Comparison)
        };
        let mentioned = statements
            .iter()
            .filter(is_of_patient)
            .map(|statement| statement.traits | statement.aside)
            .collect();
        Ok(Self {
            text,
            lexicon,
            tokens,
            units,
            sentences,
            scopes,
            statements,
            reading_order,
            mentioned,
            study,
            english,
        })
    }

    /// The units of a sentence.
    pub fn units_of(&self, sentence: &Sentence) -> &[Unit] {
        &self.units[sentence.units.clone()]
    }

    /// The organs that a sentence names.
    pub fn organs_named(&self, sentence: &Sentence) -> Organs {
        self.units_of(sentence).iter().map(|unit| unit.organs).collect()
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

    /// Adds the sizes, changes, categories and advice that a statement gives to `facts`.
    pub fn collect_facts(&self, statement: &Statement, facts: &mut Vec<Fact>) {
        let sentence = &self.sentences[statement.sentence];
        for at in statement.units.clone() {
            let unit = &self.units[at];
            if !unit.is_affirmed() {
                continue;
            }
            let mut add = |span, kind| facts.push(Fact { span, kind });
            if let Some(Measure::Size { mm, from_mm }) = unit.measure
                && !is_former_size(self.units_of(sentence), at - sentence.units.start)
            {
                // "From 19 to 11 mm" is a change, and only its end is a size.
                let changed = statement.traits.any(Traits::LARGER | Traits::SMALLER);
                add(
                    unit.span,
                    FactKind::Size {
                        mm,
                        from_mm: from_mm.filter(|&from| from == 0.0 || from < mm && !changed),
                    },
                );
            }
            if let Some(&(_, change)) = CHANGES.iter().find(|(traits, _)| unit.traits.any(*traits))
            {
                add(unit.span, FactKind::Change { change });
            }
            if let Some(name) =
                unit.concept.and_then(|id| self.lexicon.entry(id).concept.category.clone())
            {
                add(unit.span, FactKind::Category { name });
            }
            if unit.traits.any(Traits::FOLLOW_UP)
                && let Some((span, advice)) = advice::read(self.units_of(sentence), self.lexicon)
            {
                add(span, FactKind::Advice(advice));
            }
        }
    }
}
