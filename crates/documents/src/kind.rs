//! Tells a document's kind from its bytes.

use memchr::memmem;
use serde::{Deserialize, Serialize};

/// The bytes of markup within which its root element must start.
const PROLOGUE_BYTES: usize = 16 << 10;

/// A kind of document that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// ISO 32000.
    Pdf,
    /// `.docx`, ECMA-376.
    Word,
    /// Rich Text Format.
    Rtf,
    /// HL7's Clinical Document Architecture, release 2.
    Cda,
    /// A web page, or a part of one.
    Html,
}

impl Kind {
    /// The kind that these bytes declare. The first of them are enough, except for Word.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let start = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
        if start.starts_with(b"%PDF-") {
            Some(Self::Pdf)
        } else if start.starts_with(b"{\\rtf") {
            Some(Self::Rtf)
        } else if bytes.starts_with(b"PK\x03\x04") {
            // An archive's names are stored as they are, each after the lengths of its header.
            let is_name = |at: usize| at >= 30 && bytes[at - 30..].starts_with(b"PK\x03\x04");
            memmem::find_iter(bytes, b"word/").any(is_name).then_some(Self::Word)
        } else {
            Self::of_markup(&String::from_utf8_lossy(&start[..start.len().min(PROLOGUE_BYTES)]))
        }
    }

    fn of_markup(mut markup: &str) -> Option<Self> {
        // A declaration, style sheet, document type or comment may come before the root.
        while markup.starts_with("<?") || markup.starts_with("<!") {
            if markup.get(..14).is_some_and(|tag| tag.eq_ignore_ascii_case("<!doctype html")) {
                return Some(Self::Html);
            }
            let end = if markup.starts_with("<!--") { "-->" } else { ">" };
            markup = markup.split_once(end)?.1.trim_start();
        }
        let root = markup.strip_prefix('<')?.split([' ', '\t', '\r', '\n', '>', '/']).next()?;
        match root.rsplit(':').next()?.to_ascii_lowercase().as_str() {
            "clinicaldocument" => Some(Self::Cda),
            "html" | "head" | "meta" | "style" | "body" | "div" | "p" | "pre" | "table" | "h1"
            | "h2" | "h3" => Some(Self::Html),
            _ => None,
        }
    }
}
