//! Documents that HL7, FHIR and table cells carry inside them.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use encoding_rs::Encoding;
pub(crate) use radsift_documents::{Document, Unread};

use super::{decode, html};
use crate::Fault;

/// Reads an attachment's decoded bytes. The media type, such as `text/plain; charset=utf-8` or HL7's
/// `AP/PDF`, may be empty or wrong.
///
/// The result may have both text and unread parts, as a PDF with one scanned page does.
pub(crate) fn read(bytes: &[u8], media_type: &str) -> Document {
    let media_type = media_type.to_ascii_lowercase();
    let is = |kind| media_type.contains(kind);
    if is("image") {
        return Unread::Image.into();
    } else if bytes.starts_with(b"%PDF-") || is("pdf") {
        return Unread::Pdf.into();
    } else if !(is("text") || is("plain") || is("html") || media_type.is_empty()) {
        return Unread::Unknown.into();
    }
    let label =
        media_type.split_once("charset=").map(|(_, label)| label.trim_matches(['"', ' ', ';']));
    let encoding = label
        .and_then(|label| Encoding::for_label(label.as_bytes()))
        .unwrap_or_else(|| decode::detect(bytes));
    let (text, ..) = encoding.decode(bytes);
    if is("html") {
        html::to_text(&text).into()
    } else {
        inline(&text).unwrap_or_else(|| text.into_owned().into())
    }
}

/// Reads a table's cell or an observation's whole value, if it holds RTF or HTML and not plain text.
pub(crate) fn inline(value: &str) -> Option<Document> {
    if value.trim_start().starts_with("{\\rtf") {
        Some(Unread::Unknown.into())
    } else {
        html::is_html(value).then(|| html::to_text(value).into())
    }
}

/// The text of an attachment in base64, if all of it can be read.
pub(super) fn text(media_type: &str, base64: &str) -> Result<String, Fault> {
    let unwrapped = || base64.split_ascii_whitespace().collect::<String>();
    let decode = |base64: &str| STANDARD_NO_PAD.decode(base64.trim_end_matches('='));
    let bytes = decode(base64).or_else(|_| decode(&unwrapped())).map_err(|_| Fault::Base64)?;
    let Document { text, unread, .. } = read(&bytes, media_type);
    unread.first().map_or(Ok(text), |unread| Err(Fault::NotText(unread.what())))
}
