//! From text to units: words, the vocabulary's terms among them, and measurements.

mod lexicon;
pub(crate) mod measure;
mod scan;
mod spelling;
pub(crate) mod unit;

pub use lexicon::{ConceptId, Entry, Lexicon, VocabularyError};
pub(crate) use scan::ends_line;
pub use scan::{Gap, Token, TokenKind, tokenise};
pub use spelling::WordKey;
pub use unit::Unit;
