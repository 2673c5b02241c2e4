//! PDF (ISO 32000). A page only says where each glyph is drawn, so words, lines and their order are
//! worked out here.

mod annotations;
mod content;
mod font;
mod fragments;
mod margins;
mod order;
mod pictures;
mod streams;
mod widths;

use hayro_syntax::object::{Dict, Object};
use hayro_syntax::{LoadPdfError, Pdf};
use memchr::memmem;

use self::annotations::Annotations;
use self::content::Interpreter;
use crate::draft::{Draft, Place};
use crate::limits::PAGES;
use crate::{Unread, charset};

/// The bytes at the end of a whole file within which its end mark stands.
const TAIL_BYTES: usize = 2048;

pub(crate) fn write(bytes: &[u8], draft: &mut Draft) -> Result<(), Unread> {
    streams::check_indexes(bytes)?;
    let pdf = Pdf::new(bytes.to_vec()).map_err(|error| match error {
        LoadPdfError::Decryption(_) => Unread::Encrypted,
        LoadPdfError::Invalid => Unread::Damaged,
    })?;
    if pdf.pages().len() > PAGES {
        return Err(Unread::TooLarge);
    }
    let catalogue: Dict = pdf.xref().get(pdf.xref().root_id()).unwrap_or_default();
    if !is_whole(bytes, &pdf, &catalogue) {
        draft.miss(Unread::Damaged);
    }

    let (mut interpreter, mut annotations) = (Interpreter::new(), Annotations::default());
    let mut pages = Vec::new();
    for page in pdf.pages().iter() {
        interpreter.draw_page(page)?;
        annotations.draw(page, &mut interpreter)?;
        let mut drawing = std::mem::take(&mut interpreter.drawing);
        drawing.unread.extend(pictures::unread(&drawing));
        drawing.unread.extend(drawing.fragments.has_unnamed_letters().then_some(Unread::Font));
        drawing.unread.iter().for_each(|&unread| draft.miss(unread));
        if !drawing.unread.is_empty() {
            draft.unread_pages.push(pages.len() + 1);
        }
        // Text at an angle to the rest is a watermark, a stamp or a note in the margin.
        let mut directions = drawing.fragments.by_direction().into_iter().map(order::lines);
        pages.push(directions.next().unwrap_or_default());
        directions.flatten().for_each(|line| draft.put(Place::PageFooter, &line.text));
    }
    margins::write(&pages, draft);
    annotations.finish(&catalogue, draft)
}

/// The library reads what it can of a file that is cut short, and says nothing of the rest.
fn is_whole(bytes: &[u8], pdf: &Pdf, catalogue: &Dict) -> bool {
    let end = bytes.iter().rposition(|&byte| byte > b' ').unwrap_or(0);
    let count = catalogue.get::<Dict>("Pages").and_then(|pages| pages.get::<usize>("Count"));
    memmem::find(&bytes[end.saturating_sub(TAIL_BYTES)..], b"%%EOF").is_some()
        && count.is_some_and(|count| count <= pdf.pages().len())
}

/// A text string (7.9.2.2), or the text of a stream.
fn text(object: &Object) -> Option<String> {
    let bytes = match object {
        Object::String(string) => string.as_bytes().to_vec(),
        Object::Stream(stream) => streams::unpack(stream).ok()?,
        _ => return None,
    };
    // Without a byte order mark it is PDFDocEncoding, whose letters and signs are Latin-1's.
    let text = match bytes[..] {
        [0xfe, 0xff, ..] | [0xff, 0xfe, ..] | [0xef, 0xbb, 0xbf, ..] => charset::decode(&bytes),
        _ => bytes.iter().map(|&byte| from_document_encoding(byte)).collect(),
    };
    Some(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn from_document_encoding(byte: u8) -> char {
    let own = "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž €";
    byte.checked_sub(0x80).and_then(|at| own.chars().nth(at.into())).unwrap_or(byte.into())
}
