//! Messages and progress on standard error, and text made safe for a terminal.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Whether a terminal would obey this character, or reorder the line for it, rather than show it.
pub fn is_command(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text from a file, on one line and unable to move the cursor or change colours.
pub fn safe(text: &str) -> Cow<'_, str> {
    if text.contains(is_command) { text.replace(is_command, " ").into() } else { text.into() }
}

/// Appends a table's row. Cells past the last of the `widths` are not padded.
pub fn write_row(out: &mut Vec<u8>, cells: impl IntoIterator<Item: Display>, widths: &[usize]) {
    let widths = widths.iter().copied().chain(std::iter::repeat(0));
    let row: String =
        cells.into_iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  ")).collect();
    out.extend(safe(row.trim_end()).as_bytes());
    out.push(b'\n');
}

/// Writes a message to standard error. A closed stream is no reason to stop the work.
pub fn say(message: impl Display) {
    let lines: String = message.to_string().lines().map(|line| safe(line) + "\n").collect();
    let _ = io::stderr().write_all(lines.as_bytes());
}

/// A bar for `length` steps, or a spinner for 0. It shows only on a terminal, and goes when
/// dropped.
pub fn progress(task: &str, length: u64) -> ProgressBar {
    let template = if length == 0 {
        "{spinner} {msg} {elapsed}"
    } else {
        "{msg} [{bar:30}] {percent}%, {eta} left"
    };
    let style = ProgressStyle::with_template(template)
        .expect("the template is valid")
        .progress_chars("=> ");
    ProgressBar::new(length)
        .with_style(style)
        .with_message(task.to_owned())
        .with_finish(ProgressFinish::AndClear)
}
