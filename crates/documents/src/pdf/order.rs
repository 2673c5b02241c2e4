//! Puts a page's fragments in reading order: row by row, except that columns and the cells of a table
//! are each read whole.
//!
//! Their places alone cannot tell two columns from the rows of a form. The order of drawing can: a
//! program draws a column to its end, and then goes back up to start the next.

use super::fragments::{Fragment, SAME_LINE, WORD_GAP};

/// A gap wider than this many ems parts two cells.
const CELL_GAP: f64 = 1.3;

/// Baselines further apart than this many ems are not those of one wrapped paragraph.
const WRAPPED: f64 = 1.6;

/// A step down of this many times the page's usual one leaves an empty line.
const PARAGRAPH_STEP: f64 = 1.6;

/// The most bytes in a form's label.
const LABEL_BYTES: usize = 32;

/// The most fragments in a column.
const COLUMN_FRAGMENTS: usize = 500;

pub(super) struct Line {
    pub text: String,
    pub y: f64,
    pub starts_paragraph: bool,
}

pub(super) fn lines(fragments: Vec<Fragment>) -> Vec<Line> {
    let ordered: Vec<&Fragment> = in_rows(units(&fragments)).into_iter().flatten().collect();
    let steps = ordered.windows(2).filter(|pair| is_below(pair[1], pair[0]));
    let mut steps: Vec<f64> = steps.map(|pair| pair[1].y - pair[0].y).collect();
    steps.sort_by(f64::total_cmp);
    let usual_step = steps.get(steps.len() / 4).copied().unwrap_or(0.0);

    let mut lines: Vec<Line> = Vec::new();
    for (at, next) in ordered.iter().enumerate() {
        let before = at.checked_sub(1).map(|at| ordered[at]);
        // A label of one line stays with the cell beside it, even one that starts higher.
        let is_lone =
            at < 2 || is_below(ordered[at - 1], ordered[at - 2]) && is_below(next, ordered[at - 2]);
        let is_beside = |before: &&Fragment| {
            !is_below(next, before)
                && (!is_below(before, next) || is_lone && next.left > before.right)
        };
        match (before.filter(is_beside), lines.last_mut()) {
            (Some(before), Some(line)) => {
                let gap = (next.left - before.right) / next.size.max(before.size);
                line.text += if gap > CELL_GAP {
                    "\t"
                } else if gap.abs() > WORD_GAP {
                    " "
                } else {
                    ""
                };
                line.text += &next.text;
            }
            _ => lines.push(Line {
                text: next.text.to_string(),
                y: next.y,
                starts_paragraph: before
                    .is_some_and(|before| next.y - before.y > PARAGRAPH_STEP * usual_step),
            }),
        }
    }
    lines
}

fn is_below(lower: &Fragment, upper: &Fragment) -> bool {
    lower.y - upper.y > SAME_LINE * lower.size.max(upper.size)
}

/// Splits the fragments into those that stand alone, and runs of columns that keep the order of drawing.
fn units(fragments: &[Fragment]) -> Vec<&[Fragment]> {
    // Whether each fragment must follow the one drawn before it.
    let mut follows = vec![false; fragments.len()];
    for (at, first) in fragments.iter().enumerate().skip(1) {
        if is_below(&fragments[at - 1], first) && !first.is_field {
            let (left, right) = columns(&fragments[..at], &fragments[at..]);
            follows[at + 1 - left..at + right].fill(true);
        }
    }
    let mut follows = follows.into_iter().skip(1);
    fragments.chunk_by(|_, _| follows.next() == Some(true)).collect()
}

/// How many fragments before and after a step upwards are to be read in the order of drawing. At
/// least one after it is.
fn columns(before: &[Fragment], after: &[Fragment]) -> (usize, usize) {
    let (last, first) = (&before[before.len() - 1], &after[0]);
    let is_left = |other: &&Fragment| {
        other.left < first.left && !is_below(first, other) && !is_below(other, last)
    };
    let left = &before
        [before.len() - before.iter().rev().take(COLUMN_FRAGMENTS).take_while(is_left).count()..];
    let is_clear = |other: &&Fragment| other.right <= first.left;
    let edge = left.iter().filter(is_clear).map(|other| other.right).fold(f64::MIN, f64::max);
    let is_right =
        |other: &&Fragment| other.left >= edge && !is_below(first, other) && !other.is_field;
    let right = &after[..after.iter().take(COLUMN_FRAGMENTS).take_while(is_right).count()];

    let bottom = right.iter().max_by(|a, b| a.y.total_cmp(&b.y)).unwrap_or(first);
    let beside: Vec<&Fragment> =
        left.iter().filter(is_clear).filter(|other| !is_below(other, bottom)).collect();
    if beside.is_empty() || are_labels(&beside) && !is_one_cell(left) {
        // A form's values, drawn after its labels.
        (0, 1)
    } else if left.iter().filter(|other| !is_clear(other)).count() > 1 {
        // A box that the text flows around.
        (0, right.len())
    } else {
        (left.len(), right.len())
    }
}

fn are_labels(column: &[&Fragment]) -> bool {
    let is_label = |Fragment { text, .. }: &&Fragment| {
        text.len() <= LABEL_BYTES
            && !text.starts_with(char::is_lowercase)
            && !text.ends_with(['.', ','])
    };
    column.iter().all(is_label) && column.windows(2).all(|pair| is_below(pair[1], pair[0]))
}

fn is_one_cell(column: &[Fragment]) -> bool {
    match column {
        [upper, lower] => !upper.text.ends_with(':') && lower.y - upper.y < WRAPPED * upper.size,
        _ => column.len() == 1,
    }
}

/// Sorts units by their tops, and from left to right where those are level.
fn in_rows(units: Vec<&[Fragment]>) -> Vec<&[Fragment]> {
    let top = |unit: &[Fragment]| {
        (0..unit.len()).min_by(|&a, &b| unit[a].y.total_cmp(&unit[b].y)).unwrap_or(0)
    };
    let mut units: Vec<(&Fragment, &[Fragment])> =
        units.into_iter().map(|unit| (&unit[top(unit)], unit)).collect();
    units.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
    let mut rest = &mut units[..];
    while let Some(&(first, _)) = rest.first() {
        let (row, below) =
            rest.split_at_mut(rest.iter().take_while(|(top, _)| !is_below(top, first)).count());
        row.sort_by(|a, b| a.1[0].left.total_cmp(&b.1[0].left));
        rest = below;
    }
    units.into_iter().map(|(_, unit)| unit).collect()
}
