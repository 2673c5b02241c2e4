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
use crate::Provenance;
use crate::case::Case;

/// The outcomes that are packed together.
const BLOCK: usize = 512;

/// Outcomes, each after its report's hash from [`Register::origins`].
type Block = Vec<(u64, Outcome)>;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Cache {
    pub build: String,
    screener: String,
    blocks: Vec<String>,
}

/// None if earlier reports count, since a list does not hold them all.
fn identity(screener: &Screener) -> Option<String> {
    let [_, models] = Provenance::of(screener.models()).cells();
    (!screener.uses_history()).then(|| format!("{models} stock:{:016x}", screener.stock().mark()))
}

impl Cache {
    /// Of those `cases` that are in the register. `build` names the very program that screened them.
    pub fn of<'a>(
        cases: impl Iterator<Item = &'a Case>,
        register: &Register,
        screener: &Screener,
        build: &str,
    ) -> Option<Self> {
        let screener = identity(screener)?;
        let origins: FxHashMap<_, _> =
            register.origins().map(|(origin, report)| (Arc::as_ptr(report), origin)).collect();
        let known = |case: &'a Case| Some((*origins.get(&Arc::as_ptr(&case.report))?, case));
        let pack = |cases: &[(u64, &Case)]| {
            let block: Block =
                cases.iter().map(|(origin, case)| (*origin, case.outcome())).collect();
            let bytes = borsh::to_vec(&block).expect("a score is a number");
            BASE64_STANDARD.encode(lz4_flex::block::compress_prepend_size(&bytes))
        };
        let blocks = cases.filter_map(known).collect::<Vec<_>>().chunks(BLOCK).map(pack).collect();
        Some(Self { build: build.to_owned(), screener, blocks })
    }

    /// The outcomes that hold for the register's reports under this screener.
    pub fn recall<'a>(
        self,
        register: &'a Register,
        screener: &Screener,
    ) -> impl Iterator<Item = (&'a Arc<Report>, Outcome)> + use<'a> {
        let holds = identity(screener) == Some(self.screener);
        let reports: FxHashMap<_, _> = register.origins().collect();
        let unpack = |packed: String| {
            let bytes =
                lz4_flex::block::decompress_size_prepended(&BASE64_STANDARD.decode(packed).ok()?);
            borsh::from_slice::<Block>(&bytes.ok()?).ok()
        };
        let outcomes = self.blocks.into_iter().filter(move |_| holds).filter_map(unpack).flatten();
        outcomes.filter_map(move |(origin, outcome)| Some((*reports.get(&origin)?, outcome)))
    }
}
