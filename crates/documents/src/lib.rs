//! Reads the text of documents. It opens nothing itself, and knows no radiology.
//!
//! Every place that can hold text is read, or named in [`Document::unread`]. File properties, style
//! sheets, scripts, HTML comments, field codes and descriptions of pictures are passed over.
//!
//! ```
//! use radsift_documents::{Kind, read};
//!
//! let bytes = br"{\rtf1 No effusion\par 14\~mm nodule}";
//! let document = read(Kind::of(bytes).unwrap(), bytes);
//! assert_eq!(document.text, "No effusion\n14 mm nodule");
//! assert_eq!(document.unread, []);
//! ```

mod cda;
mod charset;
mod document;
mod draft;
mod html;
mod kind;
pub mod limits;
mod pdf;
mod rtf;
mod word;
mod xml;

pub use document::{Document, Header, Unread};
pub use kind::Kind;

use self::draft::Draft;

/// Reads a document. HTML and CDA must be in UTF-8.
///
/// A library may panic on a damaged file, so callers isolate this call.
pub fn read(kind: Kind, bytes: &[u8]) -> Document {
    if bytes.len() > limits::FILE_BYTES {
        return Unread::TooLarge.into();
    }
    let mut draft = Draft::default();
    match write(kind, bytes, &mut draft) {
        Ok(()) => draft.finish(),
        Err(unread) => unread.into(),
    }
}

fn write(kind: Kind, bytes: &[u8], draft: &mut Draft) -> Result<(), Unread> {
    match kind {
        Kind::Pdf => pdf::write(bytes, draft),
        Kind::Word => word::write(bytes, draft),
        Kind::Rtf => rtf::write(bytes, draft),
        Kind::Cda => cda::write(bytes, draft),
        Kind::Html => html::write(bytes, draft),
    }
}

/// Writes a document that another holds. Only one level is opened, so that none can hold itself.
fn write_enclosed(bytes: &[u8], draft: &mut Draft) {
    match Kind::of(bytes) {
        Some(kind) if !draft.is_enclosed => {
            draft.is_enclosed = true;
            let place = draft.place;
            if let Err(unread) = write(kind, bytes, draft) {
                draft.miss(unread);
            }
            (draft.is_enclosed, draft.place) = (false, place);
        }
        _ => draft.miss(Unread::Enclosed),
    }
}
