//! Text that HL7 and FHIR carry in base64.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use encoding_rs::Encoding;

use super::{decode, html};
use crate::Fault;

/// The text of an attachment of a media type such as `text/plain; charset=utf-8`.
pub(super) fn text(media_type: &str, base64: &str) -> Result<String, Fault> {
    let media_type = media_type.to_ascii_lowercase();
    let is = |kind| media_type.contains(kind);
    if is("pdf") {
        return Err(Fault::NotText("a PDF"));
    } else if is("rtf") {
        return Err(Fault::NotText("RTF"));
    } else if !(is("text") || is("plain") || is("html") || media_type.is_empty()) {
        return Err(Fault::NotText("a document or image"));
    }
    let unwrapped = || base64.split_ascii_whitespace().collect::<String>();
    let decode = |base64: &str| STANDARD_NO_PAD.decode(base64.trim_end_matches('='));
    let bytes = decode(base64).or_else(|_| decode(&unwrapped())).map_err(|_| Fault::Base64)?;
    if bytes.starts_with(b"%PDF-") {
        return Err(Fault::NotText("a PDF"));
    }
    let label =
        media_type.split_once("charset=").map(|(_, label)| label.trim_matches(['"', ' ', ';']));
    let encoding = label
        .and_then(|label| Encoding::for_label(label.as_bytes()))
        .unwrap_or_else(|| decode::detect(&bytes));
    let (text, ..) = encoding.decode(&bytes);
    Ok(if is("html") { html::to_text(&text) } else { text.into_owned() })
}
