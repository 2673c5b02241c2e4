//! Tells a line that its author ended from one that was wrapped, and finds line ends that were lost.
//! Letter case only adds to the other evidence, so a report in capitals reads like any other.

use super::template::{LONGEST_FIELD_NAME, is_entry, is_field};
use crate::token::ends_line;
use crate::token::{Gap, Lexicon, Unit};
use crate::vocabulary::{Role, Traits};

/// Text is not wrapped to fewer columns than the first, or to more than the last.
const WRAP_WIDTHS: std::ops::RangeInclusive<usize> = 16..=200;
/// A line is full if the next word would have taken it past this share of the width. It is below 1
/// because text copied from a proportional font has a ragged edge.
const FULL: f32 = 0.9;
/// A word in capitals that is longer than this belongs to a title.
const LONGEST_ACRONYM: usize = 5;

/// The lines as they were written, wraps and all.
pub(super) fn physical_lines(units: &[Unit]) -> impl Iterator<Item = &[Unit]> {
    units.chunk_by(|_, next| next.gap < Gap::Line)
}

/// Turns each line end that is only a wrap into a space, and each lost one back into a line end.
pub(super) fn unwrap(text: &str, units: &mut [Unit], lexicon: &Lexicon) {
    let width = wrap_width(text);
    // Without full stops, line ends are all that separates the sentences.
    let width = width.filter(|_| units.iter().any(|unit| unit.is(Role::Stop)));
    let mut capitalised = false;
    for at in 1..units.len() {
        let (before, after) = (&units[at - 1], &units[at]);
        if before.gap >= Gap::Line || at >= 2 && units[at - 2].is(Role::Stop | Role::Colon) {
            capitalised = is_capitalised(before.span.of(text));
        }
        let lower_case = || {
            capitalised
                && !before.is(Role::Stop | Role::Question)
                && after.span.of(text).starts_with(char::is_lowercase)
        };
        let fills_line = || {
            let starts_anew = starts_line(&units[at..])
                || before.is_finding()
                    && is_capitalised(after.span.of(text))
                    && after.span.end - after.span.start > 2;
            width.is_some_and(|width| is_full(text, before, after, width)) && !starts_anew
        };
        let runs_on = match after.gap {
            Gap::None => continue,
            Gap::Space if text.as_bytes()[after.span.start as usize].is_ascii_lowercase() => {
                continue;
            }
            Gap::Space => true,
            // "History", a tab, and the text.
            Gap::Wide
                if before.gap >= Gap::Line
                    && before.sense.section.is_some()
                    && !after.is(Role::Colon) =>
            {
                false
            }
            // Two spaces after a full stop are a typist's, and no line end.
            Gap::Wide => {
                before.is(Role::Stop | Role::Colon)
                    || runs_on(before, after, lexicon)
                    || !starts_cell(text, &units[at - 1..])
            }
            Gap::Line if !before.is_connector() && starts_field(text, &units[at..]) => false,
            Gap::Line => runs_on(before, after, lexicon) || lower_case() || fills_line(),
            Gap::Paragraph => before.is(Role::Preposition | Role::And | Role::Or | Role::Comma),
        };
        if runs_on {
            let starts_anew = || {
                starts_sentence(text, &units[at..])
                    || starts_after_title(text, &units[..=at])
                    || starts_item(text, &units[at - 1..])
                    || starts_label(text, &units[at - 1..])
            };
            let capital = after.span.of(text).starts_with(char::is_uppercase);
            units[at].gap = if capital && !before.is_connector() && starts_anew() {
                Gap::Line
            } else {
                Gap::Space
            };
        } else {
            units[at].gap = after.gap.max(Gap::Line);
        }
    }
}

/// The length of the longest line, if the text may have been wrapped to that.
fn wrap_width(text: &str) -> Option<usize> {
    let mut width = 0;
    // The common line end is quick to find, and only a line with an unusual byte can hold another.
    for line in text.split('\n') {
        let line = line.trim_end();
        if line.bytes().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~')) {
            width = width.max(line.len());
        } else {
            width = line.split(ends_line).map(|line| line.trim_end().len()).fold(width, usize::max);
        }
        if width > *WRAP_WIDTHS.end() {
            break;
        }
    }
    WRAP_WIDTHS.contains(&width).then_some(width)
}

fn is_capitalised(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
        && !word.chars().skip(1).any(|c| c.is_uppercase() || c.is_numeric())
}

/// Whether the words after the first unit and a wide gap start a line whose end was lost, and are not
/// the next cell of a table's row.
fn starts_cell(text: &str, units: &[Unit]) -> bool {
    let [before, first, rest @ ..] = units else { return false };
    let is_phrase = rest.first().is_some_and(|next| next.gap < Gap::Wide);
    let is_header = |unit: &Unit| unit.is(Role::Bare | Role::Summary);
    let is_described = rest.iter().take(6).take_while(|unit| unit.gap < Gap::Wide).any(|unit| {
        unit.is_finding() || unit.is(Role::Verb | Role::Colon) || unit.traits.any(Traits::NORMAL)
    });
    !first.span.of(text).starts_with(char::is_lowercase)
        && (is_header(before)
            || is_header(first)
            || is_phrase && (is_described || first.is_finding()))
}

