//! Runs the document readers so that a library's panic costs only its own document.

use radsift_documents::{Document, Kind, Unread};

#[cfg(not(target_family = "wasm"))]
pub(super) fn read(kind: Kind, bytes: &[u8]) -> Document {
    caught(|| radsift_documents::read(kind, bytes))
}

#[cfg(not(target_family = "wasm"))]
fn caught(read: impl FnOnce() -> Document + std::panic::UnwindSafe) -> Document {
    std::panic::catch_unwind(read).unwrap_or_else(|_| Unread::Failed.into())
}

/// Reads a document elsewhere, or gives `None` if that broke down.
pub type DocumentReader = fn(Kind, &[u8]) -> Option<Document>;

static READER: std::sync::OnceLock<DocumentReader> = std::sync::OnceLock::new();

/// Sets how wasm reads documents. It cannot catch a panic, so the readers run in a module of their own.
/// Other targets run them in place.
pub fn set_document_reader(reader: DocumentReader) {
    READER.get_or_init(|| reader);
}

#[cfg(target_family = "wasm")]
pub(super) fn read(kind: Kind, bytes: &[u8]) -> Document {
    READER.get().and_then(|read| read(kind, bytes)).unwrap_or_else(|| Unread::Failed.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_an_unread_document() {
        assert_eq!(caught(|| panic!("in a library")), Unread::Failed.into());
    }
}
