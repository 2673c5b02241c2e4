//! Puts a report's text together. Whatever it is given ends in the text, is there already, or is
//! named as unread.

use std::fmt::Display;

use crate::limits::REPORT_BYTES;
use crate::prose::Unwrapped;
use crate::readers::attachment::Document;
use crate::{ColumnRole, Report, Unread};

/// How many parts are looked for in the text so far. Later ones are added unchecked, to keep the
/// time linear.
const PARTS_COMPARED: usize = 64;

/// A report's text so far.
#[derive(Default)]
pub(crate) struct Body {
    pub text: String,
    pub unread: Vec<Unread>,
    /// The section that the text ends in, if it has had a heading.
    section: Option<ColumnRole>,
    parts: usize,
}

impl Body {
    pub fn is_empty(&self) -> bool {
        self.text.trim().is_empty()
    }

    pub fn includes(&self, text: &str) -> bool {
        Unwrapped::new(&self.text).includes(&Unwrapped::new(text))
    }

    /// Adds a line, which may continue the one before it.
    pub fn line(&mut self, role: ColumnRole, line: &str) {
        if role == self.section.unwrap_or(ColumnRole::Text) || line.trim().is_empty() {
            push_line(&mut self.text, line);
        } else {
            // Plain text after the history must not read as more history.
            let heading = if role == ColumnRole::Text { ColumnRole::Findings } else { role };
            push_line(&mut self.text, &headed(heading, line));
            self.section = Some(role);
        }
    }

    /// Adds a text that stands by itself, such as a note or another form of the report.
    pub fn part(&mut self, role: ColumnRole, text: &str) {
        self.parts += 1;
        if text.trim().is_empty() || self.parts <= PARTS_COMPARED && self.includes(text) {
            return;
        }
        let role = if opens_with(ColumnRole::Addendum, text) { ColumnRole::Addendum } else { role };
        if role != ColumnRole::Text {
            return self.line(role, text);
        }
        // The text so far may end in a history or a signature of its own.
        if !self.is_empty() && !has_heading(ColumnRole::Findings, text) {
            push_line(&mut self.text, "FINDINGS:");
        }
        push_line(&mut self.text, text);
        self.section = None;
    }

    /// Adds what was read of an attachment, and names what was not.
    pub fn document(&mut self, role: ColumnRole, document: &Document) {
        self.part(role, &document.text);
        Unread::all("an attachment", document).for_each(|part| self.note(part));
    }

    pub fn unread(&mut self, part: impl Display, cause: impl Display) {
        self.note(Unread::new(part, cause));
    }

    pub fn note(&mut self, part: Unread) {
        if !self.unread.contains(&part) {
            self.unread.push(part);
        }
    }

    pub fn move_into(self, report: &mut Report) {
        (report.text, report.unread) = (self.text, self.unread);
    }
}

/// Adds a line. A text that is already too long to be a report stops growing, and is refused later.
pub(crate) fn push_line(text: &mut String, line: &str) {
    if text.len() > REPORT_BYTES {
        return;
    } else if !text.is_empty() {
        text.push('\n');
    }
    text.push_str(line);
}

/// Whether the first word of `text`, after any rule of stars or dashes, names this section.
pub(crate) fn opens_with(role: ColumnRole, text: &str) -> bool {
    let words = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    words.get(..role.name().len()).is_some_and(|start| start.eq_ignore_ascii_case(role.name()))
}

/// Whether `text` starts with this section's heading. "Findings suggest…" is a sentence.
pub(crate) fn has_heading(role: ColumnRole, text: &str) -> bool {
    let first_line = text.lines().next().unwrap_or_default();
    let heading = first_line.split(':').next().unwrap_or_default();
    opens_with(role, heading)
        && (role == ColumnRole::Addendum || heading.split_whitespace().count() == 1)
}

/// A section's text under its heading.
pub(crate) fn headed(role: ColumnRole, text: &str) -> String {
    if has_heading(role, text) {
        text.to_owned()
    } else {
        format!("{}: {text}", role.name().to_ascii_uppercase())
    }
}
