//! Screening from JavaScript.

use std::rc::Rc;

use radsift_model::{Model, Screening};
use radsift_text::{OffsetUnit, Offsets, TooLong};
use serde_bytes::ByteBuf;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{Condition, ErrorKind, RadsiftError};

/// Screens reports for a set of conditions.
#[wasm_bindgen]
pub struct Screener {
    pub(crate) inner: Rc<radsift_model::Screener>,
}

#[wasm_bindgen]
impl Screener {
    /// Uses the built-in models and any model files given. A file adds its condition, or replaces
    /// the earlier model for it.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "Uint8Array[]")] files: JsValue,
    ) -> Result<Screener, RadsiftError> {
        let files: Option<Vec<ByteBuf>> = serde_wasm_bindgen::from_value(files)
            .map_err(|_| ErrorKind::Value.because("model files must be an array of Uint8Array"))?;
        let extra = files.iter().flatten().map(|file| Model::from_bytes(file));
        let models = radsift_model::bundled_with(extra.collect::<Result<_, _>>()?);
        Ok(Self { inner: Rc::new(radsift_model::Screener::new(models)?) })
    }

    /// The conditions, in the order of every result's assessments.
    pub fn conditions(&self) -> Result<Vec<Ts<Condition>>, RadsiftError> {
        self.inner.models().iter().map(|model| Ok(Condition::of(model).into_ts()?)).collect()
    }

    /// The verdicts on one report. Spans count UTF-16 units.
    pub fn screen(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] text: &JsValue,
    ) -> Result<Ts<Screening>, RadsiftError> {
        run(text, |text| self.inner.screen(text))
    }

    /// As `screen`, with the working behind each piece of evidence.
    pub fn explain(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] text: &JsValue,
    ) -> Result<Ts<Screening>, RadsiftError> {
        run(text, |text| self.inner.explain(text))
    }
}

fn run(
    text: &JsValue,
    screen: impl Fn(&str) -> Result<Screening, TooLong>,
) -> Result<Ts<Screening>, RadsiftError> {
    let text =
        text.as_string().ok_or_else(|| ErrorKind::Value.because("a report must be a string"))?;
    let mut screening = screen(&text)?;
    screening.convert(&Offsets::new(&text, OffsetUnit::Utf16));
    Ok(screening.into_ts()?)
}
