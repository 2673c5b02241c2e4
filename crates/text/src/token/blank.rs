//! What lies between tokens: white space, and the markup that transport adds to a report.

use super::{Gap, Token, TokenKind};

/// Measures the blank before each token of one text.
pub(super) struct Blank {
    spaces: u32,
    line_ends: u32,
    /// How many line ends stand for one.
    spacing: u32,
    /// Whether its lines start with ">" as in a reply, where it does not mean "more than".
    quoted: bool,
}

impl Blank {
    pub fn new(text: &str) -> Self {
        let lines = || text.lines().filter(|line| !line.is_empty());
        let quotes = |line: &str| line.starts_with("> ") || line.trim_end() == ">";
        let quoted = text.contains('>')
            && (text.starts_with("> ")
                || lines().zip(lines().skip(1)).any(|(a, b)| quotes(a) && quotes(b)));
        let spacing = if is_double_spaced(text) { 2 } else { 1 };
        Self { spaces: 0, line_ends: 2 * spacing, spacing, quoted }
    }

    /// Takes in the blank or the markup that `rest` starts with, if any, and returns its length.
    pub fn take(&mut self, first: char, rest: &str, before: Option<&Token>) -> Option<usize> {
        let run = || rest.len() - rest.trim_start_matches(first).len();
        let starts_line = self.line_ends > 0;
        let (spaces, length) = match first {
            ' ' => (1, 1),
            '\r' if rest.starts_with("\r\n") => (0, 1),
            _ if ends_line(first) => {
                self.line_ends += 1;
                (0, first.len_utf8())
            }
            '\t' | '|' => (2, 1),
            '>' if starts_line && self.quoted => (0, 1),
            '#' if starts_line && rest[run()..].starts_with(' ') => (0, run()),
            '-' | '=' | '~' if run() >= 3 => (2, run()),
            '*' if run() >= 2 || self.is_emphasis(rest, before) => (0, run()),
            '_' | '`' | '®' | '™' => (u32::from(self.spaces == 0), first.len_utf8()),
            '\u{ad}' if self.gap() == Gap::None => return None,
            _ if is_invisible(first) => (0, first.len_utf8()),
            _ if first.is_whitespace() => (1, first.len_utf8()),
            _ => return None,
        };
        self.spaces += spaces;
        Some(length)
    }

    /// As [`Self::take`], for a space alone.
    pub fn take_space(&mut self, byte: Option<&u8>) -> usize {
        let spaces = byte == Some(&b' ');
        self.spaces += u32::from(spaces);
        spaces.into()
    }

    pub fn gap(&self) -> Gap {
        match (self.line_ends, self.spaces) {
            (0, 0) => Gap::None,
            (0, 1) => Gap::Space,
            (0, _) => Gap::Wide,
            (line_ends, _) if line_ends <= self.spacing => Gap::Line,
            _ => Gap::Paragraph,
        }
    }

    /// The gap so far, which a token has now ended.
    pub fn finish(&mut self) -> Gap {
        let gap = self.gap();
        (self.spaces, self.line_ends) = (0, 0);
        gap
    }

    /// Whether one asterisk opens or closes a stressed word, and is no bullet or product.
    fn is_emphasis(&self, rest: &str, before: Option<&Token>) -> bool {
        let closes =
            self.gap() == Gap::None && before.is_some_and(|token| token.kind == TokenKind::Word);
        let line = rest[1..].bytes().take(80).take_while(|&byte| byte != b'\n');
        let mut pairs = line.clone().zip(line.skip(1));
        closes
            || rest[1..].starts_with(char::is_alphabetic)
                && pairs
                    .find(|pair| pair.1 == b'*')
                    .is_some_and(|pair| pair.0.is_ascii_alphabetic())
    }
}

/// Whether every line is followed by an empty one, even in the middle of a sentence.
fn is_double_spaced(text: &str) -> bool {
    let mut lines = text.trim().lines().map(str::trim);
    let mut breaks_sentence = false;
    while let (Some(line), Some(next)) = (lines.next(), lines.next()) {
        if !next.is_empty() {
            return false;
        }
        breaks_sentence |=
            line.len() > 40 && line.ends_with(|c: char| c.is_alphanumeric() || c == ',');
    }
    breaks_sentence
}

pub(crate) fn ends_line(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// A soft hyphen, a joiner or a mark of direction.
pub(super) fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}
