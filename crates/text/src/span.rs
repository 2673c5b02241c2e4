//! Places in a text, and their conversion for callers that do not count bytes.

use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

/// A half-open range of a text. It counts UTF-8 bytes until [`Offsets`] converts it at a boundary.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    BorshSerialize,
    BorshDeserialize,
)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Span {
    /// The first position inside.
    pub start: u32,
    /// The first position past the end.
    pub end: u32,
}

impl Span {
    /// The part of `text` that a byte span covers.
    pub fn of(self, text: &str) -> &str {
        &text[self.start as usize..self.end as usize]
    }

    /// That part, with one space for each run of white space.
    pub fn on_one_line(self, text: &str) -> String {
        self.of(text).split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    /// Whether the two share a position.
    pub fn overlaps(self, other: Span) -> bool {
        self.start < other.end && other.start < self.end
    }
}

/// What a caller's offsets count.
#[derive(Clone, Copy, Debug)]
pub enum OffsetUnit {
    /// Unicode code points, as in files and command output.
    CodePoints,
    /// UTF-16 code units, as in JavaScript.
    Utf16,
}

/// Converts one text's spans between bytes and another unit, without rescanning it for each.
pub struct Offsets {
    /// The `(byte, unit)` position just after each non-ASCII character; between them both advance alike.
    anchors: Vec<(u32, u32)>,
    bytes: u32,
}

impl Offsets {
    /// Indexes `text`.
    pub fn new(text: &str, unit: OffsetUnit) -> Self {
        let mut anchors = Vec::new();
        if !text.is_ascii() {
            let mut units = 0;
            for (at, character) in text.char_indices() {
                units += match unit {
                    OffsetUnit::CodePoints => 1,
                    OffsetUnit::Utf16 => character.len_utf16() as u32,
                };
                if !character.is_ascii() {
                    anchors.push(((at + character.len_utf8()) as u32, units));
                }
            }
        }
        Self { anchors, bytes: text.len() as u32 }
    }

    /// A byte span in the caller's unit.
    pub fn from_bytes(&self, span: Span) -> Span {
        let convert = |byte: u32| {
            let passed = self.anchors.partition_point(|anchor| anchor.0 <= byte);
            let (anchor_byte, anchor_unit) = self.anchor(passed);
            anchor_unit + (byte - anchor_byte)
        };
        Span { start: convert(span.start), end: convert(span.end) }
    }

    /// A span of code points in bytes, or `None` if it is reversed or runs past the text.
    pub fn to_bytes(&self, span: Span) -> Option<Span> {
        let convert = |unit: u32| {
            let passed = self.anchors.partition_point(|anchor| anchor.1 <= unit);
            let (anchor_byte, anchor_unit) = self.anchor(passed);
            anchor_byte.saturating_add(unit - anchor_unit)
        };
        let (start, end) = (convert(span.start), convert(span.end));
        (start <= end && end <= self.bytes).then_some(Span { start, end })
    }

    fn anchor(&self, passed: usize) -> (u32, u32) {
        passed.checked_sub(1).map_or((0, 0), |last| self.anchors[last])
    }
}
