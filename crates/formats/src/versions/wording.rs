//! What a version's own words say of its place among the others.

use crate::ColumnRole;
use crate::prose::{self, Unwrapped};
use crate::record::{has_heading, opens_with};

/// Words with which a text that only mends another opens.
const OPENINGS: [&str; 6] =
    ["correction", "amendment", "erratum", "clarification", "revision", "typo"];

/// Words with which it leaves the rest standing.
const LEAVINGS: [&str; 12] = [
    "otherwise unchanged",
    "otherwise unaltered",
    "otherwise stands",
    "otherwise remains",
    "otherwise the same",
    "no other change",
    "rest of the report",
    "remainder of the report",
    "all other findings",
    "should read",
    "agree with the prelim",
    "agree with prelim",
];

/// The most sentences of a text that are looked for in another.
const SENTENCES_COMPARED: usize = 200;

/// Whether `new` only mends `old`, and so cannot take its place.
pub(super) fn only_mends(new: &str, old: &str) -> bool {
    let has = |role, text: &str| text.lines().any(|line| has_heading(role, line));
    if has(ColumnRole::Findings, new) && has(ColumnRole::Impression, new) || restates(new, old) {
        return false;
    }
    says_it_mends(new)
        || has_heading(ColumnRole::Impression, new) && !has_heading(ColumnRole::Impression, old)
        || !prose::observes(new) && prose::observes(old)
}

pub(super) fn says_it_mends(text: &str) -> bool {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    let opening = words.trim_start_matches(|c: char| !c.is_alphanumeric());
    OPENINGS.iter().any(|word| opening.starts_with(word))
        || LEAVINGS.iter().any(|phrase| words.contains(phrase))
}

/// Whether `new` repeats at least half of `old`, sentence for sentence.
fn restates(new: &str, old: &str) -> bool {
    let new = Unwrapped::new(new);
    let sentences = old.split_inclusive(['.', '\n']).map(Unwrapped::new).take(SENTENCES_COMPARED);
    let (mut repeated, mut all) = (0, 0);
    for sentence in sentences.filter(|sentence| !sentence.is_empty()) {
        all += sentence.len();
        repeated += if new.includes(&sentence) { sentence.len() } else { 0 };
    }
    all > 0 && 2 * repeated >= all
}

/// A text's own body, and the addenda that it has above or below that.
pub(super) fn split_addenda(text: &str) -> (String, Vec<String>) {
    let (mut body, mut addenda, mut inside) = (String::new(), Vec::<String>::new(), false);
    let mut starts_line = true;
    for piece in text.split_inclusive(['.', '\n']) {
        let words = piece.trim_start_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
        let is_heading = |role| starts_line && has_heading(role, piece);
        // An addendum at the top runs until the report begins.
        let begins_report = body.trim().is_empty()
            && [ColumnRole::Findings, ColumnRole::Indication, ColumnRole::Technique]
                .into_iter()
                .any(is_heading);
        if opens_with(ColumnRole::Addendum, piece) {
            addenda.push(String::new());
            inside = true;
        } else if begins_report || words.starts_with("original report") {
            inside = false;
        }
        addenda.last_mut().filter(|_| inside).unwrap_or(&mut body).push_str(piece);
        starts_line = piece.ends_with('\n');
    }
    (body, addenda.iter().map(|addendum| addendum.trim().to_owned()).collect())
}
