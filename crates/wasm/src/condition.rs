//! What a model screens for, as a page presents it.

use radsift_model::{Card, Model};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::RadsiftError;
use crate::accuracy::Accuracy;

/// A condition that a model screens for. One learnt from labels alone has an empty definition,
/// subject and partial note.
#[derive(Serialize, Tsify)]
pub struct Condition {
    /// Its name in results, such as `liver`.
    name: String,
    /// Its name for people.
    title: String,
    /// What a flag means.
    definition: String,
    /// What a report must cover, such as "the liver".
    subject: String,
    /// What to say when a report covers only part of that.
    partial_note: String,
    /// Whether its model is the one that radsift comes with.
    built_in: bool,
    /// How its model was made.
    card: Card,
    /// That card in words: a line of the form "Heading: value" for each fact.
    card_text: String,
    /// What someone must know before relying on the model, in plain sentences.
    cautions: Vec<String>,
    /// How often it is right.
    accuracy: Accuracy,
}

impl Condition {
    pub(crate) fn of(model: &Model, built_in: bool) -> Self {
        let condition = model.condition();
        Self {
            name: condition.name.clone(),
            title: condition.title.clone(),
            definition: condition.definition.clone(),
            subject: condition.subject.clone(),
            partial_note: condition.partial_note.clone(),
            built_in,
            card: model.card().clone(),
            card_text: model.card().to_string(),
            cautions: model.card().cautions(),
            accuracy: Accuracy::of(model, built_in),
        }
    }
}

/// The condition that a model file screens for.
#[wasm_bindgen(js_name = modelCondition)]
pub fn model_condition(file: &[u8]) -> Result<Ts<Condition>, RadsiftError> {
    Ok(Condition::of(&Model::from_bytes(file)?, false).into_ts()?)
}
