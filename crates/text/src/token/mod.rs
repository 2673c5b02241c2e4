//! From text to units: words, the vocabulary's terms among them, and measurements.

mod blank;
pub(crate) mod date;
mod lexicon;
pub(crate) mod measure;
mod mend;
mod scan;
mod spelling;
mod unit;

pub(crate) use blank::ends_line;
pub(crate) use lexicon::Word;
pub use lexicon::{ConceptId, Entry, Lexicon, VocabularyError};
pub(crate) use mend::mend;
pub use scan::{Gap, Token, TokenKind, tokenise};
pub use spelling::WordKey;
pub use unit::Unit;
pub(crate) use unit::{group, roles_of};
