//! The model file.

use super::container::Container;
use super::{FileError, format1};
use crate::{ConditionError, Model};

const CONTAINER: Container =
    Container { noun: "model", signature: b"radsift\0", upgrade: format1::upgrade_model };

/// Why a model cannot be used.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum ModelError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("the model file is damaged: {0}")]
    Invalid(#[from] radsift_ml::predict::Invalid),
    #[error(transparent)]
    Condition(#[from] ConditionError),
}

impl Model {
    /// Reads a model file of any release up to this one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ModelError> {
        let model: Self = CONTAINER.read(bytes)?;
        model.validate()?;
        Ok(model)
    }

    /// Checks a model whose parts were read from a file, so that it can screen any text.
    pub(super) fn validate(&self) -> Result<(), ModelError> {
        crate::limits::check_vocabulary(&self.condition.vocabulary)?;
        self.scorer.validate(self.terms.len())?;
        Ok(self.calibration.validate()?)
    }

    /// Writes a model file.
    pub fn to_bytes(&self) -> Vec<u8> {
        CONTAINER.write(self)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    static FILE: LazyLock<Vec<u8>> = LazyLock::new(|| crate::bundled()[0].to_bytes());

    fn refusal(bytes: &[u8]) -> String {
        Model::from_bytes(bytes).unwrap_err().to_string()
    }

    #[test]
    fn a_model_is_written_as_it_was_read() {
        assert!(Model::from_bytes(&FILE).unwrap().to_bytes() == *FILE);
    }

    #[test]
    fn other_files_and_newer_formats_are_told_apart() {
        assert_eq!(refusal(b"id,text\n"), "this is not a radsift model");
        let mut newer = FILE.clone();
        newer[CONTAINER.signature.len()] += 1;
        assert!(refusal(&newer).contains("later release"));
    }

    #[test]
    fn a_further_field_is_passed_over_and_an_unknown_variant_refused() {
        let model = Model::from_bytes(&FILE).unwrap();
        let mut value = serde_json::to_value(&model).unwrap();
        value["card"]["colour"] = "blue".into();
        assert!(Model::from_bytes(&CONTAINER.write(&value)).unwrap() == model);
        value["scorer"]["voters"][0] = "Unheard".into();
        assert!(refusal(&CONTAINER.write(&value)).contains("later release"));
    }

    #[test]
    fn a_vocabulary_past_the_limit_is_refused() {
        let mut value = serde_json::to_value(Model::from_bytes(&FILE).unwrap()).unwrap();
        let terms = vec!["a|b|c|d ".repeat(6); 1000];
        value["condition"]["vocabulary"]["concept"]["a"] = serde_json::json!({"terms": terms});
        assert!(refusal(&CONTAINER.write(&value)).contains("words in the phrases"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_damage_is_refused(at in 0..FILE.len(), change in 1..=u8::MAX) {
            let mut damaged = FILE.clone();
            damaged[at] ^= change;
            prop_assert!(Model::from_bytes(&damaged).is_err());
            prop_assert!(Model::from_bytes(&FILE[..at]).is_err());
        }
    }
}