/// Whether the words start as only a sentence does: "The nodule", "No effusion".
fn starts_sentence(text: &str, units: &[Unit]) -> bool {
    let [first, second, ..] = units else { return false };
    let words = first.span.of(text);
    first.concept.is_some()
        && words.len() > 1
        && is_capitalised(words)
        && !first.is_site()
        && !first.is_finding()
        && second
            .span
            .of(text)
            .starts_with(|letter: char| letter.is_lowercase() || letter.is_ascii_digit())
        && (first.is(Role::Definite
            | Role::Indefinite
            | Role::Clause
            | Role::Preposition
            | Role::Opens))
}

/// Whether the last unit is an ordinary word after a title in capitals: "CT CHEST Renal transplant".
fn starts_after_title(text: &str, units: &[Unit]) -> bool {
    let [.., title, first] = units else { return false };
    let (title, first) = (title.span.of(text), first.span.of(text));
    first.len() > 1
        && is_capitalised(first)
        && title.len() > LONGEST_ACRONYM
        && title.chars().all(|c| c.is_uppercase() || c.is_whitespace())
}

/// Whether the next item of a list with no marks starts after the first unit: "in the liver Renal cyst".
fn starts_item(text: &str, units: &[Unit]) -> bool {
    let [before, first, next, ..] = units else { return false };
    let is_lower = |unit: &Unit| !unit.span.of(text).contains(char::is_uppercase);
    let words = first.span.of(text);
    // A name, as in "invasive Aspergillus infection", follows an adjective. "Breast Ca" and
    // "Lesion is seen" only have a stray capital.
    let ends_item = before.is_site() || before.is_finding() || before.is(Role::Advised);
    ends_item
        && is_lower(before)
        && words.len() > 1
        && is_capitalised(words)
        && !first.is(Role::Scheme | Role::Category)
        && !(before.is_site() && first.traits.any(Traits::DIAGNOSIS))
        && !next.is(Role::Verb)
        && (is_lower(next) || first.is_finding())
}

/// Whether a label with a capital starts after the first unit: "resolved Lung nodules:".
fn starts_label(text: &str, units: &[Unit]) -> bool {
    let [before, first, rest @ ..] = units else { return false };
    let is_label = || rest.iter().take(2).any(|unit| unit.is(Role::Colon));
    is_capitalised(first.span.of(text))
        && is_label()
        && before.span.of(text).starts_with(char::is_lowercase)
}

/// Whether a line is a template's field or the heading of an entry.
fn starts_field(text: &str, units: &[Unit]) -> bool {
    let line =
        physical_lines(&units[..units.len().min(LONGEST_FIELD_NAME + 1)]).next().unwrap_or(units);
    line[0].span.of(text).starts_with(char::is_uppercase) && (is_entry(line) || is_field(line))
}

/// Whether the words start as a line does, whatever came before: a header, a label or a new remark.
pub(super) fn starts_line(units: &[Unit]) -> bool {
    let first = &units[0];
    first.is(Role::Bare)
        || first.roles.is_superset(Role::Clause | Role::Reporting)
        || first.is(Role::Indefinite) && first.traits != Traits::NONE
        || units.get(1).is_some_and(|next| next.is(Role::Colon)) && !first.is_finding()
}

fn is_full(text: &str, before: &Unit, after: &Unit, width: usize) -> bool {
    let line = text[..before.span.end as usize].rsplit(ends_line).next().unwrap_or_default();
    let word =
        text[after.span.start as usize..].split(char::is_whitespace).next().unwrap_or_default();
    (line.len() + 1 + word.len()) as f32 > FULL * width as f32
}

/// Whether grammar forbids a sentence to end between the two.
fn runs_on(before: &Unit, after: &Unit, lexicon: &Lexicon) -> bool {
    use Role::*;
    if before.is(Stop | Colon | Question) {
        return false;
    }
    let concept = lexicon.concept_of(before);
    let closes_scope = concept.is_some_and(|cue| cue.backward.is_some());
    let opens_scope = concept.is_some_and(|cue| cue.forward.is_some()) && !closes_scope;
    let describes = !before.is_finding()
        && before.traits - (Traits::NORMAL | Traits::STABLE | Traits::SIZED | Traits::RESOLVED)
            != Traits::NONE;
    opens_scope
        || (describes && after.is_finding())
        || before.is(Definite | Preposition | And | Or | With | Comma | Open | Relative | Beside)
        || before.is(Verb) && !before.is(Advised) && !closes_scope
        || after.is(And | Or | With | Relative | Verb | Comma | Stop | Close) && !after.is(Clause)
}
