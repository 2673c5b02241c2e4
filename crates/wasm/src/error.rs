//! Errors as JavaScript sees them.

use std::fmt::Display;

use js_sys::Object;
use radsift_model::ModelError;
use radsift_text::{StockError, TooLong};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// What was refused.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum ErrorKind {
    /// A model file is damaged, too large or from a newer release.
    Model,
    /// A report is past the size limit.
    Report,
    /// A list of stock paragraphs is too long, or one of them too short.
    Stock,
    /// A file could not be read.
    File,
    /// A saved list has another passphrase.
    Passphrase,
    /// A value could not cross between JavaScript and the core.
    Value,
}

/// The fields of every `Error` that the core throws. The message never quotes a report.
#[derive(Debug, Serialize, Tsify, thiserror::Error)]
#[serde(tag = "name")]
#[error("{message}")]
pub struct RadsiftError {
    kind: ErrorKind,
    message: String,
}

impl ErrorKind {
    /// An error of this kind, in the words of its cause.
    pub fn because(self, cause: impl Display) -> RadsiftError {
        RadsiftError { kind: self, message: cause.to_string() }
    }
}

impl From<ModelError> for RadsiftError {
    fn from(cause: ModelError) -> Self {
        ErrorKind::Model.because(cause)
    }
}

impl From<TooLong> for RadsiftError {
    fn from(cause: TooLong) -> Self {
        ErrorKind::Report.because(cause)
    }
}

impl From<StockError> for RadsiftError {
    fn from(cause: StockError) -> Self {
        ErrorKind::Stock.because(cause)
    }
}

impl From<tsify::Error> for RadsiftError {
    /// Leaves out the cause, because serde quotes the value that it refuses.
    fn from(_: tsify::Error) -> Self {
        ErrorKind::Value.because("a value does not have its declared type")
    }
}

impl From<RadsiftError> for JsValue {
    fn from(error: RadsiftError) -> Self {
        let fields = serde_wasm_bindgen::to_value(&error).unwrap_throw();
        Object::assign(&js_sys::Error::new(&error.message), fields.unchecked_ref()).into()
    }
}
