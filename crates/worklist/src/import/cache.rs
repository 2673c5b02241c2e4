//! The outcomes that a saved list carries, so that opening it need not screen everything again.
//!
//! Their form is the build's own. Any other build, model or stock text passes them over.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use radsift_formats::{Register, Report};
use radsift_model::Screener;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Outcome;
use crate::case::Case;
use crate::key::{Keys, digest};
use crate::{Provenance, Worklist};

/// The outcomes that are packed together.
const BLOCK: usize = 512;

/// Keys and outcomes, after their report's hash from [`Register::origins`].
type Block = Vec<(u64, Keys, Outcome)>;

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
    /// Of those `cases` that are in the worklist's files. `build` names the very program that screened them.
    pub fn of<'a>(
        cases: impl Iterator<Item = &'a Case>,
        worklist: &Worklist,
        build: &str,
    ) -> Option<Self> {
        let (screener, register) = (identity(&worklist.screener)?, &worklist.holdings.register);
        let origins: FxHashMap<_, _> =
            register.origins().map(|(origin, report)| (Arc::as_ptr(report), origin)).collect();
        let known = |case: &'a Case| Some((*origins.get(&Arc::as_ptr(&case.report))?, case));
        let pack = |cases: &[(u64, &Case)]| {
            let block: Block = cases
                .iter()
                .map(|(origin, case)| (*origin, case.keys.clone(), case.outcome()))
                .collect();
            let bytes = borsh::to_vec(&block).expect("a score is a number");
            BASE64_STANDARD.encode(lz4_flex::block::compress_prepend_size(&bytes))
        };
        let blocks = cases.filter_map(known).collect::<Vec<_>>().chunks(BLOCK).map(pack).collect();
        Some(Self { build: build.to_owned(), screener, salt: digest(&worklist.salt), blocks })
    }

    /// The outcomes that hold for the register's reports under this screener, with the keys under `salt`.
    pub fn recall<'a>(
        self,
        register: &'a Register,
        screener: &Screener,
        salt: &'a str,
    ) -> impl Iterator<Item = (&'a Arc<Report>, Keys, Outcome)> + use<'a> {
        let has_salt = self.salt == digest(salt);
        let holds = identity(screener) == Some(self.screener);
        let reports: FxHashMap<_, _> = register.origins().collect();
        let unpack = |packed: String| {
            let bytes =
                lz4_flex::block::decompress_size_prepended(&BASE64_STANDARD.decode(packed).ok()?);
            borsh::from_slice::<Block>(&bytes.ok()?).ok()
        };
        let outcomes = self.blocks.into_iter().filter(move |_| holds).filter_map(unpack).flatten();
        outcomes.filter_map(move |(origin, keys, outcome)| {
            let report = *reports.get(&origin)?;
            Some((report, if has_salt { keys } else { Keys::of(salt, report) }, outcome))
        })
    }
}
