//! The worklist from JavaScript.

use radsift_formats::Date;
use radsift_worklist::{
    Action, Detail, Listing, MissEstimate, Overview, Query, Revision, Row, StoredDecision,
    Surveillance,
};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{ErrorKind, RadsiftError};

/// Screened reports, the decisions on them, and the list that was last asked for. Reports and
/// conditions are given by position.
#[wasm_bindgen]
pub struct Worklist {
    inner: radsift_worklist::Worklist,
    listing: Listing,
}

pub(crate) fn day(days: i32) -> Result<Date, RadsiftError> {
    Date::from_days(days)
        .ok_or_else(|| ErrorKind::Value.because("today's date must lie in 1900 to 2199"))
}

impl Worklist {
    pub(crate) fn new(inner: radsift_worklist::Worklist) -> Self {
        Self { inner, listing: Listing::default() }
    }
}

#[wasm_bindgen]
impl Worklist {
    /// The worklist in figures.
    pub fn overview(&self) -> Result<Ts<Overview>, RadsiftError> {
        Ok(self.inner.overview().into_ts()?)
    }

    /// Runs a query for `rows`, and returns how many it found. `today` counts days from 1970-01-01.
    pub fn list(&mut self, query: Ts<Query>, today: i32) -> Result<usize, RadsiftError> {
        self.inner.set_today(day(today)?);
        self.listing = self.inner.list(&query.to_rust()?);
        Ok(self.listing.count())
    }

    /// Some rows of the last list, as they stand now.
    pub fn rows(&self, start: usize, end: usize) -> Result<Vec<Ts<Row>>, RadsiftError> {
        self.inner.rows(&self.listing, start..end).iter().map(|row| Ok(row.into_ts()?)).collect()
    }

    /// One report in full.
    pub fn detail(&self, report: usize, condition: usize) -> Result<Ts<Detail>, RadsiftError> {
        Ok(self.inner.detail(report, condition).into_ts()?)
    }

    /// Newly flagged patients, month by month.
    pub fn surveillance(&self) -> Result<Ts<Surveillance>, RadsiftError> {
        Ok(self.inner.surveillance().into_ts()?)
    }

    /// What the reviewed part of the random sample says of a model's misses.
    #[wasm_bindgen(js_name = estimateMisses)]
    pub fn estimate_misses(&self, condition: usize) -> Result<Ts<MissEstimate>, RadsiftError> {
        Ok(self.inner.estimate_misses(condition).into_ts()?)
    }

    /// Carries out a reviewer's action.
    pub fn decide(
        &mut self,
        report: usize,
        condition: usize,
        action: Ts<Action>,
    ) -> Result<Ts<Revision>, RadsiftError> {
        Ok(self.inner.decide(report, condition, action.to_rust()?).into_ts()?)
    }

    /// Takes in stored decisions, and returns how many of its own were unreadable.
    pub fn apply(&mut self, stored: Vec<Ts<StoredDecision>>) -> Result<usize, RadsiftError> {
        let stored: Result<Vec<_>, _> = stored.iter().map(Ts::to_rust).collect();
        Ok(self.inner.apply(&stored?))
    }

    /// The results as CSV: of the last list, or of every report.
    #[wasm_bindgen(js_name = resultsCsv)]
    pub fn results_csv(&self, only_listed: bool) -> Vec<u8> {
        self.inner.results_csv(only_listed.then_some(&self.listing))
    }

    /// The reviewed reports as JSON Lines, for `radsift train` and `radsift evaluate`.
    #[wasm_bindgen(js_name = labelsJsonl)]
    pub fn labels_jsonl(&self) -> Vec<u8> {
        self.inner.labels_jsonl()
    }
}
