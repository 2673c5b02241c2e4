//! The grammar that the vocabulary can give a term.

use enumset::EnumSetType;
use serde::{Deserialize, Serialize};

/// What a term does in a sentence.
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
