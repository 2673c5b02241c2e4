//! What a report states outright: sizes, change, categories, advice, and which study it is.

use borsh::{BorshDeserialize, BorshSerialize};
use serde::Serialize;

use crate::vocabulary::{Modality, Organs, Region};

use crate::{Span, Step};

/// One thing that the report says, with the words that say it.
#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Fact {
    /// Where it is said.
    #[serde(flatten)]
    pub span: Span,
    /// What is said.
    #[serde(flatten)]
    #[cfg_attr(feature = "typescript", tsify(type = "FactKind"))]
    pub kind: FactKind,
}

/// The content of a [`Fact`].
#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum FactKind {
    /// A measurement.
    Size {
        /// The longest dimension, or the top of a range, in millimetres.
        mm: f32,
        /// The bottom of a range; 0 for an upper bound such as "subcentimetre".
        from_mm: Option<f32>,
    },
    /// A comparison with an earlier study.
    Change {
        /// Its direction.
        change: Change,
    },
    /// A LI-RADS or Lung-RADS category.
    Category {
        /// Its usual spelling, such as `LR-5` or `Lung-RADS 4A`.
        name: String,
    },
    /// The radiologist's own advice.
    Advice(Advice),
}

/// How a finding compares with an earlier study.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Change {
    /// Not there before.
    New,
    /// Grown, or more numerous.
    Larger,
    /// Unchanged.
    Stable,
    /// Shrunk, or fewer.
    Smaller,
    /// Gone.
    Resolved,
}

impl From<&Step> for Fact {
    fn from(step: &Step) -> Self {
        let imaging = step.is_generic() || step.names_imaging();
        let advice = Advice {
            imaging,
            modalities: step.modalities().collect(),
            from_days: step.from_days,
            to_days: step.days,
        };
        Self { span: step.span, kind: FactKind::Advice(advice) }
    }
}

/// A [`Step`], as far as it bears on imaging.
#[derive(Clone, Debug, Default, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Advice {
    /// Whether it asks for imaging; a biopsy or a referral alone does not.
    pub imaging: bool,
    /// The kinds of study named, any of which will do; empty for a bare "follow-up".
    pub modalities: Vec<Modality>,
    /// The interval, or the start of a range, in days.
    pub from_days: Option<u32>,
    /// The interval, or the end of a range, in days.
    pub to_days: Option<u32>,
}

/// The examination that a report describes, as far as its text tells.
#[derive(Clone, Debug, Default, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Study {
    /// The kind of imaging.
    pub modality: Option<Modality>,
    /// What it covers in full; the lung bases of an abdominal study are not the chest.
    pub regions: Vec<Region>,
    /// Those of the regions that its title names as such: a kidney ultrasound surveys no abdomen.
    #[serde(skip)]
    pub surveyed: Vec<Region>,
    /// The organs that its title names.
    #[serde(skip)]
    pub organs: Organs,
}
