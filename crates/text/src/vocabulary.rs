//! The vocabulary as it is written in data files and stored in models.

use std::collections::BTreeMap;

use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};

use crate::{Assertion, Modality, Region, Section};

const SHIPPED: [&str; 7] = [
    include_str!("../vocabulary/grammar.toml"),
    include_str!("../vocabulary/headers.toml"),
    include_str!("../vocabulary/cues.toml"),
    include_str!("../vocabulary/anatomy.toml"),
    include_str!("../vocabulary/findings.toml"),
    include_str!("../vocabulary/descriptors.toml"),
    include_str!("../vocabulary/measures.toml"),
];

/// Organs and concepts by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Vocabulary {
    /// The places that a finding can belong to.
    pub organ: BTreeMap<String, Organ>,
    /// The meanings that terms can have.
    pub concept: BTreeMap<String, Concept>,
}

impl Vocabulary {
    /// The vocabulary that comes with radsift.
    pub fn shipped() -> Self {
        let mut all = Self::default();
        for file in SHIPPED {
            let part: Self = toml::from_str(file).expect("the shipped vocabulary is tested");
            all.organ.extend(part.organ);
            let expected = all.concept.len() + part.concept.len();
            all.concept.extend(part.concept);
            assert_eq!(all.concept.len(), expected, "two shipped files define the same concept");
        }
        all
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
    /// The reporting category that it names.
    pub category: Option<String>,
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
}

/// What a term does in a sentence. Model files store these by position: add new ones at the end.
#[derive(Debug, EnumSetType, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[enumset(serialize_repr = "list")]
pub enum Role {
    /// Presupposes its noun: "the".
    Definite,
    /// Introduces its noun: "a", "several".
    Indefinite,
    /// Stands for an earlier finding: "it".
    Pronoun,
    /// Stands for all the earlier findings: "appearances".
    Summary,
    /// Sets a finding apart from earlier ones: "another".
    Novel,
    /// Any preposition.
    Preposition,
    /// Says what a thing is made of or belongs to: "of".
    Of,
    /// Puts a finding in the organ that follows: "within".
    Locative,
    /// Puts a finding outside the organ that follows: "abutting".
    Beside,
    /// A finite verb.
    Verb,
    /// Says what the finding before it is: "consistent with".
    Link,
    /// Adds an item.
    And,
    /// Offers an alternative.
    Or,
    /// Adds a detail or a companion: "with".
    With,
    /// Starts a clause that no earlier cue reaches: "but".
    Clause,
    /// Starts a clause about the finding before it: "which".
    Relative,
    /// Only said of something present, so it ends a negated list: "mild".
    Assertive,
    /// No negation reaches past it: "cannot exclude".
    Halts,
    /// With a capital letter, it starts a sentence: "No".
    Opens,
    /// A lesion of the kind that a report has one of, under several names: "mass", "tumour".
    Bulky,
    /// Grades the finding before it: "LR-5".
    Category,
    /// A finding's word that also names a place: "region".
    Vague,
    /// Marks a sentence as an observation: "is seen".
    Reporting,
    /// Marks a sentence as a referrer's request: "please".
    Request,
    /// Points to an earlier study: "previously".
    Earlier,
    /// A cue that means "new" when an earlier study follows it: "not seen".
    Unseen,
    /// A cue whose reach ends at the next verb: "without".
    Phrasal,
    /// Advises what follows it: "suggest".
    Advises,
    /// Advises what stands on either side: "is recommended".
    Advised,
    /// A further study, of no named kind.
    Imaging,
    /// A next step that is not imaging.
    Procedure,
    /// Covers only the edge of an organ: "lung bases".
    Edge,
    /// An organ term that only its own sentence can turn from its likeliest organ.
    Usual,
    /// So deep in its organ that what lies beside it is in the organ too.
    Inner,
    /// A part that many organs have: "dome".
    Part,
    /// A header that needs no colon.
    Bare,
    /// Its full stop ends no sentence.
    Abbreviation,
    /// A common word of another language.
    Foreign,
    /// Joins dimensions: "x".
    Times,
    /// Joins the ends of a range: "to".
    Range,
    /// Makes a size an upper bound: "less than".
    Under,
    /// Makes an interval an upper bound: "within".
    Deadline,
    /// Ends a sentence.
    Stop,
    /// A question mark.
    Question,
    /// A comma.
    Comma,
    /// A colon.
    Colon,
    /// A dash or bullet.
    Dash,
    /// An opening bracket.
    Open,
    /// A closing bracket or quotation mark.
    Close,
}

/// A part of an organ, which tells one lesion from another. Stored by position, like [`Role`].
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
