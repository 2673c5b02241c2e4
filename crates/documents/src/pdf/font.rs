//! What a font's codes stand for, and how wide they are (9.6 to 9.10). No font file is opened.

use std::cell::RefCell;
use std::collections::HashMap;

use compact_str::CompactString;
use hayro_cmap::{BfString, CMap};
use hayro_syntax::object::{Array, Dict, Name, Object, Stream};
use read_fonts::ps::PredefinedEncoding;
use read_fonts::ps::agl;

use super::{streams, widths};
use crate::Unread;
use crate::charset::Charset;
use crate::limits::Allowance;

/// Widths are given in thousandths of the font's size.
pub(super) const WIDTH_UNIT: f64 = 0.001;

/// The flag of a font that has its own set of characters (9.8.2).
const SYMBOLIC: u32 = 4;

pub(super) struct Font {
    to_unicode: Option<CMap>,
    codes: Codes,
    /// The latest code that ended in each byte, with its value. A text uses a few codes many times.
    recent: RefCell<Vec<Option<(u32, Code)>>>,
}

enum Codes {
    Simple(Simple),
    Composite {
        /// From codes to the numbers of glyphs. Without it, each two bytes are such a number.
        map: Option<Box<CMap>>,
        /// Whether the codes are UTF-16.
        is_unicode: bool,
        widths: widths::Ranges,
    },
}

/// A font whose codes are single bytes.
struct Simple {
    family: String,
    /// The name of its encoding, and the glyphs that depart from that.
    base: String,
    differences: HashMap<i64, String>,
    /// Whether it numbers its glyphs as it likes.
    is_private: bool,
    /// The widths that it states, from the code `first` on, in `unit`s of an em.
    widths: Vec<f64>,
    first: usize,
    unit: f64,
}

/// One code of a string.
#[derive(Clone)]
pub(super) struct Code {
    pub bytes: usize,
    pub letters: Option<CompactString>,
    /// In ems.
    pub width: f64,
}

impl Font {
    pub fn new(font: &Dict, unpacked: &mut Allowance) -> Result<Self, Unread> {
        let descendant =
            font.get::<Array>("DescendantFonts").and_then(|all| all.filter_iter::<Dict>().next());
        let codes = match descendant {
            Some(descendant) => {
                let name = name(font, "Encoding");
                Codes::Composite {
                    map: character_map(font, "Encoding", unpacked)?.map(Box::new),
                    is_unicode: name.contains("UCS2") || name.contains("UTF16"),
                    widths: widths::Ranges::new(&descendant, unpacked)?,
                }
            }
            None => Codes::Simple(Simple::new(font)),
        };
        let to_unicode = character_map(font, "ToUnicode", unpacked)?;
        Ok(Self { to_unicode, codes, recent: RefCell::new(vec![None; 256]) })
    }

    /// The first code of a string that is not empty.
    pub fn code(&self, string: &[u8]) -> Code {
        let value =
            |bytes| string.iter().take(bytes).fold(0, |value, &byte| value << 8 | u32::from(byte));
        // Its length, and the number of its glyph.
        let (bytes, glyph) = match &self.codes {
            Codes::Simple(_) => (1, value(1)),
            Codes::Composite { map, .. } => {
                let mapped = |bytes| {
                    Some((bytes, map.as_ref()?.lookup_cid_code(value(bytes), bytes as u8)?))
                };
                (1..=4).find_map(mapped).unwrap_or((2, value(2)))
            }
        };
        let value = value(bytes);
        match &mut self.recent.borrow_mut()[value as usize % 256] {
            Some((known, code)) if (*known, code.bytes) == (value, bytes) => code.clone(),
            other => other.insert((value, self.look_up(value, bytes, glyph))).1.clone(),
        }
    }

    fn look_up(&self, value: u32, bytes: usize, glyph: u32) -> Code {
        let (own_letters, width) = match &self.codes {
            Codes::Simple(font) => font.code(value as u8),
            Codes::Composite { is_unicode, widths, .. } => {
                let letter = char::from_u32(value).filter(|_| *is_unicode);
                (letter.map(String::from), widths.of(glyph))
            }
        };
        let stated = self.to_unicode.as_ref().and_then(|map| map.lookup_bf_string(value));
        let stated = stated.map(|letters| match letters {
            BfString::Char(letter) => letter.to_string(),
            BfString::String(letters) => letters,
        });
        let letters =
            stated.into_iter().chain(own_letters).find(|letters| !letters.contains(is_unnamed));
        Code { bytes, letters: letters.map(|letters| mend_ligature(letters).into()), width }
    }
}

