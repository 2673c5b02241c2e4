//! The worklist from JavaScript.

use radsift_formats::export::BYTE_ORDER_MARK;
use radsift_worklist::{
    Action, Detail, EntryDetail, EntryId, FollowUp, FollowUpFilter, List, Listing, Located,
    MissEstimate, MonthlyReport, Overview, Query, Request, ReviewAction, Revision, Row, Stamp,
    StoredDecision, Surveillance, Validation,
};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::convert::{day, from_js, to_js};
use crate::encryption::encrypt;
use crate::{ErrorKind, RadsiftError, Screener};

/// Screened reports, what people did about them, and the list that was last asked for. Reports and
/// conditions are given by position.
#[wasm_bindgen]
pub struct Worklist {
    pub(crate) inner: radsift_worklist::Worklist,
    query: Option<Query>,
    listing: Listing,
    /// How many of the stored reviews of its reports could not be read.
    #[wasm_bindgen(readonly)]
    pub unreadable: usize,
}

impl Worklist {
    pub(crate) fn of(inner: radsift_worklist::Worklist, unreadable: usize) -> Self {
        Self { inner, query: None, listing: Listing::default(), unreadable }
    }
}

#[wasm_bindgen]
impl Worklist {
    /// One with no reports.
    #[wasm_bindgen(constructor)]
    pub fn new(screener: &Screener, today: i32) -> Result<Worklist, RadsiftError> {
        Ok(Self::of(radsift_worklist::Worklist::empty(screener.inner.clone(), day(today)?), 0))
    }

    /// The worklist in figures.
    pub fn overview(&self) -> Result<Ts<Overview>, RadsiftError> {
        Ok(self.inner.overview().into_ts()?)
    }

    /// Moves the day against which follow-up falls due. It counts from 1970-01-01.
    #[wasm_bindgen(js_name = setToday)]
    pub fn set_today(&mut self, today: i32) -> Result<(), RadsiftError> {
        self.inner.set_today(day(today)?);
        Ok(())
    }

    /// Runs a query for `rows` or `followUps`.
    pub fn list(&mut self, query: Ts<Query>) -> Result<(), RadsiftError> {
        self.listing = self.inner.list(self.query.insert(query.to_rust()?));
        Ok(())
    }

    /// The number of rows in the last list.
    pub fn count(&self) -> usize {
        self.listing.count()
    }

    /// Some rows of the last list of reports or patients, as they stand now.
    pub fn rows(&self, start: usize, end: usize) -> Result<Vec<Ts<Row>>, RadsiftError> {
        to_js(&self.inner.rows(&self.listing, start..end))
    }

    /// The row of the last list of entries at this position, unless its entry has gone.
    #[wasm_bindgen(js_name = followUp)]
    pub fn follow_up(&self, position: usize) -> Result<Option<Ts<FollowUp>>, RadsiftError> {
        let row = self.inner.follow_ups(&self.listing, position..position + 1).next().flatten();
        Ok(row.map(|row| row.into_ts()).transpose()?)
    }

    /// One report in full.
    pub fn detail(&self, report: usize, condition: usize) -> Result<Ts<Detail>, RadsiftError> {
        Ok(self.inner.detail(report, condition).into_ts()?)
    }

    /// One entry in full, unless it has gone.
    pub fn entry(&self, id: Ts<EntryId>) -> Result<Option<Ts<EntryDetail>>, RadsiftError> {
        Ok(self.inner.entry(&id.to_rust()?).map(|entry| entry.into_ts()).transpose()?)
    }

    /// Where the review with this stored name belongs.
    pub fn locate(&self, record: &str) -> Result<Option<Ts<Located>>, RadsiftError> {
        Ok(self.inner.locate(&self.listing, record).map(|place| place.into_ts()).transpose()?)
    }

    /// An entry's row in the last list.
    #[wasm_bindgen(js_name = positionOf)]
    pub fn position_of(&self, id: Ts<EntryId>) -> Result<Option<usize>, RadsiftError> {
        Ok(self.listing.position_of(&id.to_rust()?))
    }

    /// The entry that the action with this id bears on.
    #[wasm_bindgen(js_name = entryOf)]
    pub fn entry_of(&self, action: &str) -> Result<Option<Ts<EntryId>>, RadsiftError> {
        Ok(self.inner.entry_of(action).map(|id| id.into_ts()).transpose()?)
    }

    /// Newly flagged patients, month by month.
    pub fn surveillance(&self) -> Result<Ts<Surveillance>, RadsiftError> {
        Ok(self.inner.surveillance().into_ts()?)
    }

