//! What every reader returns.

use serde::{Deserialize, Serialize};

/// A document's text, and what is missing from it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Document {
    /// All that could be read. It is empty if nothing could.
    pub text: String,
    /// Each reason why the text may not be whole, once.
    pub unread: Vec<Unread>,
}

impl From<String> for Document {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

impl From<Unread> for Document {
    fn from(unread: Unread) -> Self {
        Self { unread: vec![unread], ..Self::default() }
    }
}

/// Why a document, or a part of it, could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unread {
    /// A picture, which may be of text.
    Image,
    /// A PDF that does not open.
    Pdf,
    /// A kind of file that has no reader.
    Unknown,
}

impl Unread {
    /// What was not read, to follow "it is" or "it has".
    pub fn what(self) -> &'static str {
        match self {
            Self::Image => "an image",
            Self::Pdf => "a PDF",
            Self::Unknown => "a kind of document that radsift cannot read",
        }
    }
}
