//! Rich Text Format: nested groups, each of which inherits the state of the one around it.

mod words;

use std::collections::HashMap;

use rtf_grimoire::tokenizer::{Token, read_token};

use crate::Unread;
use crate::charset::{Charset, UNKNOWN};
use crate::draft::{Draft, Place};
use crate::limits::NESTING;

const TWIPS_PER_POINT: f64 = 20.0;

#[derive(Clone, Copy, Default)]
struct Group {
    place: Place,
    font: i32,
    /// The characters after each `\u` that stand in for it.
    stand_ins: usize,
    is_hidden: bool,
    is_struck: bool,
    is_deleted: bool,
    is_raised: bool,
    in_table: bool,
    /// Whether it lists fonts, colours or styles.
    is_settings: bool,
}

struct Reader<'a> {
    draft: &'a mut Draft,
    group: Group,
    outer: Vec<Group>,
    charset: Charset,
    fonts: HashMap<i32, Charset>,
    /// Text that is not yet decoded, since a character may take two bytes or two `\u`.
    bytes: Vec<u8>,
    units: Vec<u16>,
    /// The stand-ins still to pass over.
    skip: usize,
    /// Whether `\*` came last.
    is_optional: bool,
    /// The present picture's width and height in points, and their scales.
    picture: Option<[f64; 4]>,
}

pub(crate) fn write(bytes: &[u8], draft: &mut Draft) -> Result<(), Unread> {
    let mut reader = Reader {
        group: Group { place: draft.place, stand_ins: 1, ..Group::default() },
        draft,
        outer: Vec::new(),
        charset: Charset::WESTERN,
        fonts: HashMap::new(),
        bytes: Vec::new(),
        units: Vec::new(),
        skip: 0,
        is_optional: false,
        picture: None,
    };
    // What follows the last brace is read too: systems add an addendum there, in RTF or plain text.
    let mut rest = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    while let Ok((after, token)) = read_token(rest) {
        reader.take(token)?;
        rest = after;
    }
    reader.flush();
    if !rest.is_empty() || !reader.outer.is_empty() {
        reader.draft.miss(Unread::Damaged);
    }
    Ok(())
}

