//! Days and lists of values, on their way to and from JavaScript.

use std::borrow::Borrow;

use radsift_formats::Date;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tsify::{Ts, Tsify};

use crate::{ErrorKind, RadsiftError};

pub(crate) fn day(days: i32) -> Result<Date, RadsiftError> {
    Date::from_days(days).ok_or_else(|| ErrorKind::Value.because("a date must lie in 1900 to 2199"))
}

pub(crate) fn from_js<T>(values: &[Ts<T>]) -> Result<Vec<T>, RadsiftError>
where
    T: Tsify<JsType: Clone> + DeserializeOwned,
{
    values.iter().map(|value| Ok(value.to_rust()?)).collect()
}

pub(crate) fn to_js<T: Tsify + Serialize>(
    values: &[impl Borrow<T>],
) -> Result<Vec<Ts<T>>, RadsiftError> {
    values.iter().map(|value| Ok(value.borrow().into_ts()?)).collect()
}
