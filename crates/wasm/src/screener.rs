//! Screening from JavaScript.

use std::rc::Rc;

use radsift_model::{Model, Screening};
use radsift_text::{OffsetUnit, Offsets, StockText, TooLong};
use serde_bytes::ByteBuf;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{Condition, ErrorKind, RadsiftError};

/// Screens reports for a set of conditions.
#[wasm_bindgen]
pub struct Screener {
    pub(crate) inner: Rc<radsift_model::Screener>,
    /// The conditions whose models came from files.
    replaced: Vec<String>,
}

#[wasm_bindgen]
impl Screener {
    /// Uses the built-in models and any model files given. A file adds its condition, or replaces
    /// the earlier model for it. `stock` lists a site's own stock paragraphs, separated by empty
    /// lines, which are set aside wherever a report has them.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "Uint8Array[]")] files: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "string")] stock: JsValue,
    ) -> Result<Screener, RadsiftError> {
        let files: Option<Vec<ByteBuf>> = serde_wasm_bindgen::from_value(files)
            .map_err(|_| ErrorKind::Value.because("model files must be an array of Uint8Array"))?;
        let extra = files.iter().flatten().map(|file| Model::from_bytes(file));
        let extra: Vec<Model> = extra.collect::<Result<_, _>>()?;
        let stock: Option<String> = serde_wasm_bindgen::from_value(stock)
            .map_err(|_| ErrorKind::Value.because("stock text must be a string"))?;
        let stock = StockText::new(&stock.unwrap_or_default())?;

        let replaced = extra.iter().map(|model| model.condition().name.clone()).collect();
        let inner = radsift_model::Screener::new(radsift_model::bundled_with(extra))?;
        Ok(Self { inner: Rc::new(inner.without(stock)), replaced })
    }

    /// How many stock paragraphs it was given.
    #[wasm_bindgen(js_name = stockParagraphs)]
    pub fn stock_paragraphs(&self) -> usize {
        self.inner.stock().count()
    }

    /// The conditions, in the order of every result's assessments.
    pub fn conditions(&self) -> Result<Vec<Ts<Condition>>, RadsiftError> {
        let describe = |model: &Model| {
            let built_in = !self.replaced.contains(&model.condition().name);
            Ok(Condition::of(model, built_in).into_ts()?)
        };
        self.inner.models().iter().map(describe).collect()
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
