//! Gathers a document's text from its several places, and lays it out as plain text.

use std::borrow::Cow;
use std::collections::HashSet;

use crate::{Document, Header, Unread};

/// It heads what follows the body, which would otherwise belong to the body's last section, often
/// the signature.
const AFTER_BODY: &str = "Other report text:";

/// Pictures that cover this many square points, a sixth of a page, may hold a part of the report.
/// A letterhead and a signature cover less.
pub(crate) const LARGE_PICTURE: f64 = 595.0 * 842.0 / 6.0;

/// Fewer hidden words than this are a program's markers.
const HIDDEN_WORDS: usize = 3;

/// The most words in a cell that labels the next.
const LABEL_WORDS: usize = 3;

/// Where text goes.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Place {
    PageHeader,
    #[default]
    Body,
    /// Text boxes, notes and comments. They follow the body, so that they cut no sentence of it.
    Aside,
    PageFooter,
    Deleted,
    Hidden,
    /// Not text at all, such as a style sheet.
    Nowhere,
}

impl Place {
    /// The place of something that is marked as `inner` within this one. What is left out stays so.
    pub fn within(self, inner: Self) -> Self {
        match (self, inner) {
            (Self::Nowhere, _) | (_, Self::Nowhere) => Self::Nowhere,
            (Self::Deleted | Self::Hidden, _) => self,
            _ => inner,
        }
    }
}

#[derive(Default)]
struct Story {
    text: String,
    /// Where the present cell of a table starts.
    cell: usize,
}

#[derive(Default)]
pub(crate) struct Draft {
    pub place: Place,
    pub header: Header,
    /// Whether a document within the document is being written.
    pub is_enclosed: bool,
    stories: [Story; Place::Nowhere as usize + 1],
    unread: Vec<Unread>,
    pub unread_pages: Vec<usize>,
    /// The area of the pictures in the body, if there are any.
    pictures: Option<f64>,
}

impl Draft {
    fn story(&mut self) -> &mut Story {
        &mut self.stories[self.place as usize]
    }

    pub fn push(&mut self, text: &str) {
        if self.place == Place::Nowhere {
            return;
        }
        let story = self.story();
        let text = if story.text.len() == story.cell { text.trim_start() } else { text };
        story.text.extend(text.chars().map(from_symbol_font));
    }

    /// Writes text from markup, whose empty lines and indents only lay out the source.
    pub fn push_lines(&mut self, text: &str) {
        for (at, line) in text.split('\n').enumerate() {
            if at > 0 {
                self.end_line();
            }
            let is_line_start = self.story().text.ends_with('\n');
            self.push(if is_line_start { line.trim_start() } else { line });
        }
    }

    /// Writes text from markup whose line ends are only spaces.
    pub fn push_words(&mut self, text: &str) {
        for (at, line) in text.split('\n').enumerate() {
            if at > 0 && !self.story().text.ends_with(char::is_whitespace) {
                self.push(" ");
            }
            self.push(if at > 0 { line.trim_start() } else { line });
        }
    }

    /// Starts a superscript. After a word it is a note's mark, and no part of the word; after "mm" it is.
    pub fn raise(&mut self) {
        if self.story().text.chars().rev().take(3).filter(|c| c.is_alphabetic()).count() == 3 {
            self.push(" ");
        }
    }

    /// Ends a paragraph, which may be empty.
    pub fn end_paragraph(&mut self) {
        self.story().text.push('\n');
    }

    /// Ends the line, unless it is empty.
    pub fn end_line(&mut self) {
        let Story { text, cell } = self.story();
        if text.len() > *cell && !text.ends_with('\n') {
            text.push('\n');
        }
    }

    /// Ends a table's cell with a tab, or with a line end if it has several lines.
    pub fn end_cell(&mut self) {
        let Story { text, cell } = self.story();
        text.truncate(*cell + text[*cell..].trim_end().len());
        if text.len() > *cell {
            text.push(if text[*cell..].trim_start().contains('\n') { '\n' } else { '\t' });
        }
        *cell = text.len();
    }

