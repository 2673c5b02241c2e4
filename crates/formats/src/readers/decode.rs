//! Turns bytes in any usual encoding into UTF-8.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::HEAD_BYTES;

/// The encoding of these bytes. The reports are in English, which the detector takes as a domain
/// name.
pub(super) fn detect(bytes: &[u8]) -> &'static Encoding {
    // The detector is slow, and plain ASCII lines tell it nothing.
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let lines = bytes.split_inclusive(|&byte| byte == b'\n' || byte == b'\r');
    for line in lines.filter(|line| !line.is_ascii()).take(50) {
        detector.feed(line, false);
    }
    detector.guess(Some(b"uk"), Utf8Detection::Allow)
}

/// A stream as UTF-8. An export's first "µ" may come after megabytes of ASCII, so the choice waits
/// for it.
pub(super) struct Utf8<'a> {
    bytes: BufReader<Box<dyn Read + 'a>>,
    decoding: bool,
}

impl<'a> Utf8<'a> {
    pub fn new(bytes: Box<dyn Read + 'a>) -> Self {
        Self { bytes: BufReader::with_capacity(HEAD_BYTES, bytes), decoding: false }
    }
}

impl Read for Utf8<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if !self.decoding {
            let block = self.bytes.fill_buf()?;
            if !block[..block.len().min(out.len())].is_ascii() {
                let mut rest = std::mem::replace(self, Self::new(Box::new(io::empty()))).bytes;
                let mut sample = Vec::new();
                rest.by_ref().take(2 * HEAD_BYTES as u64).read_to_end(&mut sample)?;
                let mut decoder = DecodeReaderBytesBuilder::new();
                decoder.encoding(Some(detect(&sample))).bom_override(true).strip_bom(true);
                *self = Self {
                    decoding: true,
                    ..Self::new(Box::new(decoder.build(Cursor::new(sample).chain(rest))))
                };
            }
        }
        self.bytes.read(out)
    }
}
