//! Documents that HL7, FHIR and table cells carry inside them.

use std::borrow::Cow;

use encoding_rs::Encoding;
use radsift_documents::Kind;
pub(crate) use radsift_documents::{Document, Unread};

use super::{decode, encoded, former_html, html, isolate, sniff};

/// Reads an attachment's decoded bytes. The media type, such as `text/plain; charset=utf-8` or HL7's
/// `AP/PDF`, may be empty or wrong.
///
/// The result may have both text and unread parts, as a PDF with one scanned page does.
pub(crate) fn read(bytes: &[u8], media_type: &str) -> Document {
    if let Some(kind @ (Kind::Pdf | Kind::Word | Kind::Rtf)) = Kind::of(bytes) {
        return isolate::read(kind, bytes);
    } else if let Some(cause) = sniff::unreadable(bytes) {
        return cause.into();
    }
    let media_type = media_type.to_ascii_lowercase();
    let is = |kinds: &[&str]| kinds.iter().any(|kind| media_type.contains(kind));
    let text = decoded(bytes, &media_type);
    match Kind::of(text.as_bytes()) {
        Some(Kind::Html) => html::read(&text),
        Some(kind) => isolate::read(kind, text.as_bytes()),
        None if is(&["image"]) => Unread::Image.into(),
        None if is(&["pdf", "word"]) => Unread::Damaged.into(),
        None if sniff::is_binary(&text) => Unread::Unknown.into(),
        None if is(&["html"]) => html::read(&text),
        // Their text may be anywhere in them, in any form.
        None if is(&["xml", "json", "dicom", "multipart"]) => Unread::Unknown.into(),
        None => inline(&text).unwrap_or_else(|| text.into_owned().into()),
    }
}

fn decoded<'a>(bytes: &'a [u8], media_type: &str) -> Cow<'a, str> {
    let label = media_type.split_once("charset=").and_then(|(_, rest)| rest.split(';').next());
    let encoding = label
        .and_then(|label| Encoding::for_label(label.trim_matches(['"', ' ']).as_bytes()))
        .unwrap_or_else(|| decode::detect(bytes));
    encoding.decode(bytes).0
}

/// The text that release 0.1.0 made of an attachment in base64, if it read that kind.
pub(crate) fn former_text(base64: &str, media_type: &str) -> Option<String> {
    let media_type = media_type.to_ascii_lowercase();
    let is = |kinds: &[&str]| kinds.iter().any(|kind| media_type.contains(kind));
    if is(&["pdf", "rtf"]) || !is(&["text", "plain", "html"]) && !media_type.is_empty() {
        return None;
    }
    let bytes = encoded::base64(base64).filter(|bytes| !bytes.starts_with(b"%PDF-"))?;
    let text = decoded(&bytes, &media_type);
    Some(if is(&["html"]) { former_html::to_text(&text) } else { text.into_owned() })
}

/// Reads a table's cell or an observation's whole value, if it holds RTF, HTML or CDA and not plain text.
pub(crate) fn inline(value: &str) -> Option<Document> {
    memchr::memchr2(b'<', b'{', value.as_bytes())?;
    match Kind::of(value.as_bytes()) {
        Some(Kind::Html) => Some(html::read(value)),
        Some(kind) => Some(isolate::read(kind, value.as_bytes())),
        None if value.contains("{\\rtf") => Some(isolate::read(Kind::Rtf, value.as_bytes())),
        None => html::is_html(value).then(|| html::read(value)),
    }
}