    /// The verdicts against the files' labels, if they have any. A column such as "Label" is taken
    /// for the `general` condition.
    pub fn validation(
        &self,
        general: Option<usize>,
    ) -> Result<Option<Ts<Validation>>, RadsiftError> {
        Ok(self.inner.validation(general).map(|own| own.into_ts()).transpose()?)
    }

    /// The report on the month in which a day lies.
    pub fn monthly(&self, within: i32) -> Result<Ts<MonthlyReport>, RadsiftError> {
        Ok(self.inner.monthly(day(within)?).into_ts()?)
    }

    /// The same as CSV.
    #[wasm_bindgen(js_name = monthlyCsv)]
    pub fn monthly_csv(&self, within: i32) -> Result<Vec<u8>, RadsiftError> {
        Ok(self.inner.monthly(day(within)?).csv())
    }

    /// What the reviewed part of the random sample says of a model's misses.
    #[wasm_bindgen(js_name = estimateMisses)]
    pub fn estimate_misses(&self, condition: usize) -> Result<Ts<MissEstimate>, RadsiftError> {
        Ok(self.inner.estimate_misses(condition).into_ts()?)
    }

    /// The records to store, of the reports that have been reviewed in their turn in that sample.
    #[wasm_bindgen(js_name = noteSampled)]
    pub fn note_sampled(
        &mut self,
        condition: usize,
    ) -> Result<Vec<Ts<StoredDecision>>, RadsiftError> {
        to_js(&self.inner.note_sampled(condition))
    }

    /// Carries out a reviewer's action.
    pub fn decide(
        &mut self,
        report: usize,
        condition: usize,
        action: Ts<ReviewAction>,
    ) -> Result<Ts<Revision>, RadsiftError> {
        Ok(self.inner.decide(report, condition, action.to_rust()?).into_ts()?)
    }

    /// Takes in stored decisions.
    pub fn apply(&mut self, stored: Vec<Ts<StoredDecision>>) -> Result<(), RadsiftError> {
        self.inner.apply(&from_js(&stored)?);
        Ok(())
    }

    /// Carries out a coordinator's request. If that moves the rows, the last query is run again.
    pub fn act(
        &mut self,
        request: Ts<Request>,
        stamp: Ts<Stamp>,
    ) -> Result<Ts<Action>, RadsiftError> {
        let action = self.inner.act(request.to_rust()?, stamp.to_rust()?);
        let action = action.map_err(|refusal| ErrorKind::Value.because(refusal))?;
        if let Some(query) = self.query.as_ref().filter(|_| !self.inner.is_current(&self.listing)) {
            self.listing = self.inner.list(query);
        }
        Ok(action.into_ts()?)
    }

    /// Adds to the log each review that it lacks, and returns those actions.
    #[wasm_bindgen(js_name = logReviews)]
    pub fn log_reviews(&mut self, stamp: Ts<Stamp>) -> Result<Vec<Ts<Action>>, RadsiftError> {
        to_js(&self.inner.log_reviews(&stamp.to_rust()?))
    }

    /// The reminder letter, if anyone has changed it.
    pub fn template(&self) -> Option<String> {
        self.inner.template()
    }

    /// The list as an age file. `build` is a hash of this core, which alone may use the verdicts in it.
    pub fn save(&self, passphrase: String, build: &str) -> web_sys::Blob {
        encrypt(passphrase, |out| self.inner.save(build, out))
    }

    /// The results as CSV: of the last list, or of every report.
    #[wasm_bindgen(js_name = resultsCsv)]
    pub fn results_csv(&self, only_listed: bool) -> Vec<u8> {
        self.inner.results_csv(only_listed.then_some(&self.listing))
    }

    /// The entries as CSV: of the last list, or every one.
    #[wasm_bindgen(js_name = followUpCsv)]
    pub fn follow_up_csv(&self, only_listed: bool) -> Vec<u8> {
        let all = (!only_listed)
            .then(|| self.inner.list(&Query::of(List::FollowUps(FollowUpFilter::All))));
        [
            BYTE_ORDER_MARK.as_bytes(),
            &self.inner.follow_up_csv(all.as_ref().unwrap_or(&self.listing)),
        ]
        .concat()
    }

    /// The reviewed reports as JSON Lines, for `radsift train` and `radsift evaluate`.
    #[wasm_bindgen(js_name = labelsJsonl)]
    pub fn labels_jsonl(&self) -> Vec<u8> {
        self.inner.labels_jsonl()
    }
}
