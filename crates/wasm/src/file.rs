//! Reads the files that a user opens or drops.

use std::ops::ControlFlow;

use gloo::file::Blob;
use js_sys::Uint8Array;
use radsift_documents::Kind;
use radsift_documents::limits::FILE_BYTES;
use radsift_formats::{Event, Input, Report};
use radsift_model::FILE_LIMIT;
use radsift_text::REPORT_LIMIT;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{ErrorKind, RadsiftError};

pub(crate) const MEGABYTE: u64 = 1 << 20;

/// The one report in a file, with what the file says of it.
#[derive(Serialize, Tsify)]
pub struct LoneReport {
    patient: Option<String>,
    date: Option<String>,
    exam: Option<String>,
    text: String,
}

pub(crate) fn check_size(size: u64, limit: u64) -> Result<(), RadsiftError> {
    if size > limit {
        let (size, limit) = (size.div_ceil(MEGABYTE), limit / MEGABYTE);
        return Err(
            ErrorKind::File.because(format!("the file has {size} MB; the limit is {limit} MB"))
        );
    }
    Ok(())
}

/// The bytes of a file. One of more than `limit` bytes is refused before any of it is read.
pub(crate) async fn read(file: web_sys::Blob, limit: u64) -> Result<Vec<u8>, RadsiftError> {
    let file = Blob::from(file);
    check_size(file.size(), limit)?;
    gloo_file::futures::read_as_bytes(&file).await.map_err(|cause| ErrorKind::File.because(cause))
}

/// Reads a model or course file that the user chose, for `new Screener` or `new Course`. Browsers only.
#[wasm_bindgen(js_name = readModelFile)]
pub async fn read_model_file(file: web_sys::Blob) -> Result<Uint8Array, RadsiftError> {
    Ok(read(file, FILE_LIMIT as u64).await?.as_slice().into())
}

/// The report of a file that holds exactly one, and nothing that needs explaining. For any
/// other file, an `Intake` tells what it holds. Browsers only.
#[wasm_bindgen(js_name = readLoneReport)]
pub async fn read_lone_report(file: web_sys::File) -> Option<Ts<LoneReport>> {
    let name = file.name();
    let bytes = read(file.into(), FILE_BYTES as u64).await.ok()?;
    // Only a document, with its fonts and pictures, is larger than its report.
    if bytes.len() > REPORT_LIMIT && Kind::of(&bytes).is_none() {
        return None;
    }
    let mut reports = Vec::new();
    let mut is_lone = true;
    radsift_formats::read(&[Input::new(name, bytes.as_slice())], &mut |event| {
        match event {
            Event::Report(report) => reports.push(report),
            Event::Notice(_) | Event::Failure(_) => is_lone = false,
            Event::Table(_) | Event::Progress(_) => {}
        }
        is_lone &= reports.len() <= 1;
        if is_lone { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    let Report { patient, date, exam, text, .. } = reports.pop().filter(|_| is_lone)?;
    LoneReport { patient, date: date.map(|date| date.to_string()), exam, text }.into_ts().ok()
}
