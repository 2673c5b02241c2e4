//! Reads the files that a user opens or drops.

use gloo::file::Blob;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::{ErrorKind, RadsiftError};

pub(crate) const MEGABYTE: u64 = 1 << 20;
const MAX_MODEL_BYTES: u64 = 64 * MEGABYTE;

/// The bytes of a file. One of more than `limit` bytes is refused before any of it is read.
pub(crate) async fn read(file: web_sys::Blob, limit: u64) -> Result<Vec<u8>, RadsiftError> {
    let file = Blob::from(file);
    if file.size() > limit {
        let (size, limit) = (file.size().div_ceil(MEGABYTE), limit / MEGABYTE);
        return Err(
            ErrorKind::File.because(format!("the file has {size} MB; the limit is {limit} MB"))
        );
    }
    gloo_file::futures::read_as_bytes(&file).await.map_err(|cause| ErrorKind::File.because(cause))
}

/// Reads a model file that the user chose, for `new Screener`. Browsers only.
#[wasm_bindgen(js_name = readModelFile)]
pub async fn read_model_file(file: web_sys::Blob) -> Result<Uint8Array, RadsiftError> {
    Ok(read(file, MAX_MODEL_BYTES).await?.as_slice().into())
}
