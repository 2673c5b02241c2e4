//! What every reader returns.

use serde::{Deserialize, Serialize};

/// A document's text, and what is missing from it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Document {
    /// All that could be read. It is empty if nothing could.
    pub text: String,
    /// Each reason why the text may not be whole, once.
    pub unread: Vec<Unread>,
    /// The pages, from 1, that have an unread part, if the document has pages.
    pub unread_pages: Vec<usize>,
    /// What the document states apart from its text, as CDA does.
    pub header: Header,
}

/// Whose document it is, and of which study.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Header {
    /// The patient's id.
    pub patient: Option<String>,
    /// Who assigned that id.
    pub authority: Option<String>,
    /// When the study was done, as an HL7 timestamp.
    pub time: Option<String>,
    /// The study's description.
    pub exam: Option<String>,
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
    /// A page, or the whole document, is a picture.
    Scan,
    /// A picture among the text is large enough to hold more.
    Image,
    /// A font does not say which letters its shapes are.
    Font,
    /// Text is struck out, or its deletion is tracked and not yet accepted.
    Deleted,
    /// Sentences are marked not to be shown.
    Hidden,
    /// It holds or points to another file, or a form that only its own program draws.
    Enclosed,
    /// It needs a password.
    Encrypted,
    /// It breaks its format's rules, or is cut short.
    Damaged,
    /// It is past one of the [`crate::limits`].
    TooLarge,
    /// It is in the format of Word 97 to 2003.
    OldWord,
    /// A kind of file that has no reader.
    Unknown,
    /// The reader itself broke down.
    Failed,
}

impl Unread {
    /// What was not read, to follow "it is" or "it has".
    pub fn what(self) -> &'static str {
        self.words().0
    }

    /// What the user can do about it.
    pub fn remedy(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        const PASTE: &str = "open it and paste the text";
        const RECOGNISE: &str = "read it yourself, or run text recognition (OCR) on it";
        match self {
            Self::Scan => ("a scan with no text", RECOGNISE),
            Self::Image => ("an image, which may hold text", RECOGNISE),
            Self::Font => ("text in a font that does not name its letters", RECOGNISE),
            Self::Deleted => ("struck-out or deleted text", "accept or reject the changes"),
            Self::Hidden => ("hidden text", "show the text and save it again"),
            Self::Enclosed => ("an embedded file or form", PASTE),
            Self::Encrypted => ("an encrypted document", "save a copy with no password"),
            Self::Damaged => {
                ("a damaged or incomplete document", "get it again, or paste the text")
            }
            Self::TooLarge => (
                "a document over the limit of 64 MB unpacked, 1,000 pages or 200 levels of nesting",
                "split it, or paste the text",
            ),
            Self::OldWord => ("an old Word document (.doc)", "save it as .docx or PDF"),
            Self::Unknown => ("a kind of document that radsift cannot read", PASTE),
            Self::Failed => ("a document on which the reader failed", PASTE),
        }
    }
}
