//! Unpacks streams within the limit. The library has none, and takes a damaged stream for a short one.

use std::io::{self, Read};

use flate2::read::{DeflateDecoder, ZlibDecoder};
use hayro_syntax::Filter;
use hayro_syntax::object::Stream;
use memchr::memmem;

use crate::Unread;
use crate::limits::{Allowance, UNPACKED_BYTES};

/// The most that a stream may come to, in the worst case, where its size cannot be measured first.
const WORST_BYTES: usize = 4 * UNPACKED_BYTES;

pub(super) fn unpack(stream: &Stream) -> Result<Vec<u8>, Unread> {
    let (packed, filters) = (stream.raw_data(), stream.filters());
    let (size, rest) = match &filters[..] {
        [Filter::FlateDecode, rest @ ..] if !packed.is_empty() => (inflated_size(&packed)?, rest),
        all => (packed.len(), all),
    };
    if rest.iter().map(greatest_growth).fold(size, usize::saturating_mul) > WORST_BYTES {
        return Err(Unread::TooLarge);
    }
    Ok(stream.decoded_data().map_err(|_| Unread::Damaged)?.into_owned())
}

fn inflated_size(packed: &[u8]) -> Result<usize, Unread> {
    // The checksum is left out, since many programs write it wrongly.
    let mut inflated =
        DeflateDecoder::new(packed.get(2..).unwrap_or_default()).take(UNPACKED_BYTES as u64 + 1);
    let size = io::copy(&mut inflated, &mut io::sink()).map_err(|_| Unread::Damaged)? as usize;
    if size > UNPACKED_BYTES { Err(Unread::TooLarge) } else { Ok(size) }
}

fn greatest_growth(filter: &Filter) -> usize {
    match filter {
        Filter::LzwDecode => 2600,
        Filter::FlateDecode => 1032,
        Filter::RunLengthDecode => 64,
        _ => 1,
    }
}

/// Measures the streams of objects and of their addresses, which the library unpacks as it opens a file.
pub(super) fn check_indexes(file: &[u8]) -> Result<(), Unread> {
    let (mut allowance, mut before) = (Allowance(UNPACKED_BYTES), 0);
    let mut unmeasured = Allowance(WORST_BYTES);
    let is_encrypted = memmem::find(file, b"/Encrypt").is_some();
    for at in memmem::find_iter(file, b"stream") {
        let dictionary = &file[std::mem::replace(&mut before, at)..at];
        let is = |kind: &[u8]| memmem::find(dictionary, kind).is_some();
        let packed = file[at + b"stream".len()..].trim_ascii_start();
        if is_encrypted && is(b"/ObjStm") {
            // Only the library can decrypt it. A copy that is not encrypted can be measured.
            unmeasured.spend(worst_size(dictionary, packed)).map_err(|_| Unread::Encrypted)?;
        }
        if is(b"/ObjStm") || is(b"/XRef") {
            let mut data = inflate(packed, &mut allowance)?;
            // A stream may be packed more than once.
            while !data.is_empty() {
                data = inflate(&data, &mut allowance)?;
            }
        }
    }
    Ok(())
}

/// The most that the stream at the start of `packed` can unpack to. Its dictionary ends `before`.
fn worst_size(before: &[u8], packed: &[u8]) -> usize {
    let own = &before[memmem::rfind(before, b"endobj").unwrap_or(0)..];
    let words = || own.split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let stated = words().skip_while(|word| *word != b"Length").nth(1);
    let stated = stated.and_then(|number| str::from_utf8(number).ok()?.parse().ok());
    let found = memmem::find(packed, b"endstream").unwrap_or(packed.len());
    let growth = |word: &[u8]| match word {
        b"FlateDecode" | b"Fl" => greatest_growth(&Filter::FlateDecode),
        b"LZWDecode" | b"LZW" => greatest_growth(&Filter::LzwDecode),
        b"RunLengthDecode" | b"RL" => greatest_growth(&Filter::RunLengthDecode),
        _ => 1,
    };
    words().map(growth).fold(found.max(stated.unwrap_or(0)), usize::saturating_mul)
}

/// As much as inflates.
fn inflate(packed: &[u8], allowance: &mut Allowance) -> Result<Vec<u8>, Unread> {
    let mut data = Vec::new();
    let _ = ZlibDecoder::new(packed).take(allowance.0 as u64 + 1).read_to_end(&mut data);
    allowance.spend(data.len())?;
    Ok(data)
}
