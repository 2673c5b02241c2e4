//! The outcomes that a saved list carries, so that opening it need not screen everything again.
//!
//! Their form is the build's own. Any other build, model or stock text passes them over.

use base64::prelude::{BASE64_STANDARD, Engine};
use radsift_model::Screener;
use serde::{Deserialize, Serialize};

use super::job::Known;
use crate::case::Case;
use crate::key::digest;
use crate::{Provenance, Worklist};

/// The outcomes that are packed together.
const BLOCK: usize = 512;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Cache {
    pub build: String,
    screener: String,
    /// A digest of the salt of the keys.
    salt: String,
    blocks: Vec<String>,
}

/// None if earlier reports count, since a list does not hold them all.
fn identity(screener: &Screener) -> Option<String> {
    let [_, models] = Provenance::of(screener.models()).cells();
    (!screener.uses_history()).then(|| format!("{models} stock:{:016x}", screener.stock().mark()))
}

impl Cache {
    /// Of some of the worklist's `cases`. `build` names the very program that screened them.
    pub fn of(cases: &[&Case], worklist: &Worklist, build: &str) -> Option<Self> {
        let screener = identity(&worklist.screener)?;
        let known = |case: &&Case| Known {
            fingerprint: case.report.fingerprint(),
            keys: Some(case.keys.clone()),
            outcome: case.outcome(),
        };
        let pack = |cases: &[&Case]| {
            let block: Vec<_> = cases.iter().map(known).collect();
            let bytes = borsh::to_vec(&block).expect("a score is a number");
            BASE64_STANDARD.encode(lz4_flex::block::compress_prepend_size(&bytes))
        };
        let blocks = cases.chunks(BLOCK).map(pack).collect();
        Some(Self { build: build.to_owned(), screener, salt: digest(&worklist.salt), blocks })
    }

    /// The outcomes that hold under this screener, with their keys if those are under `salt`.
    pub fn unpack(self, screener: &Screener, salt: &str) -> impl Iterator<Item = Known> + use<> {
        let has_salt = self.salt == digest(salt);
        let holds = identity(screener) == Some(self.screener);
        let unpack = |packed: String| {
            let bytes =
                lz4_flex::block::decompress_size_prepended(&BASE64_STANDARD.decode(packed).ok()?);
            borsh::from_slice::<Vec<Known>>(&bytes.ok()?).ok()
        };
        let all = self.blocks.into_iter().filter(move |_| holds).filter_map(unpack).flatten();
        all.map(move |known| Known { keys: known.keys.filter(|_| has_salt), ..known })
    }
}
