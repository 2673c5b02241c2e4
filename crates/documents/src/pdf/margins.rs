//! Moves running headers and footers out of the body, so that a sentence runs on from page to page.

use std::collections::HashMap;

use super::order::Line;
use crate::draft::{Draft, Place};

/// The most lines in a header or a footer.
const MARGIN_LINES: usize = 8;

/// Writes the pages. A line at the top or bottom is running if another page has it at the same height,
/// with any numbers.
pub(super) fn write(pages: &[Vec<Line>], draft: &mut Draft) {
    let key = |line: &Line| (line.y.round() as i64, line.text.replace(char::is_numeric, ""));
    let mut counts: HashMap<_, usize> = HashMap::new();
    for line in pages.iter().flatten() {
        *counts.entry(key(line)).or_default() += 1;
    }
    let is_running = |line: &&Line| counts[&key(line)] > 1;
    for (number, page) in pages.iter().enumerate() {
        let (header, rest) =
            page.split_at(page.iter().take(MARGIN_LINES).take_while(is_running).count());
        let footer = rest.iter().rev().take(MARGIN_LINES).take_while(is_running).count();
        let (body, footer) = rest.split_at(rest.len() - footer);
        // What a later header does not repeat of the first, such as its page number, goes to the end.
        let place = if number == 0 { Place::PageHeader } else { Place::PageFooter };
        header.iter().for_each(|line| draft.put(place, &line.text));
        footer.iter().for_each(|line| draft.put(Place::PageFooter, &line.text));
        for (at, line) in body.iter().enumerate() {
            if line.starts_paragraph && at > 0 {
                draft.end_paragraph();
            }
            draft.put(draft.place, &line.text);
        }
    }
}
