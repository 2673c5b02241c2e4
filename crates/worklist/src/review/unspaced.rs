//! Finds words in a text however they are spaced, since two readings of HTML break lines differently.

use radsift_text::Span;

pub(crate) struct Unspaced {
    signs: String,
    /// For each byte of `signs`, its place in the text.
    places: Vec<u32>,
}

impl Unspaced {
    pub fn new(text: &str) -> Self {
        let (mut signs, mut places) = (String::new(), Vec::new());
        for (at, sign) in text.char_indices().filter(|(_, sign)| !sign.is_whitespace()) {
            signs.push(sign);
            places.extend(at as u32..(at + sign.len_utf8()) as u32);
        }
        Self { signs, places }
    }

    /// Where these words first stand in the text.
    pub fn find(&self, words: &str) -> Option<Span> {
        let sought: String = words.split_whitespace().collect();
        let start = self.signs.find(&sought)?;
        let places = &self.places[start..start + sought.len()];
        Some(Span { start: *places.first()?, end: places.last()? + 1 })
    }
}
