//! Reading and screening files of reports from JavaScript.

use std::fmt::Display;
use std::sync::Arc;

use futures_util::future::join_all;
use radsift_formats::{Input, Options};
use radsift_worklist::{Action, IntakeSummary, Loading, SavedList, StoredDecision};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::convert::{day, from_js, to_js};
use crate::encryption::decrypt;
use crate::file::{self, MEGABYTE};
use crate::source::Contents;
use crate::{ErrorKind, RadsiftError, Screener, Worklist};

/// The most bytes that are read at once.
const FILES_LIMIT: u64 = 512 * MEGABYTE;
/// The most bytes in a saved list, which is more than the fullest worklist writes.
const LIST_LIMIT: u64 = 1536 * MEGABYTE;

/// What a worklist is to hold next.
#[wasm_bindgen]
pub struct Intake {
    inner: radsift_worklist::Intake,
    to_store: Vec<StoredDecision>,
}

/// Reports that are being screened.
#[wasm_bindgen]
pub struct Batch(Loading);

fn refused(cause: impl Display) -> RadsiftError {
    ErrorKind::File.because(cause)
}

#[wasm_bindgen]
impl Intake {
    /// All that a worklist holds, which stays as it is meanwhile.
    #[wasm_bindgen(constructor)]
    pub fn beside(open: &Worklist) -> Self {
        Self { inner: radsift_worklist::Intake::beside(&open.inner), to_store: Vec::new() }
    }

    /// Reads files of reports together, each with its number and its options. In a browser's worker only.
    pub async fn read(
        &mut self,
        ids: Vec<u32>,
        files: Vec<web_sys::File>,
        options: Vec<Ts<Options>>,
        salt: String,
        stored: Vec<Ts<StoredDecision>>,
    ) -> Result<(), RadsiftError> {
        let size: u64 = files.iter().map(|file| file.size() as u64).sum();
        if size > FILES_LIMIT {
            let (size, limit) = (size.div_ceil(MEGABYTE), FILES_LIMIT / MEGABYTE);
            return Err(refused(format!(
                "they have {size} MB, and the limit is {limit} MB; open fewer at once"
            )));
        }
        // Each read waits on the browser, so thousands of small files are asked for all at once.
        let contents = join_all(files.iter().map(|file| Contents::of(file.clone().into()))).await;
        let mut inputs = Vec::new();
        for ((file, options), contents) in files.iter().zip(options).zip(contents) {
            inputs.push(Input { name: file.name(), options: options.to_rust()?, source: contents });
        }
        self.to_store =
            self.inner.read(&ids, &mut inputs, &salt, &from_js(&stored)?).map_err(refused)?;
        Ok(())
    }

    /// The records that the browser should keep, of the columns that were chosen.
    #[wasm_bindgen(js_name = toStore)]
    pub fn to_store(&self) -> Result<Vec<Ts<StoredDecision>>, RadsiftError> {
        to_js(&self.to_store)
    }

    /// Leaves out the file with this number.
    pub fn remove(&mut self, id: u32) {
        self.inner.remove(id);
    }

    /// Takes in a saved list. `build` is as for saving. In a browser's worker only.
    pub async fn open(
        &mut self,
        list: web_sys::Blob,
        passphrase: String,
        build: String,
    ) -> Result<(), RadsiftError> {
        file::check_size(list.size() as u64, LIST_LIMIT)?;
        let json = decrypt(&Contents::of(list).await, passphrase)?;
        self.inner.open(SavedList::from_json(&json).map_err(refused)?, &build);
        Ok(())
    }

    /// Takes in actions that were done before.
    pub fn redo(&mut self, actions: Vec<Ts<Action>>) -> Result<(), RadsiftError> {
        self.inner.redo(from_js(&actions)?.into_iter().map(Arc::new).collect());
        Ok(())
    }

    /// What has become of each file and record.
    pub fn summary(&mut self) -> Result<Ts<IntakeSummary>, RadsiftError> {
        Ok(self.inner.summary().map_err(refused)?.into_ts()?)
    }

    /// Hands the reports over for screening. Decisions on them are stored under `salt`.
    pub fn screen(self, screener: &Screener, salt: String, open: &Worklist) -> Batch {
        Batch(Loading::new(self.inner, screener.inner.clone(), salt, Some(&open.inner)))
    }
}

#[wasm_bindgen]
impl Batch {
    /// The reports that are still to be screened.
    pub fn left(&self) -> usize {
        self.0.left()
    }

    /// Screens some more reports. False if none is waiting.
    pub fn step(&mut self) -> bool {
        self.0.step()
    }

    /// Some of the waiting reports, for `screenLent` in another worker with the same screener.
    pub fn lend(&mut self) -> Option<Vec<u8>> {
        self.0.lend()
    }

    /// Takes in what that gave.
    #[wasm_bindgen(js_name = takeBack)]
    pub fn take_back(&mut self, done: &[u8]) {
        self.0.take_back(done);
    }

    /// Takes in what `screenAhead` gave in another worker with the same screener.
    #[wasm_bindgen(js_name = takeAhead)]
    pub fn take_ahead(&mut self, ahead: &[u8]) {
        self.0.take_ahead(ahead);
    }

    /// Takes over from the worklist that the intake began beside. `today` counts days from 1970-01-01.
    pub fn finish(
        self,
        open: Worklist,
        stored: Vec<Ts<StoredDecision>>,
        today: i32,
    ) -> Result<Worklist, RadsiftError> {
        let (worklist, unreadable) =
            self.0.finish(Some(open.inner), &from_js(&stored)?, day(today)?);
        Ok(Worklist::of(worklist, unreadable))
    }
}

/// Does a job that a `Batch` has lent out.
#[wasm_bindgen(js_name = screenLent)]
pub fn screen_lent(job: &[u8], screener: &Screener) -> Vec<u8> {
    radsift_worklist::screen_lent(job, &screener.inner)
}

/// Screens the `start` of a file while an `Intake` reads all of it. In a browser's worker only.
#[wasm_bindgen(js_name = screenAhead)]
pub fn screen_ahead(
    name: String,
    start: web_sys::Blob,
    options: Ts<Options>,
    screener: &Screener,
    salt: String,
) -> Result<Vec<u8>, RadsiftError> {
    let start = Input { name, source: Contents::Large(start), options: options.to_rust()? };
    Ok(radsift_worklist::screen_ahead(start, &screener.inner, &salt))
}

/// A worklist of the reports in the first bytes of a file, to show while the whole is read.
#[wasm_bindgen(js_name = screenStart)]
pub fn screen_start(
    name: String,
    start: &[u8],
    options: Ts<Options>,
    screener: &Screener,
    today: i32,
) -> Result<Worklist, RadsiftError> {
    let options = Options { details: true, ..options.to_rust()? };
    let mut reports = radsift_formats::read_all(&[Input { name, source: start, options }]).reports;
    // The last may be cut off.
    reports.pop();
    let loading = Loading::of_reports(reports, screener.inner.clone());
    Ok(Worklist::of(loading.finish(None, &[], day(today)?).0, 0))
}
