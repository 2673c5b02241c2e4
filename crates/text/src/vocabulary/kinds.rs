//! The closed sets that a concept can name a member of.

use borsh::{BorshDeserialize, BorshSerialize};
use enumset::{EnumSet, EnumSetType, enum_set};
use serde::{Deserialize, Serialize};

/// A part of a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Section {
    /// What the radiologist saw.
    Findings,
    /// What the radiologist concludes.
    Impression,
    /// A later correction or addition.
    Addendum,
    /// The patient's history and the referrer's question.
    History,
    /// The relatives' history.
    Family,
    /// What study was done, and how.
    Technique,
    /// Which earlier studies were looked at.
    Comparison,
    /// Names, identifiers and the signature.
    Signature,
    /// A diagnostic code.
    Code,
    /// Standard text, such as a key to the categories.
    Boilerplate,
}

impl Section {
    /// How late a word it has on a finding; `None` for the sections that never flag a report.
    pub fn authority(self) -> Option<u8> {
        match self {
            Self::Findings => Some(0),
            Self::Impression => Some(1),
            Self::Addendum => Some(2),
            _ => None,
        }
    }

    /// Whether it speaks of this patient or this study.
    pub fn is_of_patient(self) -> bool {
        self.reports() || matches!(self, Self::History | Self::Technique | Self::Comparison)
    }

    /// Whether it holds the radiologist's own account of this study.
    pub fn reports(self) -> bool {
        self.authority().is_some()
    }
}

/// How a report qualifies something; none means affirmed.
#[derive(Debug, EnumSetType, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[enumset(serialize_repr = "list")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Assertion {
    /// It is absent.
    Negated,
    /// It may be present.
    Uncertain,
    /// It belongs to the past.
    Historical,
    /// It is asked about, or might happen.
    Hypothetical,
    /// It is a relative's.
    Family,
}

impl Assertion {
    /// Its name in output.
    pub fn name(self) -> &'static str {
        match self {
            Self::Negated => "negated",
            Self::Uncertain => "uncertain",
            Self::Historical => "historical",
            Self::Hypothetical => "hypothetical",
            Self::Family => "family",
        }
    }
}

/// A kind of imaging.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, BorshSerialize, BorshDeserialize,
)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Modality {
    /// Computed tomography.
    Ct,
    /// Magnetic resonance.
    Mri,
    /// Ultrasound.
    Ultrasound,
    /// PET, with or without CT.
    Pet,
    /// A plain radiograph.
    Radiograph,
    /// A mammogram.
    Mammogram,
    /// Scintigraphy.
    Nuclear,
}

/// A thing to be done.
#[derive(Debug, EnumSetType, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[enumset(serialize_repr = "list")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[allow(missing_docs, reason = "the names of studies explain themselves")]
pub enum StepAction {
    Ct,
    Mri,
    Ultrasound,
    Pet,
    Radiograph,
    Mammogram,
    Nuclear,
    Biopsy,
    Endoscopy,
    Referral,
    /// Follow-up or further study of no named kind.
    FollowUp,
}

impl StepAction {
    /// The kind of study that it is, if it is one.
    pub fn modality(self) -> Option<Modality> {
        use Modality::*;
        let all = [Ct, Mri, Ultrasound, Pet, Radiograph, Mammogram, Nuclear];
        all.into_iter().find(|modality| modality.action() == self)
    }
}

impl Modality {
    /// The action of making such a study.
    pub fn action(self) -> StepAction {
        match self {
            Self::Ct => StepAction::Ct,
            Self::Mri => StepAction::Mri,
            Self::Ultrasound => StepAction::Ultrasound,
            Self::Pet => StepAction::Pet,
            Self::Radiograph => StepAction::Radiograph,
            Self::Mammogram => StepAction::Mammogram,
            Self::Nuclear => StepAction::Nuclear,
        }
    }
}

/// A part of the body that a study covers.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, BorshSerialize, BorshDeserialize,
)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Region {
    /// The brain, face and neck.
    Head,
    /// The paranasal sinuses.
    Sinuses,
    /// The chest.
    Chest,
    /// The abdomen.
    Abdomen,
    /// The pelvis.
    Pelvis,
    /// The spine and limbs.
    Skeleton,
}

/// A part of an organ, which tells one lesion from another.
#[derive(Debug, EnumSetType, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[enumset(serialize_repr = "list")]
#[allow(missing_docs, reason = "sides, levels and liver segments explain themselves")]
pub enum Place {
    Right,
    Left,
    Upper,
    Middle,
    Lower,
    S1,
    S2,
    S3,
    S4,
    S5,
    S6,
    S7,
    S8,
}

impl Place {
    pub(crate) const SIDES: EnumSet<Self> = enum_set!(Self::Right | Self::Left);
    pub(crate) const LEVELS: EnumSet<Self> = enum_set!(Self::Upper | Self::Middle | Self::Lower);
    pub(crate) const SEGMENTS: EnumSet<Self> = enum_set!(
        Self::S1 | Self::S2 | Self::S3 | Self::S4 | Self::S5 | Self::S6 | Self::S7 | Self::S8
    );

    /// Whether no side, level or segment tells two sets of places apart.
    pub(crate) fn agree(first: EnumSet<Self>, second: EnumSet<Self>) -> bool {
        [Self::SIDES, Self::LEVELS, Self::SEGMENTS].into_iter().all(|kind| {
            let (first, second) = (first & kind, second & kind);
            first.is_empty() || second.is_empty() || !first.is_disjoint(second)
        })
    }
}

impl Region {
    /// Adds `more` to `regions`, which stay in order from head to foot, each once.
    pub fn add_to(regions: &mut Vec<Self>, more: impl Iterator<Item = Self>) {
        regions.extend(more);
        regions.sort_unstable_by_key(|&region| region as u8);
        regions.dedup();
    }
}
