//! Reading and screening files of reports from JavaScript.

use std::fmt::Display;
use std::io::{self, Read};
use std::sync::Arc;

use futures_util::future::join_all;
use radsift_formats::{Input, Options, Pass, Source};
use radsift_worklist::{Action, IntakeSummary, Loading, SavedList, StoredDecision};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::encryption::decrypt;
use crate::file::{self, MEGABYTE};
use crate::worklist::{day, from_js, to_js};
use crate::{ErrorKind, RadsiftError, Screener, Worklist};

/// The most bytes that are read at once.
const FILES_LIMIT: u64 = 512 * MEGABYTE;
/// The most bytes in a saved list, which is more than the fullest worklist writes.
const LIST_LIMIT: u64 = 1536 * MEGABYTE;

/// A file's bytes, or why the browser would not give them. The reader then names it like any other
/// file that fails, and goes on.
struct Contents(Result<Vec<u8>, RadsiftError>);

impl Source for Contents {
    fn open(&self, _: Pass) -> io::Result<Box<dyn Read + '_>> {
        match &self.0 {
            Ok(bytes) => Ok(Box::new(bytes.as_slice())),
            Err(_) => {
                Err(io::Error::other("it is a folder, or has changed or moved since it was opened"))
            }
        }
    }

    fn size(&self) -> u64 {
        self.0.as_ref().map_or(0, |bytes| bytes.len() as u64)
    }
}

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

    /// Reads files of reports together, each with its number and its options. Browsers only.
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
        let contents =
            join_all(files.iter().map(|file| file::read(file.clone().into(), FILES_LIMIT))).await;
        let mut inputs = Vec::new();
        for ((file, options), contents) in files.iter().zip(options).zip(contents) {
            inputs.push(Input {
                name: file.name(),
                options: options.to_rust()?,
                source: Contents(contents),
            });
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

    /// Takes in a saved list. Browsers only.
    pub async fn open(
        &mut self,
        list: web_sys::Blob,
        passphrase: String,
    ) -> Result<(), RadsiftError> {
        let json = decrypt(&file::read(list, LIST_LIMIT).await?, passphrase)?;
        self.inner.open(SavedList::from_json(&json).map_err(refused)?);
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

    /// Screens some more reports, and returns how many are left.
    pub fn step(&mut self) -> usize {
        self.0.step()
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
