//! Reads a radiology report into spans over its untouched text.
//!
//! [`Document::read`] runs the stages. Each is a folder, and imports only those above it here.

// Blank lines keep the stages in their order.
mod vocabulary;

mod token;

mod layout;

mod assertion;

mod statement;

mod finding;

mod annotation;
mod document;
mod examination;
mod fact;
mod language;
mod set_bits;
mod span;
mod study;

pub use annotation::{
    Annotation, ConceptNote, CueNote, FindingNote, SentenceNote, StatementNote, TokenNote,
};
pub use assertion::Scope;
pub use document::{Document, READING, REPORT_LIMIT, TooLong};
pub use examination::{Aim, Contrast, Examination, Lesion, Procedure, Site};
pub use fact::{Advice, Change, Fact, FactKind};
pub use finding::{Finding, Mention};
pub use layout::{STOCK_LIMIT, Sentence, StockError, StockText};
pub use span::{OffsetUnit, Offsets, Span};
pub use statement::{Month, Size, Statement, Step};
pub use study::Study;
pub use token::{
    ConceptId, Entry, Gap, Lexicon, Token, TokenKind, Unit, VocabularyError, WordKey, tokenise,
};
pub use vocabulary::{
    Assertion, BitSet, Concept, Modality, Organ, Organs, Place, Region, Role, Section, StepAction,
    Traits, Value, Vocabulary,
};
