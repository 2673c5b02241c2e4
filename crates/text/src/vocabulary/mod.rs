//! The vocabulary as data files and conditions write it.

mod bit_set;
mod kinds;
mod role;
mod traits;

use std::collections::BTreeMap;

use enumset::EnumSet;
use serde::{Deserialize, Serialize};

pub use bit_set::BitSet;
pub use kinds::{Assertion, Modality, Place, Region, Section, StepAction};
pub use role::Role;
pub use traits::Traits;

/// A set of one lexicon's organs.
pub type Organs = BitSet<2>;

const SHIPPED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/vocabulary.msgpack"));
const QUALIFIERS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/qualifiers.msgpack"));

/// Organs and concepts by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Vocabulary {
    /// The places that a finding can belong to.
    pub organ: BTreeMap<String, Organ>,
    /// The meanings that terms can have.
    pub concept: BTreeMap<String, Concept>,
    /// The words and marks that may stand between the name of a scheme and its category.
    pub scheme_fillers: Vec<String>,
    /// Words that stock text uses far more than reports do. One in the plural counts only so.
    pub general_words: Vec<String>,
    /// How much each word speaks for a sentence being stock text, or against it.
    pub generality: BTreeMap<String, i8>,
    /// Words of terms that also stand for any unknown word that ends in them: "myxofibrosarcoma".
    pub endings: Vec<String>,
    /// What may stand before an organ's adjective and leave it that organ's: the "peri" of "perigastric".
    pub prefixes: Vec<String>,
}

impl Vocabulary {
    /// The vocabulary that comes with radsift.
    pub fn shipped() -> Self {
        rmp_serde::from_slice(SHIPPED).expect("the shipped vocabulary is tested")
    }

    /// The words for how a study was made.
    pub(crate) fn qualifiers() -> Self {
        rmp_serde::from_slice(QUALIFIERS).expect("the shipped vocabulary is tested")
    }

    /// Drops the examples, which only tests need and which a model file must not carry.
    pub fn drop_examples(&mut self) {
        for concept in self.concept.values_mut() {
            concept.matches.clear();
            concept.spares.clear();
        }
    }
}

/// A place that a finding can belong to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Organ {
    /// The part of the body that holds it.
    pub region: Option<Region>,
    /// Whether a lesion in a later sentence that names no organ is taken to lie in it.
    pub host: bool,
    /// Whether a lesion is taken to lie in it when only its region is named.
    pub main: bool,
    /// Whether it is all over the body, as bone is.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub widespread: bool,
    /// The organ that takes it in, as the pelvis does the bladder.
    pub part_of: Option<String>,
}

/// One meaning, and the terms that have it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Concept {
    /// Words in order; `a|b` is a choice and `[a|b]` an optional one. Case, hyphens, regular plurals
    /// and British spellings need no listing.
    pub terms: Vec<String>,
    /// What it says of a finding. `lesion`, `diagnosis` or `sign` makes it a finding itself.
    pub traits: Vec<String>,
    /// What it does in a sentence.
    pub roles: EnumSet<Role>,
    /// The organ that it names or lies in; several if context must decide, the likeliest first.
    pub organs: Vec<String>,
    /// Where in the organ.
    pub places: EnumSet<Place>,
    /// The parts of the body that it names as a whole.
    pub regions: Vec<Region>,
    /// The section that it opens as a header.
    pub section: Option<Section>,
    /// What it asserts of the words after it.
    pub forward: Option<Assertion>,
    /// What it asserts of the words before it.
    pub backward: Option<Assertion>,
    /// The kind of imaging that it names.
    pub modality: Option<Modality>,
    /// For a `procedure`, which it is; by default, a biopsy.
    pub action: Option<StepAction>,
    /// The reporting category that it names.
    pub category: Option<String>,
    /// How grave that category is beside others of its scheme.
    pub rank: u8,
    /// The quantity that it stands for.
    pub value: Option<Value>,
    /// For a cue, sentences whose `[bracketed]` words it must govern.
    pub matches: Vec<String>,
    /// For a cue, sentences whose `[bracketed]` words it must leave alone.
    pub spares: Vec<String>,
}

/// A quantity that a term stands for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Value {
    /// A number written as a word.
    Number(f32),
    /// A unit of length, in millimetres.
    Mm(f32),
    /// A unit of time, in days.
    Days(f32),
    /// A size known only to be below this many millimetres.
    UnderMm(f32),
    /// An interval complete in itself, in days.
    EveryDays(f32),
    /// A month of the year, from 1.
    Month(u8),
}
