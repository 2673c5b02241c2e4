//! What a report asks to be done.

use borsh::{BorshDeserialize, BorshSerialize};
use enumset::EnumSet;
use serde::Serialize;

use crate::vocabulary::{Modality, Organs, Region, StepAction};
use crate::{Offsets, Span};

/// One thing that a report asks to be done.
#[derive(Clone, Debug, Default, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Step {
    /// The words that ask for it.
    #[serde(flatten)]
    pub span: Span,
    /// What is to be done; any one of these will do.
    #[cfg_attr(feature = "typescript", tsify(type = "StepAction[]"))]
    #[borsh(serialize_with = "crate::set_bits::write", deserialize_with = "crate::set_bits::read")]
    pub actions: EnumSet<StepAction>,
    /// The parts of the body that it names, or else its finding's.
    pub regions: Vec<Region>,
    /// The start of the stated interval, in days; 0 for "within".
    pub from_days: Option<u32>,
    /// Its end.
    pub days: Option<u32>,
    /// The month that is stated in place of an interval.
    pub month: Option<Month>,
    /// The words of its condition, such as "if symptoms persist".
    pub condition: Option<Span>,
    /// Whether it is asked for urgently.
    pub urgent: bool,
    /// The finding that it is for, as an index into the document's; none if it is the report's.
    pub finding: Option<usize>,
    /// The organs that it names.
    #[serde(skip)]
    pub organs: Organs,
    /// Whether it asks for another study of the report's own kind.
    #[serde(skip)]
    pub(crate) is_same_kind: bool,
    /// Whether it is worded as regular screening.
    #[serde(skip)]
    pub(crate) is_regular: bool,
}

/// A month of the calendar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Month {
    /// The year.
    pub year: u16,
    /// The month, from 1.
    pub month: u8,
}

impl Step {
    /// Whether it names no kind of action.
    pub fn is_generic(&self) -> bool {
        self.actions == StepAction::FollowUp
    }

    /// The kinds of imaging among its actions.
    pub fn modalities(&self) -> impl Iterator<Item = Modality> {
        self.actions.iter().filter_map(StepAction::modality)
    }

    /// Converts its spans from bytes.
    pub fn convert(&mut self, offsets: &Offsets) {
        for span in self.condition.iter_mut().chain([&mut self.span]) {
            *span = offsets.from_bytes(*span);
        }
    }

    pub(crate) fn names_imaging(&self) -> bool {
        self.modalities().next().is_some()
    }

    /// Makes "rescan" ask for a study of the report's `own` kind.
    pub(crate) fn take_kind(&mut self, own: Option<Modality>) {
        if let Some(own) = own.filter(|_| self.is_same_kind && self.is_generic()) {
            self.actions = own.action().into();
        }
    }
}