    /// Starts a line on which cells may follow.
    pub fn start_row(&mut self) {
        let Story { text, cell } = self.story();
        if !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
        *cell = text.len();
    }

    /// Writes whole lines in a place.
    pub fn put(&mut self, place: Place, lines: &str) {
        let before = std::mem::replace(&mut self.place, place);
        self.start_row();
        self.push(lines);
        self.end_paragraph();
        self.place = before;
    }

    /// Counts a picture of so many square points.
    pub fn picture(&mut self, area: f64) {
        // Letterheads and watermarks are in the margins' stories.
        if matches!(self.place, Place::Body | Place::Aside) {
            *self.pictures.get_or_insert(0.0) += area.abs();
        }
    }

    pub fn miss(&mut self, unread: Unread) {
        if !self.unread.contains(&unread) {
            self.unread.push(unread);
        }
    }

    pub fn finish(mut self) -> Document {
        let [top, body, aside, bottom, deleted, hidden, _] =
            std::mem::take(&mut self.stories).map(|story| story.text);
        if deleted.contains(char::is_alphanumeric) {
            self.miss(Unread::Deleted);
        }
        let is_word = |word: &&str| word.contains(char::is_alphabetic);
        if hidden.split_whitespace().filter(is_word).count() >= HIDDEN_WORDS {
            self.miss(Unread::Hidden);
        }
        match self.pictures {
            Some(_) if body.trim().is_empty() && aside.trim().is_empty() => self.miss(Unread::Scan),
            Some(area) if area >= LARGE_PICTURE => self.miss(Unread::Image),
            _ => {}
        }

        // Every page, or every section, repeats its margins.
        let mut seen = HashSet::new();
        let mut once = |margin| join(lines(margin).filter(|line| seen.insert(*line)));
        let (top, bottom) = (once(&top), once(&bottom));
        let text = paragraphs([top, join(lines(&body).map(mark_label))]);
        let rest = paragraphs([join(lines(&aside).map(mark_label)), bottom]);
        let text = if text.is_empty() || rest.is_empty() {
            text + &rest
        } else {
            format!("{text}\n\n{AFTER_BODY}\n{rest}")
        };
        Document { text, unread: self.unread, unread_pages: self.unread_pages, header: self.header }
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim)
}

/// The lines, with no empty one at either end or after another.
fn join(lines: impl Iterator<Item = impl AsRef<str>>) -> String {
    let mut text = String::new();
    for line in lines {
        let line = line.as_ref();
        if !line.is_empty() || !text.is_empty() && !text.ends_with("\n\n") {
            text.extend([line, "\n"]);
        }
    }
    text.truncate(text.trim_end().len());
    text
}

/// Gives a row's label the colon that its table stood for. Two short cells may be the names of columns.
fn mark_label(line: &str) -> Cow<'_, str> {
    let Some((label, text)) = line.split_once('\t') else { return line.into() };
    let is_label = label.split(' ').count() <= LABEL_WORDS
        && label.starts_with(char::is_uppercase)
        && label.chars().all(|c| c.is_alphabetic() || matches!(c, ' ' | '/'));
    let is_text = text.split(' ').count() > 2 && !text.ends_with(')') || text.contains(['.', '?']);
    if is_label && is_text && !text.contains(['\t', ':']) {
        format!("{label}:\t{text}").into()
    } else {
        line.into()
    }
}

fn paragraphs(parts: [String; 2]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// Word processors write the Symbol and Wingdings fonts in a private range of Unicode.
fn from_symbol_font(character: char) -> char {
    match u32::from(character).wrapping_sub(0xf000) {
        code @ 0x20..=0x3f => char::from(code as u8),
        0x6d => 'µ',
        0xa3 => '≤',
        0xb3 => '≥',
        0xb0 => '°',
        0xb1 => '±',
        0xb4 => '×',
        0xae | 0xe0 => '→',
        0..=0xff => '•',
        _ => character,
    }
}
