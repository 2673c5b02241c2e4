//! What model and course files share: a signature, a format version, a checksum, and a body in
//! MessagePack. The body names its fields and variants, so adding either needs no new format.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// The format that this release writes. Every release reads all the formats before its own.
pub const FORMAT: u32 = 2;
/// The largest model or course file, in bytes.
pub const FILE_LIMIT: usize = 64 << 20;

/// Why a model or a course cannot be read. Each holds the word for that kind of file.
#[derive(Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum FileError {
    #[error("this is not a radsift {0}")]
    Foreign(&'static str),
    #[error("the {0} has {1} bytes, and the limit is {FILE_LIMIT}")]
    TooLarge(&'static str, usize),
    #[error("the {0} comes from a later release; use a newer radsift")]
    Newer(&'static str),
    #[error("the {0} file is damaged or incomplete; copy it again")]
    Damaged(&'static str),
}

/// One kind of file.
pub(super) struct Container {
    pub noun: &'static str,
    pub signature: &'static [u8],
    /// Turns what follows the signature in format 1 into a body of today's format.
    pub upgrade: fn(&[u8]) -> Option<Vec<u8>>,
}

impl Container {
    pub fn read<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, FileError> {
        let rest = bytes.strip_prefix(self.signature).ok_or(FileError::Foreign(self.noun))?;
        if bytes.len() > FILE_LIMIT {
            return Err(FileError::TooLarge(self.noun, bytes.len()));
        }
        let damaged = || FileError::Damaged(self.noun);
        match rest.first().map(|&format| u32::from(format)) {
            Some(1) => (self.upgrade)(rest).and_then(|body| decode(&body)).ok_or_else(damaged),
            // A whole body that does not decode names something that this release lacks.
            Some(FORMAT) => decode(checked_body(rest, FORMAT).ok_or_else(damaged)?)
                .ok_or(FileError::Newer(self.noun)),
            Some(0) | None => Err(damaged()),
            Some(_) => Err(FileError::Newer(self.noun)),
        }
    }

    pub fn write(&self, value: &impl Serialize) -> Vec<u8> {
        let body = encode(value);
        let checksum = crc32fast::hash(&body);
        [self.signature, &FORMAT.to_le_bytes(), &checksum.to_le_bytes(), &body].concat()
    }
}

/// The body after a little-endian format version and checksum, if both are right.
pub(super) fn checked_body(bytes: &[u8], format: u32) -> Option<&[u8]> {
    let (checksum, body) = bytes.strip_prefix(&format.to_le_bytes())?.split_first_chunk()?;
    (u32::from_le_bytes(*checksum) == crc32fast::hash(body)).then_some(body)
}

pub(super) fn encode(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("every stored type can be written")
}

fn decode<T: DeserializeOwned>(body: &[u8]) -> Option<T> {
    rmp_serde::from_slice(body).ok()
}
