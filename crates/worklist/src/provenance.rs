//! Names the release and the models behind a result.

use radsift_model::Model;
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::Worklist;

/// What screened the reports.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Provenance {
    /// The release of radsift.
    pub release: &'static str,
    /// Each model's condition, and the first 16 digits of the SHA-256 of its file.
    pub models: Vec<(String, String)>,
}

impl Provenance {
    pub(crate) const COLUMNS: [&str; 2] = ["release", "models"];

    /// That of these models.
    pub fn of(models: &[Model]) -> Self {
        let named = |model: &Model| {
            let hash = Sha256::digest(model.to_bytes());
            (
                model.condition().name.clone(),
                hash[..8].iter().map(|byte| format!("{byte:02x}")).collect(),
            )
        };
        Self { release: env!("CARGO_PKG_VERSION"), models: models.iter().map(named).collect() }
    }

    pub(crate) fn cells(&self) -> [String; 2] {
        let models: Vec<_> =
            self.models.iter().map(|(name, hash)| format!("{name}:{hash}")).collect();
        [self.release.to_owned(), models.join(" ")]
    }
}

impl Worklist {
    pub(crate) fn provenance(&self) -> Provenance {
        Provenance::of(self.screener.models())
    }
}
