//! Sets of named properties of a finding: the words that rules are written in.

use super::BitSet;

/// A set of traits. The vocabulary names most of them; the pipeline itself knows the constants.
pub type Traits = BitSet<8>;

macro_rules! built_in {
    ($($bit:literal $constant:ident $name:literal $doc:literal)*) => {
        impl Traits {
            $(#[doc = $doc] pub const $constant: Self = Self::single($bit);)*
            pub(crate) const BUILT_IN: &[&str] = &[$($name),*];
        }
    };
}

built_in! {
    0 LESION "lesion" "A focal thing, named without saying what it is."
    1 DIAGNOSIS "diagnosis" "A name for what something is."
    2 SIGN "sign" "Any other abnormality."
    3 NORMAL "normal" "Said to be normal."
    4 NEW "new" "Not there before."
    5 LARGER "larger" "Grown."
    6 STABLE "stable" "Unchanged."
    7 SMALLER "smaller" "Shrunk."
    8 RESOLVED "resolved" "Gone."
    9 FOLLOW_UP "follow_up" "Imaging, biopsy or referral is advised."
    10 UNCERTAIN "uncertain" "Hedged."
    11 SIZED "sized" "Measured."
    12 IMPRESSION "impression" "Said in the impression."
    13 ADDENDUM "addendum" "Said in an addendum."
    14 OPENING "opening" "Said before the first observation, where an unlabelled request would stand."
    15 ORGAN_INFERRED "organ_inferred" "Its own sentence does not name its organ."
    16 UNPLACED "unplaced" "Nothing in the report tells its organ."
    17 ORGAN_GUESSED "organ_guessed" "Its organ is taken from the report as a whole, for want of anything nearer."
    18 POINTS_BACK "points_back" "Worded as a remark on something said before."
    19 NOVEL "novel" "Worded as something else than what was said before: \"another\", \"no new\"."
    20 SIDED "sided" "Said of one side, lobe or segment only."
    21 RELOCATED "relocated" "Only among the later traits: a better study puts it in another organ."
    22 EXPLAINS "explains" "Worded as saying what something is: \"consistent with\", \"due to\"."
    23 SUMS_UP "sums_up" "Worded as a remark on the findings as a whole."
    24 MULTIPLE "multiple" "There are several."
    25 RESTUDIED "restudied" "Said of one study in an account of several."
    26 PINPOINTED "pinpointed" "Tied to its finding by more than the organ: by a pronoun, the noun, the place or the size."
    27 CONJECTURED "conjectured" "Tied to its finding only for want of another, so it can add a reason to flag but withdraw none."
    28 RETRACTED "retracted" "Said to have been reported in error."
    29 PURPOSE "purpose" "Named only as what a further study should look for."
    30 MASS "mass" "Called a mass."
    31 NODULE "nodule" "Called a nodule."
    32 HEADING "heading" "Named in the heading of a list."
    33 FOCAL "focal" "A sign that may be a lesion under another name: an area, an opacity."
    34 RENAMED "renamed" "Said to be an ordinary structure or a mere sign: \"likely a rib\"."
    35 AREA "area" "Called an area or the like."
    36 SHAPED "shaped" "Described as something focal is: rounded, hypodense, solid."
    37 RECURRENT "recurrent" "Tumour that is left or has come back after treatment."
    38 NOT_PERFORMED "not_performed" "The study was not done, or not finished."
    39 GENERAL "general" "First named in a sentence that may be stock text."
    40 DOUBTED "doubted" "Hedged and followed by \"but\", only thought so before, or said only of some."
    41 ROUTINE "routine" "Screening that simply goes on."
    42 STEP "step" "It gives a step that nothing later withdraws."
    43 NEXT_STEP "next_step" "It has a word of advice, or names something that could be advised."
    44 BENIGN "benign" "Called benign."
    45 MALIGNANT "malignant" "Called malignant."
    46 TEST "test" "It advises a named kind of imaging, a biopsy or an endoscopy."
    47 REFERRAL "referral" "It advises a referral."
    48 AFTERWORD "afterword" "First named below the conclusion, on a line with a general word and nothing particular."
    49 BACKGROUND "background" "Named as what the patient has, or as where something came from."
    50 ALTERNATIVES "alternatives" "Given as one of several things that it may be."
    51 NAMED_OTHERWISE "named_otherwise" "Given a name that is no tumour's, though it may not tell its organ."
    52 TUMOUR "tumour" "Called a tumour."
    53 UNEXCLUDED "unexcluded" "Only not ruled out."
}

impl Traits {
    /// The words for kinds of lesion.
    pub(crate) const NOUNS: Self = Self::MASS.and(Self::NODULE);
    /// What comes from where a statement stands, and not from its words.
    pub(crate) const OF_LAYOUT: Self =
        Self::IMPRESSION.and(Self::ADDENDUM).and(Self::OPENING).and(Self::NEXT_STEP);
    /// Any abnormality.
    pub const FINDING: Self = Self::LESION.and(Self::DIAGNOSIS).and(Self::SIGN);
}
