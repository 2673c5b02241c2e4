//! Character sets of one byte. The tables of the East Asian ones would add a third to the page's
//! document readers, and the reports are in English.

use read_fonts::tables::name::MacRomanMapping;
use yore::CodePage;
use yore::code_pages::*;

/// Stands for a character that is not known.
pub(crate) const UNKNOWN: char = '\u{fffd}';

#[derive(Clone, Copy)]
pub(crate) enum Charset {
    /// By its number in Windows.
    CodePage(i32),
    Macintosh,
    /// The Symbol and Wingdings fonts, whose signs come out in Unicode's private range for them.
    Symbol,
}

impl Charset {
    pub const WESTERN: Self = Self::CodePage(1252);

    pub fn decode(self, bytes: &[u8]) -> String {
        let each = |high: fn(u8) -> char| {
            bytes
                .iter()
                .map(|&byte| if byte.is_ascii() { byte.into() } else { high(byte) })
                .collect()
        };
        let page: &dyn CodePage = match self {
            Self::Macintosh | Self::CodePage(10000) => {
                return each(|byte| MacRomanMapping.decode(byte));
            }
            Self::Symbol => {
                return each(|byte| char::from_u32(0xf000 + u32::from(byte)).unwrap_or(UNKNOWN));
            }
            Self::CodePage(932 | 936 | 949 | 950) => return each(|_| UNKNOWN),
            Self::CodePage(65001) => return String::from_utf8_lossy(bytes).into_owned(),
            Self::CodePage(437) => &CP437,
            Self::CodePage(850) => &CP850,
            Self::CodePage(874) => &CP874,
            Self::CodePage(1250) => &CP1250,
            Self::CodePage(1251) => &CP1251,
            Self::CodePage(1253) => &CP1253,
            Self::CodePage(1254) => &CP1254,
            Self::CodePage(1255) => &CP1255,
            Self::CodePage(1256) => &CP1256,
            Self::CodePage(1257) => &CP1257,
            Self::CodePage(1258) => &CP1258,
            Self::CodePage(_) => &CP1252,
        };
        page.decode_lossy(bytes).into_owned()
    }
}

/// Text that does not state its character set: UTF-16 or UTF-8 by its mark, or else UTF-8 if it can be.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    match bytes {
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
            str::from_utf8(rest).map_or_else(|_| Charset::WESTERN.decode(rest), str::to_owned)
        }
    }
}
