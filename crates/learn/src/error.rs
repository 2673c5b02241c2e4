//! Why a request was refused.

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
    #[error("{name} must be {range}, not {value}")]
    Setting {
        /// The setting.
        name: &'static str,
        /// What it may be.
        range: String,
        /// What it was.
        value: f64,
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
        crate::TEXTS_PER_CENTROID
    )]
    TooFewTexts {
        /// How many distinct texts there are.
        found: usize,
    },
    /// The fit cannot be stored as a predictor.
    #[error("this model cannot be exported: {0}")]
    NotExportable(&'static str),
}

pub(crate) fn check_positive(name: &'static str, value: f64) -> Result<(), Error> {
    check_setting(name, value, value > 0.0 && value.is_finite(), || "above 0 and finite".into())
}

pub(crate) fn check_count(name: &'static str, value: usize, most: usize) -> Result<(), Error> {
    check_setting(name, value as f64, (1..=most).contains(&value), || format!("from 1 to {most}"))
}

pub(crate) fn check_setting(
    name: &'static str,
    value: f64,
    sound: bool,
    range: impl FnOnce() -> String,
) -> Result<(), Error> {
    sound.then_some(()).ok_or_else(|| Error::Setting { name, range: range(), value })
}

pub(crate) fn check_size(
    what: &'static str,
    (value, limit, unit): (usize, usize, &'static str),
    instead: &'static str,
) -> Result<(), Error> {
    (value <= limit).then_some(()).ok_or(Error::TooLarge { what, unit, limit, value, instead })
}
