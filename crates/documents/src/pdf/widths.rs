//! The widths of glyphs, which tell where a word ends.

use hayro_syntax::object::{Array, Dict, Object};

use super::font::WIDTH_UNIT;
use crate::Unread;
use crate::limits::Allowance;

// The standard fonts need not state their widths (9.6.2.2). These are those of ASCII, from the space on.
const HELVETICA: [u16; 95] = [
    278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667,
    611, 778, 722, 278, 500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
    667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500,
    222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
];
const HELVETICA_BOLD: [u16; 95] = [
    278, 333, 474, 556, 556, 889, 722, 238, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 556, 333, 333, 584, 584, 584, 611, 975, 722, 722, 722, 722, 667,
    611, 778, 722, 278, 556, 722, 611, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
    667, 611, 333, 278, 333, 584, 556, 333, 556, 611, 556, 611, 556, 333, 611, 611, 278, 278, 556,
    278, 889, 611, 611, 611, 611, 389, 556, 333, 611, 556, 778, 556, 556, 500, 389, 280, 389, 584,
];
const TIMES: [u16; 95] = [
    250, 333, 408, 500, 500, 833, 778, 180, 333, 333, 500, 564, 250, 333, 250, 278, 500, 500, 500,
    500, 500, 500, 500, 500, 500, 500, 278, 278, 564, 564, 564, 444, 921, 722, 667, 667, 722, 611,
    556, 722, 722, 333, 389, 722, 611, 889, 722, 722, 556, 722, 667, 556, 611, 722, 722, 944, 722,
    722, 611, 333, 278, 333, 469, 500, 333, 444, 500, 444, 500, 444, 333, 500, 500, 278, 278, 500,
    278, 778, 500, 500, 500, 500, 333, 389, 278, 500, 500, 722, 500, 500, 444, 480, 200, 480, 541,
];
const TIMES_BOLD: [u16; 95] = [
    250, 333, 555, 500, 500, 1000, 833, 278, 333, 333, 500, 570, 250, 333, 250, 278, 500, 500, 500,
    500, 500, 500, 500, 500, 500, 500, 333, 333, 570, 570, 570, 500, 930, 722, 667, 722, 722, 667,
    611, 778, 778, 389, 500, 778, 667, 944, 722, 778, 611, 778, 722, 556, 667, 722, 722, 1000, 722,
    722, 667, 333, 278, 333, 581, 500, 333, 500, 556, 444, 556, 444, 333, 500, 556, 278, 333, 556,
    278, 833, 556, 500, 556, 556, 444, 389, 333, 556, 500, 722, 500, 500, 444, 394, 220, 394, 520,
];
const TIMES_ITALIC: [u16; 95] = [
    250, 333, 420, 500, 500, 833, 778, 214, 333, 333, 500, 675, 250, 333, 250, 278, 500, 500, 500,
    500, 500, 500, 500, 500, 500, 500, 333, 333, 675, 675, 675, 500, 920, 611, 611, 667, 722, 611,
    611, 722, 722, 333, 444, 667, 556, 833, 667, 722, 611, 722, 611, 500, 556, 722, 611, 833, 611,
    556, 556, 389, 278, 389, 422, 500, 333, 500, 500, 444, 500, 444, 278, 500, 500, 278, 278, 444,
    278, 722, 500, 500, 500, 500, 389, 389, 278, 500, 444, 667, 444, 444, 389, 400, 275, 400, 541,
];
const TIMES_BOLD_ITALIC: [u16; 95] = [
    250, 389, 555, 500, 500, 833, 778, 278, 333, 333, 500, 570, 250, 333, 250, 278, 500, 500, 500,
    500, 500, 500, 500, 500, 500, 500, 333, 333, 570, 570, 570, 500, 832, 667, 667, 667, 722, 667,
    667, 722, 778, 389, 500, 667, 611, 889, 722, 722, 611, 722, 667, 556, 611, 722, 667, 889, 667,
    611, 611, 333, 278, 333, 570, 500, 333, 500, 500, 444, 500, 444, 333, 500, 556, 278, 278, 500,
    278, 778, 556, 500, 500, 500, 389, 389, 278, 556, 444, 667, 500, 444, 389, 348, 220, 348, 570,
];
const COURIER: f64 = 600.0;

/// That of a letter beyond ASCII.
const USUAL: u16 = 556;

/// The width of letters in the standard font that is most like this family, in thousandths of an em.
pub(super) fn standard(family: &str, letters: &str) -> f64 {
    let widths =
        match (family.contains("Times"), family.contains("Bold"), family.contains("Italic")) {
            _ if family.contains("Courier") => return COURIER,
            (true, true, true) => &TIMES_BOLD_ITALIC,
            (true, true, false) => &TIMES_BOLD,
            (true, false, true) => &TIMES_ITALIC,
            (true, false, false) => &TIMES,
            (false, true, _) => &HELVETICA_BOLD,
            (false, false, _) => &HELVETICA,
        };
    let width =
        |letter: char| widths.get((letter as usize).wrapping_sub(32)).copied().unwrap_or(USUAL);
    letters.chars().map(|letter| f64::from(width(letter))).sum()
}

/// The widths in a composite font (9.7.4.3).
pub(super) struct Ranges {
    /// The first glyph, the last and their width, in order.
    ranges: Vec<(u32, u32, f64)>,
    default: f64,
}

impl Ranges {
    pub fn new(font: &Dict, unpacked: &mut Allowance) -> Result<Self, Unread> {
        let (mut ranges, mut numbers) = (Vec::new(), Vec::new());
        for entry in font.get::<Array>("W").unwrap_or_default().iter() {
            let before = ranges.len();
            match (entry, &numbers[..]) {
                (Object::Array(each), &[first]) => {
                    let glyphs = (first..=u32::MAX).zip(each.filter_iter());
                    ranges.extend(glyphs.map(|(glyph, width)| (glyph, glyph, width)));
                }
                (Object::Number(width), &[first, last]) => {
                    ranges.push((first, last, width.as_f64()))
                }
                (Object::Number(glyph), _) => {
                    numbers.push(glyph.as_i64() as u32);
                    continue;
                }
                _ => {}
            }
            numbers.clear();
            unpacked.spend((ranges.len() - before) * size_of::<(u32, u32, f64)>())?;
        }
        ranges.sort_unstable_by_key(|range| range.0);
        Ok(Self { ranges, default: font.get("DW").unwrap_or(1000.0) })
    }

    /// In ems.
    pub fn of(&self, glyph: u32) -> f64 {
        let range = self.ranges[..self.ranges.partition_point(|range| range.0 <= glyph)].last();
        range.filter(|range| glyph <= range.1).map_or(self.default, |range| range.2) * WIDTH_UNIT
    }
}
