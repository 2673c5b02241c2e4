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
}

impl Traits {
    /// Any abnormality.
    pub const FINDING: Self = Self::LESION.and(Self::DIAGNOSIS).and(Self::SIGN);
}