impl Reader<'_> {
    fn take(&mut self, token: Token) -> Result<(), Unread> {
        match token {
            Token::Newline(_) if self.outer.is_empty() => self.control("line", None),
            Token::Newline(_) | Token::ControlBin(_) => {}
            Token::Text(_) if self.group.place == Place::Nowhere => {}
            Token::Text(text) => self.text(&text),
            Token::ControlWord { .. } | Token::ControlSymbol(_)
                if self.skip > 0 && !is_structure(&token) =>
            {
                self.skip -= 1;
            }
            Token::ControlWord { name, arg: Some(byte) } if name == "'" => self.byte(byte as u8),
            Token::ControlWord { name, arg: Some(unit) } if name == "u" => {
                if !self.bytes.is_empty() {
                    self.flush();
                }
                self.units.push(unit as u16);
                self.skip = self.group.stand_ins;
            }
            Token::ControlWord { name, arg } => self.control(&name, arg),
            Token::ControlSymbol('*') => self.is_optional = true,
            Token::ControlSymbol('\n' | '\r') => self.control("par", None),
            Token::ControlSymbol('~') => self.byte(b' '),
            Token::ControlSymbol('_') => self.byte(b'-'),
            Token::ControlSymbol(sign @ ('\\' | '{' | '}')) => self.byte(sign as u8),
            Token::ControlSymbol(_) => {}
            Token::StartGroup if self.outer.len() == NESTING => return Err(Unread::TooLarge),
            Token::StartGroup => {
                self.skip = 0;
                self.outer.push(self.group);
            }
            Token::EndGroup => self.end_group(),
        }
        Ok(())
    }

    fn text(&mut self, text: &[u8]) {
        let skipped = self.skip.min(text.len());
        self.skip -= skipped;
        match str::from_utf8(&text[skipped..]) {
            // RTF in a table or a message has been decoded with the rest of it.
            Ok(text) if !text.is_ascii() => {
                self.flush();
                self.draft.push(text);
            }
            _ => {
                text[skipped..].iter().filter(|&&byte| byte != 0).for_each(|&byte| self.byte(byte))
            }
        }
    }

    fn byte(&mut self, byte: u8) {
        if !self.units.is_empty() {
            self.flush();
        }
        self.bytes.push(byte);
    }

    /// Writes the text so far, before the state changes.
    fn flush(&mut self) {
        let Group { place, font, is_hidden, is_struck, is_deleted, .. } = self.group;
        self.draft.place = match (is_struck || is_deleted, is_hidden) {
            (true, _) => place.within(Place::Deleted),
            (_, true) => place.within(Place::Hidden),
            _ => place,
        };
        if !self.bytes.is_empty() {
            let text = self.fonts.get(&font).unwrap_or(&self.charset).decode(&self.bytes);
            if text.contains(UNKNOWN) && place != Place::Nowhere {
                self.draft.miss(Unread::Font);
            }
            if self.group.is_raised {
                self.draft.raise();
            }
            self.draft.push(&text);
        }
        self.draft.push(&String::from_utf16_lossy(&self.units));
        self.bytes.clear();
        self.units.clear();
    }

    fn end_group(&mut self) {
        self.flush();
        self.skip = 0;
        let Some(outer) = self.outer.pop() else { return };
        if outer.place != self.group.place || self.outer.is_empty() {
            self.draft.end_line();
        }
        self.group = outer;
        if let Some([width, height, x, y]) = self.picture.take_if(|_| outer.place != Place::Nowhere)
        {
            self.flush();
            self.draft.picture(width * height * x * y);
        }
    }

    fn control(&mut self, word: &str, number: Option<i32>) {
        self.flush();
        self.skip = 0;
        let is_optional = std::mem::take(&mut self.is_optional);
        if let Some(place) = words::destination(word) {
            if word == "pict" && self.group.place != Place::Nowhere {
                self.picture = Some([0.0, 0.0, 1.0, 1.0]);
            }
            self.group.is_settings |= matches!(word, "fonttbl" | "colortbl" | "stylesheet");
            // A text box in a page's header stays in the header.
            if place != Place::Aside || self.group.place == Place::Body {
                self.group.place = self.group.place.within(place);
            }
        } else if is_optional && !words::holds_text(word) {
            if word == "objdata" {
                self.draft.miss(Unread::Enclosed);
            }
            self.group.place = Place::Nowhere;
        } else if let Some(character) = words::character(word) {
            self.draft.push(character);
        } else {
            self.lay_out(word);
            self.set(word, number);
        }
    }

    fn lay_out(&mut self, word: &str) {
        // A break counts even where its mark is hidden or struck out, lest two lines become one.
        self.draft.place = self.group.place;
        match word {
            // A brace is missing, and the settings have swallowed the text.
            "par" if self.group.is_settings => self.draft.miss(Unread::Damaged),
            "par" | "line" | "sect" | "page" | "column" => {
                self.draft.end_paragraph();
                if word == "par" && !self.group.in_table {
                    self.draft.start_row();
                }
            }
            "cell" | "nestcell" => self.draft.end_cell(),
            "row" | "nestrow" => self.draft.start_row(),
            _ => {}
        }
    }

    fn set(&mut self, word: &str, number: Option<i32>) {
        let (group, is_on, value) = (&mut self.group, number != Some(0), number.unwrap_or(0));
        match (word, &mut self.picture) {
            ("plain", _) => {
                let Group { place, stand_ins, in_table, is_settings, .. } = *group;
                *group = Group { place, stand_ins, in_table, is_settings, ..Group::default() };
            }
            ("super" | "nosupersub", _) => group.is_raised = word == "super",
            ("v", _) => group.is_hidden = is_on,
            ("strike" | "striked", _) => group.is_struck = is_on,
            ("deleted", _) => group.is_deleted = is_on,
            ("pard", _) => group.in_table = false,
            ("intbl", _) => group.in_table = true,
            ("uc", _) => group.stand_ins = value.clamp(0, 4) as usize,
            ("f", _) => group.font = value,
            ("fcharset", _) => {
                self.fonts.extend(words::font_charset(value).map(|charset| (group.font, charset)))
            }
            ("mac", _) => self.charset = Charset::Macintosh,
            ("ansicpg", _) => self.charset = Charset::CodePage(value),
            ("pc", _) => self.charset = Charset::CodePage(437),
            ("pca", _) => self.charset = Charset::CodePage(850),
            // The size in pixels serves where no size on paper follows it.
            ("picw", Some([width, ..])) if *width == 0.0 => *width = value.into(),
            ("pich", Some([_, height, ..])) if *height == 0.0 => *height = value.into(),
            ("picwgoal", Some([width, ..])) => *width = f64::from(value) / TWIPS_PER_POINT,
            ("pichgoal", Some([_, height, ..])) => *height = f64::from(value) / TWIPS_PER_POINT,
            ("picscalex", Some([_, _, x, _])) => *x = f64::from(value) / 100.0,
            ("picscaley", Some([.., y])) => *y = f64::from(value) / 100.0,
            _ => {}
        }
    }
}

/// Whether a token is a word that no program writes as a stand-in, though some leave the stand-in out.
fn is_structure(token: &Token) -> bool {
    matches!(token, Token::ControlWord { name, .. } if name != "'" && words::character(name).is_none())
}
