//! Reading and screening files of reports from JavaScript.

use std::io::{self, Read};

use futures_util::future::join_all;
use radsift_formats::{Input, Options, Pass, Source};
use radsift_worklist::{Intake, IntakeSummary, Loading};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::file::{self, MEGABYTE};
use crate::worklist::day;
use crate::{ErrorKind, RadsiftError, Screener, Worklist};

/// The most bytes that the files of one worklist may have together.
const FILES_LIMIT: u64 = 512 * MEGABYTE;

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

/// Files that have been read.
#[wasm_bindgen]
pub struct ReadFiles(Intake);

/// Reports that are being screened.
#[wasm_bindgen]
pub struct Batch(Loading);

/// Reads files of reports together, each with its options. Browsers only.
#[wasm_bindgen(js_name = readReports)]
pub async fn read_reports(
    files: Vec<web_sys::File>,
    options: Vec<Ts<Options>>,
) -> Result<ReadFiles, RadsiftError> {
    let size: u64 = files.iter().map(|file| file.size() as u64).sum();
    if size > FILES_LIMIT {
        let (size, limit) = (size.div_ceil(MEGABYTE), FILES_LIMIT / MEGABYTE);
        return Err(ErrorKind::File.because(format!(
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
    let intake = Intake::read(&inputs).map_err(|cause| ErrorKind::File.because(cause))?;
    Ok(ReadFiles(intake))
}

#[wasm_bindgen]
impl ReadFiles {
    /// What became of each file and record.
    pub fn summary(&self) -> Result<Ts<IntakeSummary>, RadsiftError> {
        Ok(self.0.summary.into_ts()?)
    }

    /// Hands the reports over for screening. Decisions on them are stored under `salt`.
    pub fn screen(self, screener: &Screener, salt: String) -> Batch {
        Batch(Loading::new(self.0, screener.inner.clone(), salt))
    }
}

#[wasm_bindgen]
impl Batch {
    /// Screens some more reports, and returns how many are left.
    pub fn step(&mut self) -> usize {
        self.0.step()
    }

    /// The worklist, with no decisions yet. `today` counts days from 1970-01-01.
    pub fn finish(self, today: i32) -> Result<Worklist, RadsiftError> {
        let today = day(today)?;
        Ok(Worklist::new(self.0.finish(today)))
    }
}
