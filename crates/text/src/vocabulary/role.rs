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
    /// Looks ahead, and so makes advice of a study that its clause names: "would", "useful".
    Prospective,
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
    /// A quotation mark, which some systems use as a bullet.
    Quote,
    /// A slash.
    Slash,
    /// Makes the size after it a lower bound: "more than".
    Over,
    /// Makes the size before it a bound: "or more".
    Onwards,
    /// Names the direction of a dimension: "(AP)".
    Axis,
    /// Says that a measurement is not of the finding's extent: "thickness", "wall".
    Aspect,
    /// Makes the length before it a distance: "below".
    Distance,
    /// Starts a distance or a change: "from".
    Source,
    /// Says nothing about the size that follows: "approximately".
    Approximate,
    /// Returns from an earlier study to this one: "now".
    Now,
    /// Makes a second size an earlier one: "was".
    Past,
    /// A pronoun for several things: "these".
    Plural,
    /// A noun that names a finding only when its size or shape is given: "density", "change".
    Generic,
    /// Describes something focal: "rounded", "hypodense".
    Shape,
    /// An ordinary structure or a sign that can pass for a lesion: "vessel", "rib".
    Structure,
    /// One of a study's several views: "phase".
    View,
    /// An organ term that also the sentences just before can turn from its likeliest organ.
    Likely,
    /// Takes something back from what came before: "but".
    Contrast,
    /// Starts a further step: "then".
    Then,
    /// Starts a condition of a step: "if".
    If,
    /// Starts the reason for a step: "as", "given".
    Reason,
    /// Asks for a step at once.
    Urgent,
    /// Names regular screening unless there is a lesion to watch: "surveillance".
    Regular,
    /// Makes the study before it a means, and no step: "guided", "planning".
    Guidance,
    /// Makes the time after it a duration, and no wait: "for".
    Lasting,
    /// Speaks of only some of the findings: "one of which".
    Partial,
    /// The name of a system of categories, which may stand a few words before the category.
    Scheme,
    /// Said only by stock text, never of one patient: "unless otherwise specified".
    Stock,
    /// More often said of people in general than of one patient: "usually".
    General,
    /// Said only of this patient or these images: "this patient", "image".
    Particular,
    /// Marks a line as a page's or a portal's own: "page", "order details".
    Furniture,
    /// Part of the name of an institution: "hospital".
    Institution,
    /// Asks for clinical or laboratory correlation, as a closing phrase does.
    Correlates,
    /// A diagnosis that needs no noun, and so can be a remark on the last finding: "benign".
    Adjective,
    /// Makes a diagnosis after "of" an explanation: "of benign nature".
    Kind,
    /// Places a shadow on a film, so that the rib or vessel after it is only a landmark: "projected over".
    Overlies,
    /// An act of looking, so that the study after it may be one still to be made: "evaluation in MRI".
    Examining,
    /// A study for which CT or MRI will do.
    CrossSectional,
    /// It advises only if someone to go to follows: "refer to" oncology, but not to a table.
    HandsOver,
    /// A further study of the kind that the report is about: "rescan".
    SameKind,
    /// A level of a scale that has no number: "amber".
    Grade,
    /// A term only if written with no space: "mm2", but not the "9 mm" before item 2 of a list.
    Unbroken,
    /// Tells one lesion from others as a diagnosis does: "calcified".
    Defining,
    /// Says that a study or procedure is over, or is this one: "performed", "status post".
    Made,
    /// Names how large a thing is: "dimensions".
    Extent,
    /// Is new to the conclusion, and not to the report: "incidental".
    Incidental,
    /// May start a clause with its own subject: "as", "after", "therefore".
    Conjunction,
    /// Points to a study's own report, so the study was made: "see", "results", "reported separately".
    Documented,
    /// Advises as the first word of a clause, or as what someone is to do: "call", "review".
    Command,
    /// Before "of", stands for the finding itself: "all", "evidence".
    Quantifier,
    /// Names what a finding comes from, and not what it is: "due to".
    Cause,
    /// Makes a step of a wait that names nothing to be done: "timeframe", "again".
    Timing,
}
