//! Attachments as HL7 and FHIR spell their bytes.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

const LENIENT: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

/// Why an attachment does not decode.
pub(super) const DAMAGED: &str = "its encoding is damaged";

/// It may be wrapped, or be several padded pieces end to end.
pub(super) fn base64(text: &str) -> Option<Vec<u8>> {
    let (unwrapped, mut bytes) = (text.split_ascii_whitespace().collect::<String>(), Vec::new());
    unwrapped.split('=').try_for_each(|piece| LENIENT.decode_vec(piece, &mut bytes)).ok()?;
    Some(bytes)
}

pub(super) fn hex(text: &str) -> Option<Vec<u8>> {
    let digits = text.chars().filter(|c| !c.is_whitespace()).map(|c| Some(c.to_digit(16)? as u8));
    let digits: Vec<u8> = digits.collect::<Option<_>>()?;
    let (pairs, odd) = digits.as_chunks();
    odd.is_empty().then(|| pairs.iter().map(|[high, low]| high << 4 | low).collect())
}
