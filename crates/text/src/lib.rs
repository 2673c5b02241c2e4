//! Reads a radiology report into spans over its untouched text.
//!
//! [`Document::read`] runs the stages, one module each: tokens, units (terms and measurements),
//! lines, sentences, sections, assertions, statements, organs and discourse. Every word that they
//! know comes from a [`Vocabulary`].

mod advice;
mod anaphor;
mod annotation;
mod assertion;
mod context;
mod discourse;
mod document;
mod fact;
mod guess;
mod lexicon;
mod lines;
mod measure;
mod organ;
mod phrase;
mod placement;
mod reach;
mod reference;
mod section;
mod sentence;
mod span;
mod spelling;
mod statement;
mod study;
mod token;
mod traits;
mod unit;
mod vocabulary;

pub use annotation::{Annotation, ConceptNote, CueNote, SentenceNote, StatementNote, TokenNote};
pub use assertion::{Assertion, Scope};
pub use document::{Document, REPORT_LIMIT, TooLong};
pub use fact::{Advice, Change, Fact, FactKind, Modality, Region, Study};
pub use lexicon::{ConceptId, Entry, Lexicon, VocabularyError};
pub use organ::Organs;
pub use section::Section;
pub use sentence::Sentence;
pub use span::{OffsetUnit, Offsets, Span};
pub use spelling::WordKey;
pub use statement::Statement;
pub use token::{Gap, Token, TokenKind, tokenise};
pub use traits::Traits;
pub use unit::Unit;
pub use vocabulary::{Concept, Organ, Place, Role, Value, Vocabulary};
