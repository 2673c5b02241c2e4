//! Why a request was refused.

use std::fmt::Debug;
use std::ops::RangeInclusive;

/// A request that cannot be met.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    /// The labels lack a class.
    #[error("both classes need labelled rows, but {positive} are positive and {negative} negative")]
    OneClass {
        /// How many labels are positive.
        positive: usize,
        /// How many are negative.
        negative: usize,
    },
    /// A setting is outside its range.
    #[error("{name} must be from {least} to {most}, not {value}")]
    Setting {
        /// The setting.
        name: &'static str,
        /// Its lowest value.
        least: String,
        /// Its highest value.
        most: String,
        /// What it was.
        value: String,
    },
    /// The work would not fit in memory.
    #[error("{what} takes at most {limit} {unit}, not {value}; {instead}")]
    TooLarge {
        /// What was asked for.
        what: &'static str,
        /// What is counted.
        unit: &'static str,
        /// The most that it takes.
        limit: usize,
        /// How many there were.
        value: usize,
        /// What to do instead.
        instead: &'static str,
    },
    /// Not even one centroid can be formed.
    #[error(
        "a centroid needs {} distinct texts, but there are {found}; use a linear model",
        crate::fit::TEXTS_PER_CENTROID
    )]
    TooFewTexts {
        /// How many distinct texts there are.
        found: usize,
    },
    /// The fit cannot be stored as a predictor.
    #[error("this model cannot be exported: {0}")]
    NotExportable(&'static str),
}

pub(crate) fn check_range<T: PartialOrd + Debug>(
    name: &'static str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), Error> {
    if range.contains(&value) {
        return Ok(());
    }
    let [least, most, value] = [range.start(), range.end(), &value].map(|n| format!("{n:?}"));
    Err(Error::Setting { name, least, most, value })
}

pub(crate) fn check_size(
    what: &'static str,
    (value, limit, unit): (usize, usize, &'static str),
    instead: &'static str,
) -> Result<(), Error> {
    (value <= limit).then_some(()).ok_or(Error::TooLarge { what, unit, limit, value, instead })
}
