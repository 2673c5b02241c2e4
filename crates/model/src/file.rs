//! The model file: a signature, a format version, a checksum, and the model in postcard.

use crate::{ConditionError, Model};

/// The format that this release writes. Every release reads all the formats before its own.
pub const MODEL_FORMAT: u32 = 1;
/// The largest model file, in bytes.
pub const MODEL_LIMIT: usize = 64 << 20;

const SIGNATURE: &[u8; 8] = b"radsift\0";

/// Why a model cannot be used.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum ModelError {
    #[error("this is not a radsift model")]
    NotAModel,
    #[error("the model has {0} bytes, and the limit is {MODEL_LIMIT}")]
    TooLarge(usize),
    #[error(
        "the model is in format {0}, and this radsift reads up to format {MODEL_FORMAT}; use a newer radsift"
    )]
    Newer(u32),
    #[error("the model file is damaged or incomplete; copy it again")]
    Damaged,
    #[error("the model file is damaged: {0}")]
    Invalid(#[from] radsift_ml::predict::Invalid),
    #[error(transparent)]
    Condition(#[from] ConditionError),
}

impl Model {
    /// Reads a model file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ModelError> {
        let rest = bytes.strip_prefix(SIGNATURE).ok_or(ModelError::NotAModel)?;
        if bytes.len() > MODEL_LIMIT {
            return Err(ModelError::TooLarge(bytes.len()));
        }
        let (format, rest) = number(rest)?;
        if format > MODEL_FORMAT {
            return Err(ModelError::Newer(format));
        }
        let (checksum, body) = number(rest)?;
        if format == 0 || checksum != crc32fast::hash(body) {
            return Err(ModelError::Damaged);
        }
        let model: Self = postcard::from_bytes(body).map_err(|_| ModelError::Damaged)?;
        model.validate()?;
        Ok(model)
    }

    /// Checks a model whose parts were read from a file, so that it can screen any text.
    pub fn validate(&self) -> Result<(), ModelError> {
        self.scorer.validate(self.terms.len())?;
        Ok(self.calibration.validate()?)
    }

    /// Writes a model file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let body = postcard::to_stdvec(self).expect("a model has no part that cannot be written");
        let checksum = crc32fast::hash(&body);
        [&SIGNATURE[..], &MODEL_FORMAT.to_le_bytes(), &checksum.to_le_bytes(), &body].concat()
    }
}

fn number(bytes: &[u8]) -> Result<(u32, &[u8]), ModelError> {
    let (number, rest) = bytes.split_first_chunk().ok_or(ModelError::Damaged)?;
    Ok((u32::from_le_bytes(*number), rest))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const FILE: &[u8] = include_bytes!("../models/liver.radsift");

    #[test]
    fn a_model_is_written_as_it_was_read() {
        assert!(Model::from_bytes(FILE).unwrap().to_bytes() == FILE);
    }

    #[test]
    fn other_files_and_newer_formats_are_told_apart() {
        assert!(matches!(Model::from_bytes(b"id,text\n"), Err(ModelError::NotAModel)));
        let mut newer = FILE.to_vec();
        newer[SIGNATURE.len()] += 1;
        assert!(matches!(Model::from_bytes(&newer), Err(ModelError::Newer(2))));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_damage_is_refused(at in 0..FILE.len(), change in 1..=u8::MAX) {
            let mut damaged = FILE.to_vec();
            damaged[at] ^= change;
            prop_assert!(Model::from_bytes(&damaged).is_err());
            prop_assert!(Model::from_bytes(&FILE[..at]).is_err());
        }
    }
}