/// The letters of a ligature that its program named wrongly, as in "metastaƟc" and "e昀昀usion".
fn mend_ligature(letters: String) -> String {
    // Ghostscript 10.0 writes each letter in the wrong half of its unit.
    let swapped = |letter: char| {
        let [high, low] = u16::try_from(letter).ok()?.to_be_bytes();
        (low == 0 && high.is_ascii_alphabetic()).then_some(char::from(high))
    };
    match letters.as_str() {
        // Microsoft's PDF printer gives the numbers of Calibri's glyphs.
        "Ɵ" => "ti".to_owned(),
        "Ʃ" => "tt".to_owned(),
        "ƫ" => "tti".to_owned(),
        "ƞ" => "tf".to_owned(),
        _ => letters.chars().map(swapped).collect::<Option<_>>().unwrap_or(letters),
    }
}

/// Whether a character is no letter that another program would know. U+F000 to U+F0FF are the symbol
/// fonts'.
fn is_unnamed(letter: char) -> bool {
    letter.is_control() && !letter.is_whitespace()
        || matches!(letter, '\u{e000}'..='\u{efff}' | '\u{f100}'..='\u{f8ff}' | '\u{fffd}')
}

fn name(dictionary: &Dict, key: &str) -> String {
    dictionary
        .get::<Name>(key)
        .map_or(String::new(), |name| String::from_utf8_lossy(&name).into_owned())
}

fn character_map(font: &Dict, key: &str, unpacked: &mut Allowance) -> Result<Option<CMap>, Unread> {
    match font.get::<Stream>(key).as_ref().map(streams::unpack) {
        Some(Ok(data)) => unpacked.spend(data.len()).map(|()| CMap::parse(&data, |_| None)),
        Some(Err(Unread::TooLarge)) => Err(Unread::TooLarge),
        _ => Ok(None),
    }
}

impl Simple {
    fn new(font: &Dict) -> Self {
        let encoding: Dict = font.get("Encoding").unwrap_or_default();
        let descriptor: Dict = font.get("FontDescriptor").unwrap_or_default();
        let widths = font.get::<Array>("Widths");
        Self {
            family: name(font, "BaseFont"),
            base: name(font, "Encoding") + &name(&encoding, "BaseEncoding"),
            differences: differences(&encoding),
            is_private: name(font, "Subtype") == "Type3"
                || descriptor.contains_key("FontFile2")
                    && descriptor.get::<u32>("Flags").unwrap_or(0) & SYMBOLIC != 0,
            widths: widths.map_or(Vec::new(), |all| all.filter_iter().take(256).collect()),
            first: font.get("FirstChar").unwrap_or(0),
            unit: font.get::<[f64; 6]>("FontMatrix").map_or(WIDTH_UNIT, |matrix| matrix[0].abs()),
        }
    }

    /// The letters and the width of a byte.
    fn code(&self, byte: u8) -> (Option<String>, f64) {
        let letters = self.letters(byte);
        let stated = usize::from(byte).checked_sub(self.first).and_then(|at| self.widths.get(at));
        let standard = || widths::standard(&self.family, letters.as_deref().unwrap_or_default());
        let width = stated.copied().unwrap_or_else(standard);
        (letters, width * self.unit)
    }

    fn letters(&self, byte: u8) -> Option<String> {
        let by_name = |name: &str| {
            Some(agl::name_to_chars(name).collect::<String>()).filter(|letters| !letters.is_empty())
        };
        match (self.differences.get(&byte.into()), self.base.as_str()) {
            _ if self.family.contains("Dingbats") => Some("•".to_owned()),
            (Some(name), _) => by_name(name),
            _ if self.family.ends_with("Symbol") || self.family.contains("Wingdings") => {
                Some(Charset::Symbol.decode(&[byte]))
            }
            // Its unused codes are bullets (D.2).
            (_, "WinAnsiEncoding") if byte == 0x7f => Some("•".to_owned()),
            (_, "WinAnsiEncoding") => Some(Charset::WESTERN.decode(&[byte])),
            (_, "MacRomanEncoding") => Some(Charset::Macintosh.decode(&[byte])),
            _ if self.is_private => None,
            _ => by_name(PredefinedEncoding::Standard.name(byte)),
        }
    }
}

/// The names of the glyphs that an encoding gives codes of its own.
fn differences(encoding: &Dict) -> HashMap<i64, String> {
    let (mut names, mut code) = (HashMap::new(), 0_i64);
    for entry in encoding.get::<Array>("Differences").unwrap_or_default().iter().take(2 * 256) {
        match entry {
            Object::Number(number) => code = number.as_i64(),
            Object::Name(name) => {
                names.insert(code, String::from_utf8_lossy(&name).into_owned());
                code = code.saturating_add(1);
            }
            _ => {}
        }
    }
    names
}
